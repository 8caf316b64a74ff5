#include "../lib/examples.h"
#include "base/pattern.h"
#include "site/site.h"

#define LEAST "format = 1\npartition = teach\ngpu_request = --gres=gpu:1\n"

static Problem parse(const char *text, const Site **site) {
    return site_parse("ours.site", text, strlen(text), site);
}

static const char *as_text(const Site *site) {
    const char *text = "";
    LIST_EACH (entry, site->document.top.entries)
        text = text_format("%s%s=%s\n", text, entry->key, entry->value);
    return text;
}

TEST(reads_limits_flavours_and_modules) {
    const Site *site;
    EXPECT_FINE(parse(LEAST "time_limit = 1-12:00:00\nflavour = l40s SM_89 48 GB\naccount =\n"
                            "module_setup = ml purge; ml base/2\ncuda_module = tools/cuda-12.6\n",
                      &site));
    EXPECT_TEXT(site->name, "ours");
    EXPECT(site->has_slurm && site->most_seconds == 36L * 3600 && !site->most_gpus);
    EXPECT_TEXT(site_value(site, "architecture"), "sm_89");
    EXPECT_TEXT(site_value(site, "account"), NULL);
    EXPECT_TEXT(site_gpu_request(site, "3"), "--gres=gpu:3");
    EXPECT_TEXT(text_join(site_modules(site), " "), "base/2 tools/cuda-12.6");
}

TEST(an_option_reads_the_same_as_sbatch_would_take_it) {
    for (const char *const *typed = WORDS("--comment=a b", "--comment 'a b'", "--comment=\"a b\"",
                                          "\"--comment=a b\" # why", "--comment = a b");
         *typed; typed++) {
        const Site *site;
        EXPECT_FINE(parse(text_format(LEAST "option = %s\n", *typed), &site));
        EXPECT_TEXT(site_value(site, "option"), "--comment=a b");
    }
}

static const char *retyped(const Entry *entry) {
    const char *const *blanks = WORDS("", " ", "\t", "\u00a0");
    bool is_text = pattern_find("title|_help|_setup", entry->key, NULL);
    const char *quote = strpbrk(entry->value, "\"'$") ? "" : any_of(WORDS("", "\"", "'"));
    return text_format("%s%c%s%s=%s%s%s%s%s%s", any_of(blanks), *entry->key ^ (test_random(2) << 5),
                       entry->key + 1, any_of(blanks), any_of(blanks), quote, entry->value, quote,
                       is_text ? "" : any_of(WORDS("", " # it's so", "\t#so")), any_of(blanks));
}

TEST(each_of_the_kits_sites_reads_the_same_however_it_is_typed_and_saved) {
    Sites sites;
    EXPECT_FINE(site_list(&sites));
    EXPECT(sites.count >= 5);
    for (size_t round = 0; round < 200; round++) {
        const Site *site = sites.items[round % sites.count], *again;
        const char *text = any_of(WORDS("", "\ufeff")), *end = any_of(WORDS("\n", "\r\n", "\r"));
        LIST_EACH (entry, site->document.top.entries)
            text = text_format("%s%s%s", text, retyped(entry), end);
        EXPECT_FINE(parse(text, &again));
        EXPECT_TEXT(as_text(again), as_text(site));
    }
}

TEST(a_mistake_is_refused_with_its_line_and_what_to_write) {
    static const char *const mistakes[][2] = {
        {"", ":1: this is not a site file"},
        {"#!/bin/bash\nmodule purge\n", ":2: expected 'name = value'"},
        {"format = 2\n", ":1: this warpshop reads site files of format 1"},
        {"format = 1\npartition = teach\n", "needs a line such as 'gpu_request"},
        {"format = 1\npartition: teach\n", ":2: expected 'name = value'"},
        {"format = 1\ngpu_request = gpu:1\n",
         ":2: gpu_request cannot be 'gpu:1'; write the option"},
        {"format = 1\ngpu_request = #SBATCH --gpus=1\n", ":2: gpu_request cannot be '#SBATCH"},
        {"format = 1\ngpu_request = \u2013gres=gpu:1\n", ":2: gpu_request cannot be"},
        {LEAST "[limits]\n", ":4: a site file has no [sections]"},
        {LEAST "partition = other\n", ":4: partition is already given on line 2"},
        {LEAST "flavor = A40 sm_86\n", ":4: unknown name 'flavor'; did you mean 'flavour'?"},
        {LEAST "flavour = A40 8.6\n", "such as A100 sm_80"},
        {LEAST "time_limit = 2:00\n", "such as 02:00:00"},
        {LEAST "cuda_module = module load CUDA\n", "write one module"},
        {LEAST "account = \u201ccourse\u201d\n", ":4: account cannot be"},
        {LEAST "account = a;reboot\n", ":4: account cannot be"},
        {LEAST "constraint = a100 h100\n", "such as a100 or a100|h100"},
        {LEAST "option = -x node1\n", "one option in its long form"},
        {LEAST "option = #SBATCH --exclusive\n", ":4: option cannot be '#SBATCH"},
        {LEAST "option = --account class\n", "give that with the key account"},
        {LEAST "cpu_option = --gres=tmp:1,gpu:1\n", "give that with the key gpu_request"},
        {LEAST "gpu_hour_price = 0,55\n", "such as 0.55"},
    };
    const Site *site;
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        EXPECT_CONTAINS(parse(mistakes[i][0], &site), mistakes[i][1]);
}

TEST(the_manual_has_just_the_keys_that_there_are) {
    const Site *site;
    const char *manual = read_test_data("../docs/sites.md");
    Strings keys = text_split(strstr(parse(LEAST "zzz = 1", &site), "format,"), ", ");
    Strings lines = text_lines(strstr(manual, "| key |")), found, listed = {0};
    LIST_EACH (line, lines)
        if (pattern_find("^\\| `([a-z_]+)`", *line, &found))
            LIST_ADD(&listed, found.items[1]);
    EXPECT_TEXT(text_join(listed, " "), text_join(keys, " "));
}
