/* Seeded scripts go to a real sbatch and to our reader, which must agree. */
#include <stdlib.h>

#include "../lib/examples.h"
#include "base/pattern.h"
#include "base/process.h"
#include "lint/lint.h"
#include "script/commands.h"
#include "script/options.h"
#include "script/units.h"

enum { SCRIPTS = 400 };

typedef struct {
    const char *text, *variable; /* NAME=value, or "" */
    const char *said;
    bool has_ignored_line;
} Trial;

static Trial trials[SCRIPTS];
static const char *help;
static char search_path[16 * KIB];

static bool one_in(unsigned count) {
    return test_random(count) == 0;
}

static const char *any_value(const char *row) {
    const char *wrong = strstr(row, "|!|"), *values = strchrnul(row, '|');
    char *rest = wrong && one_in(8) ? text_copy(wrong + 2)
                 : wrong            ? text_slice(values, wrong - values)
                                    : text_copy(values);
    Strings choices = {0};
    for (rest += *rest == '|'; rest;)
        LIST_ADD(&choices, strsep(&rest, "|"));
    return choices.items[test_random(choices.count)];
}

/* Now and then a value that needs quotes goes without. */
static const char *quoted(const char *value) {
    const char *quote = strpbrk(value, " '\"#") ? any_of(WORDS("\"", "'", "\"", "'", ""))
                                                : any_of(WORDS("", "", "", "\"", "'"));
    if (*quote && strstr(value, quote))
        value = text_replace(value, quote, text_format("\\%s", quote));
    return text_format("%s%s%s", quote, value, quote);
}

/* Perhaps ambiguously, but never to the whole name of another, nor so that releases disagree. */
static const char *abbreviated(const SbatchOption *option) {
    const char *start = text_slice(option->name, 2 + test_random(strlen(option->name) - 1));
    SbatchOptions all = options_all();
    LIST_EACH (other, all)
        if (*other != option && text_starts((*other)->name, start) &&
            options_by_name(start).count == 1)
            return option->name;
    return text_equal(options_by_name(start).items[0]->name, start) ? option->name : start;
}

static const char *spelt(const SbatchOption *option, const char *value) {
    bool apart = option->takes == TAKES_VALUE && one_in(3);
    if (option->letter && one_in(2))
        return text_format("-%c%s%s", option->letter, apart ? " " : "",
                           *value ? quoted(value) : "");
    return text_format("--%s%s%s", one_in(6) ? abbreviated(option) : option->name,
                       apart    ? any_of(WORDS(" ", "\t"))
                       : *value ? "="
                                : "",
                       *value ? quoted(value) : "");
}

static const char *any_option(Strings rows, Trial *trial) {
    const char *row = rows.items[1 + test_random(rows.count - 1)];
    const SbatchOption *option = options_by_name(text_slice(row, strcspn(row, "|"))).items[0];
    /* sbatch reports these variables under other names than their options'. */
    bool renamed = among(option->name, "mem mem-per-cpu mem-per-gpu switches");
    if (option->variable && option->takes == TAKES_VALUE && !renamed && one_in(8))
        trial->variable = text_format("SBATCH_%s=%s", option->variable, any_value(row));
    return spelt(option, any_value(row));
}

static const char *any_line(Strings rows, Trial *trial) {
    if (one_in(25))
        return text_format("#SBATCH %s", any_of(WORDS("--gpu-count=1", "-Z", "--hold=1", "word",
                                                      "-J 'open", "--time = 5", "-mem=1G")));
    if (one_in(10))
        return any_of(WORDS("", "  ", "# a comment", "##SBATCH --time=x", "#SBATCH", "#SBATCH #"));
    const char *mark = "#SBATCH";
    if (one_in(25)) {
        mark = any_of(WORDS(" #SBATCH", "# SBATCH", "#sbatch", "true\n#SBATCH"));
        trial->has_ignored_line = true;
    }
    const char *line =
        text_format("%s%s%s", mark, any_of(WORDS(" ", " ", "\t", "   ")), any_option(rows, trial));
    while (one_in(4))
        line = text_format("%s %s", line, any_option(rows, trial));
    return text_format("%s%s", line, any_of(WORDS("", "", "", " ", " # it's --time=x", "#so")));
}

static Trial any_trial(Strings rows) {
    Trial trial = {.text = "#!/bin/bash\n#SBATCH -p brighton\n", .variable = ""};
    for (unsigned left = 1 + test_random(4); left > 0; left--)
        trial.text = text_format("%s%s\n", trial.text, any_line(rows, &trial));
    if (one_in(12))
        trial.text = text_format("%s#SBATCH hetjob\n#SBATCH -p brighton\n%s\n", trial.text,
                                 any_of(WORDS("#SBATCH -n2 --gres=gpu:1", "#SBATCH -c x")));
    trial.text = text_format("%strue\n", trial.text);
    return trial;
}

static const char *read_here(const char *name) {
    Contents contents;
    EXPECT_FINE(file_read(name, MIB, &contents));
    return contents.text;
}

/* The first test to ask starts the one sandbox. */
static void ask_sbatch(void) {
    if (help)
        return;
    Strings rows = text_lines(read_test_data("slurm/data/options.txt"));
    for (int i = 0; i < SCRIPTS; i++) {
        trials[i] = any_trial(rows);
        test_file(text_format("%d.job", i), trials[i].text);
        test_file(text_format("%d.env", i), trials[i].variable);
    }
    Outcome outcome;
    const char *asker = path_join(kit_root(), "tests/slurm/ask_sbatch.sh");
    EXPECT_FINE(process_run((Process){.arguments = WORDS("bash", asker),
                                      .environment = WORDS(text_format("KIT=%s", kit_root())),
                                      .mode = OUTPUT_MERGED},
                            &outcome));
    if (outcome.status == STATUS_CANNOT)
        test_skip("needs Slurm and Lmod");
    if (outcome.status)
        FAIL("%s", outcome.output);
    for (int i = 0; i < SCRIPTS; i++)
        trials[i].said = read_here(text_format("%d.said", i));
    help = read_here("help");
    /* Lint asks which release this is, and the sandbox has stopped. */
    const char *stand_in =
        test_file("sbatch", text_format("#!/bin/sh\necho %s", read_here("version")));
    EXPECT_FINE(file_let_run(stand_in));
    snprintf(search_path, sizeof search_path, "PATH=%s:%s", path_real("."), getenv("PATH"));
    putenv(search_path);
}

static Script read_trial(const Trial *trial) {
    Script script;
    script_parse("job", trial->text, strlen(trial->text), &script);
    const char *name = text_slice(trial->variable, strcspn(trial->variable, "="));
    if (*name)
        setenv(name, trial->variable + strlen(name) + 1, true);
    script_add_environment(&script);
    if (*name)
        unsetenv(name);
    return script;
}

static const char *reported(const char *so_far, const Trial *trial, const char *ours) {
    const char *last = strstr(trial->said, "end of defined options");
    return text_format("%s\n%s\n%sours: %s\nsbatch: %s", so_far, trial->variable, trial->text, ours,
                       last ? last : trial->said);
}

/* One form for all that sbatch takes to be the same. Of a value that it rewrites, nothing. */
static const char *canonical(const char *option, const char *value) {
    long number;
    if (text_equal(option, "time") && units_seconds(value, &number))
        return text_format("%ld", (number + 59) / 60);
    if (among(option, "mem mem-per-cpu mem-per-gpu") &&
        units_megabytes(text_replace(value, "?", ""), &number)) /* It prints 0 as "0?". */
        return text_format("%ld", number);
    if (among(option, "cpus-per-task cpus-per-gpu ntasks ntasks-per-node nodes"))
        return text_to_long(value, &number) ? text_format("%ld", number) : value;
    if (text_equal(option, "gres"))
        return text_replace(text_replace(value, "gres:", ""), "gres/", "");
    if (among(option, "output error input chdir"))
        return path_name(value);
    return among(option, "account array comment dependency export gpus gpus-per-node gpus-per-task "
                         "job-name mail-user partition wckey")
               ? value
               : "";
}

static int by_text(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static const char *in_order(Strings settings) {
    if (settings.count)
        qsort(settings.items, settings.count, sizeof *settings.items, by_text);
    return text_join(settings, "; ");
}

/* The settings of the first component. */
static const char *as_sbatch_read(const char *said) {
    Strings settings = {0}, found;
    Strings lines = text_lines(text_slice(said, strstr(said, "end of defined options") - said));
    LIST_EACH (line, lines)
        if (pattern_find("^sbatch: ([a-z-]+) +: (.*)", *line, &found) &&
            !among(found.items[1], "verbose test-only"))
            LIST_ADD(&settings, text_format("%s=%s", found.items[1],
                                            canonical(found.items[1], found.items[2])));
    return in_order(settings);
}

static const char *as_we_read(const Script *script) {
    Strings settings = {0};
    LIST_EACH (directive, script->directives)
        if (directive == script_directive(script, directive->option))
            LIST_ADD(&settings, text_format("%s=%s", directive->option,
                                            canonical(directive->option, directive->value)));
    return in_order(settings);
}

TEST(every_option_and_value_is_read_as_sbatch_reads_it) {
    ask_sbatch();
    const char *wrong = "";
    int compared = 0;
    for (const Trial *trial = trials; trial < trials + SCRIPTS; trial++) {
        if (!text_ends(trial->said, "status 0\n"))
            continue;
        Script script = read_trial(trial);
        const char *ours = as_we_read(&script), *theirs = as_sbatch_read(trial->said);
        if (!text_equal(ours, theirs))
            wrong = reported(wrong, trial, text_format("%s\ntheirs: %s", ours, theirs));
        compared++;
    }
    EXPECT_TEXT(wrong, "");
    EXPECT(compared > SCRIPTS / 3);
}

TEST(lint_finds_an_error_just_where_sbatch_refuses) {
    ask_sbatch();
    const Site *site;
    EXPECT_FINE(site_find("sandbox", &site));
    const char *wrong = "";
    int refusals = 0;
    for (const Trial *trial = trials; trial < trials + SCRIPTS; trial++) {
        /* Newer Slurm looks the job up, as lint cannot. */
        if (strstr(trial->said, "Job dependency problem") && strstr(trial->text, "9001"))
            continue;
        Script script = read_trial(trial);
        Findings findings = lint_script(&script, site, ".");
        bool refused = !text_ends(trial->said, "status 0\n");
        if (refused ? !lint_has_error(findings)
                    : lint_has_error(findings) && !trial->has_ignored_line)
            wrong = reported(wrong, trial, findings.count ? findings.items[0].message : "nothing");
        refusals += refused;
    }
    EXPECT_TEXT(wrong, "");
    EXPECT(refusals > SCRIPTS / 6);
}

TEST(every_option_in_sbatchs_help_is_known_with_its_letter) {
    ask_sbatch();
    Strings lines = text_lines(help), found;
    int count = 0;
    LIST_EACH (line, lines) {
        if (!pattern_find("^ {2,6}(-([[:alpha:]]),? +)?--([a-z-]+)", *line, &found))
            continue;
        SbatchOptions named = options_by_name(found.items[3]);
        if (named.count != 1 || (*found.items[2] && named.items[0]->letter != *found.items[2]))
            FAIL("not known as such: %s", *line);
        count++;
    }
    EXPECT(count > 80);
}
