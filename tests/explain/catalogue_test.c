#include <string.h>

#include "../lib/examples.h"
#include "base/pattern.h"
#include "explain/explain.h"
#include "explain/verdict.h"
#include "explain/wording.h"

static const char *read_data(const char *name) {
    return read_test_data(path_join("explain/data", name));
}

static Examples all_examples(void) {
    Examples examples = {0};
    add_examples(&examples, "explain/data/failures.txt");
    add_examples(&examples, "explain/data/healthy.txt");
    Strings words = text_split(read_data("logs/expected.tsv"), "\t\n");
    for (size_t i = 2; i < words.count; i += 2)
        LIST_ADD(&examples,
                 (Example){words.items[i + 1], read_data(path_join("logs", words.items[i]))});
    EXPECT(examples.count > 200);
    return examples;
}

static Catalogue *kit_catalogue(void) {
    Catalogue *catalogue = pool_alloc(sizeof *catalogue);
    EXPECT_FINE(catalogue_read(NULL, catalogue));
    return catalogue;
}

/* Feeds the log in pieces of random sizes up to `piece`. */
static const char *root_of(Catalogue *catalogue, Contents log, unsigned piece) {
    Scan *scan = scan_start(catalogue);
    scan_begin(scan, "log", true);
    for (size_t at = 0, size; at < log.size; at += size) {
        size = 1 + test_random(piece);
        size = size < log.size - at ? size : log.size - at;
        lines_feed(&scan->reader, log.text + at, size);
    }
    scan_finish(scan);
    const char *id = explain_root_cause(verdict_findings(scan, NULL));
    return id ? id : "none";
}

static const char *root_of_text(Catalogue *catalogue, const char *log) {
    return root_of(catalogue, (Contents){text_copy(log), strlen(log)}, MIB);
}

TEST(every_example_gives_its_root_cause) {
    Catalogue *catalogue = kit_catalogue();
    Examples examples = all_examples();
    const char *wrong = "";
    LIST_EACH (example, examples) {
        const char *id = root_of_text(catalogue, example->text);
        if (!text_equal(id, example->label))
            wrong = text_format("%s%s, not %s, for:\n%s", wrong, id, example->label, example->text);
    }
    EXPECT_TEXT(wrong, "");
}

TEST(every_cause_has_a_log_and_its_own_example_finds_it) {
    Catalogue *catalogue = kit_catalogue();
    Examples examples = all_examples();
    Strings tested = {0};
    LIST_EACH (example, examples)
        LIST_ADD(&tested, example->label);
    LIST_EACH (cause, catalogue->causes) {
        if (cause->outlook)
            continue;
        if (!strings_contain(tested, cause->id))
            FAIL("no log in tests/explain/data gives %s", cause->id);
        if (cause->breadth != BREADTH_UNKNOWN)
            EXPECT_TEXT(root_of_text(catalogue, cause->example), cause->id);
    }
}

TEST(every_error_of_the_cuda_runtime_is_a_failure_and_the_same_by_name_as_by_message) {
    Catalogue *catalogue = kit_catalogue();
    Strings rows = text_lines(read_data("cuda-errors.tsv"));
    EXPECT(rows.count > 100);
    for (size_t i = 1; i < rows.count; i++) {
        Strings cells = text_split(rows.items[i], "\t");
        const char *named = root_of_text(catalogue, text_format("failed with %s", cells.items[0]));
        const char *message = text_format("CUDA error at main.cu:3: %s", cells.items[1]);
        if (text_equal(named, "none") || !text_equal(named, root_of_text(catalogue, message)))
            FAIL("%s gave %s, and its message %s", cells.items[0], named,
                 root_of_text(catalogue, message));
    }
}

TEST(a_name_is_taken_from_any_line_of_a_wrapped_message) {
    Findings findings;
    EXPECT_FINE(
        explain_text("log",
                     "Lmod has detected the following error: The following module(s) are "
                     "unknown:\n\"CUDA/1.0\"\n\nPlease check the spelling or version number.\n"
                     "  $ module --ignore_cache load \"CUDA/1.0\"\n",
                     NULL, NULL, &findings));
    EXPECT_CONTAINS(findings.items[0].message, "no such module as CUDA/1.0");
    EXPECT(findings.items[0].line == 1);
}

static Finding wait_for(const char *reason) {
    Finding finding;
    EXPECT_FINE(explain_wait(&(Job){.id = "7_[1-3]", .reason = reason}, NULL, &finding));
    return finding;
}

TEST(every_reason_for_waiting_is_found_by_its_code) {
    Catalogue *catalogue = kit_catalogue();
    LIST_EACH (cause, catalogue->causes) {
        PoolMark mark = pool_mark();
        if (cause->outlook)
            EXPECT_TEXT(wait_for(text_slice(cause->example + 1, strlen(cause->example) - 2)).id,
                        cause->id);
        pool_release(mark);
    }
}

TEST(every_code_that_slurm_has_for_a_limit_is_known) {
    Strings codes = {0};
    EXPECT_FINE(
        spelling_compile("{QOS|Assoc}{Grp{GRES|Billing|License|Node|Memory}{Minutes|RunMinutes}|"
                         "Max{GRES|Billing}{PerJob|PerNode|MinutesPerJob}|Grp{Cpu|Wall}Limit}",
                         &codes));
    EXPECT_FINE(spelling_compile("Max{Cpu|GRES|Billing}RunMinsPer{User|Account}", &codes));
    LIST_EACH (code, codes) {
        PoolMark mark = pool_mark();
        if (text_equal(wait_for(*code).id, "wait-unknown"))
            FAIL("%s is not known", *code);
        pool_release(mark);
    }
}

TEST(limits_are_told_apart_by_whether_the_job_can_ever_start) {
    static const struct {
        const char *reason;
        Severity severity;
    } limits[] = {
        {"QOSMaxWallDurationPerJobLimit", SEVERITY_ERROR},
        {"AssocMaxCpuMinutesPerJobLimit", SEVERITY_ERROR},
        {"AssocMaxGRESPerNode", SEVERITY_ERROR},
        {"QOSMinCpuNotSatisfied", SEVERITY_ERROR},
        {"QOSMaxJobsPerUserLimit", SEVERITY_NOTE},
        {"AssocMaxJobsLimit", SEVERITY_NOTE},
        {"AssocGrpCPURunMinutesLimit", SEVERITY_NOTE},
        {"WaitingForScheduling", SEVERITY_NOTE},
        {"JobLaunchFailure", SEVERITY_WARNING},
        {"MaxGRESPerAccount", SEVERITY_NOTE},
        {"ReqNodeNotAvail,_May_be_reserved_for_other_job", SEVERITY_NOTE},
        {"AssocGrpCPUMinutesLimit", SEVERITY_WARNING},
        {"AssocGrpBillingMinutes", SEVERITY_WARNING},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        Finding finding = wait_for(limits[i].reason);
        if (finding.severity != limits[i].severity || text_equal(finding.id, "wait-unknown"))
            FAIL("%s gave %s", limits[i].reason, finding.id);
    }
    EXPECT_TEXT(wait_for("JobHeldUser").fix, "scontrol release 7");
}

static void expect_whole(const char *sentence, const Filling *filling) {
    Strings parts = text_split(text_format(" %s", sentence), "{");
    for (size_t i = 1; i < parts.count; i++)
        if (!wording_has_key(text_slice(parts.items[i], strcspn(parts.items[i], "|}"))))
            FAIL("an unknown key at {%s", parts.items[i]);
    const char *text = wording_fill(sentence, filling);
    if (pattern_find("[{}`]|\\[\\[|  |= | \\(\\)| [,;]", text, NULL))
        FAIL("this reads badly: %s", text);
}

TEST(every_sentence_is_whole_with_any_site_or_none) {
    Catalogue *catalogue = kit_catalogue();
    Sites sites;
    EXPECT_FINE(site_list(&sites));
    LIST_ADD(&sites, NULL);
    LIST_EACH (site, sites) {
        Filling filling = {.background = background_of(NULL, NULL, *site)};
        LIST_EACH (cause, catalogue->causes)
            expect_whole(text_format("%s. %s.", cause->cause, cause->fix), &filling);
        filling.had = filling.name = "x";
        LIST_EACH (variant, catalogue->cases) {
            expect_whole(variant->cause ? variant->cause : "", &filling);
            expect_whole(variant->fix ? variant->fix : "", &filling);
        }
    }
}

static const char *advice(const char *log, const char *text, const char *site_name) {
    Script script;
    const Site *site = NULL;
    Findings findings;
    script_parse("fit.job", text, strlen(text), &script);
    if (site_name)
        EXPECT_FINE(site_find(site_name, &site));
    EXPECT_FINE(explain_text("log", log, &script, site, &findings));
    if (!findings.count)
        return "";
    const char *fix = findings.items[0].fix;
    return text_format("%s [%s] %.*s", findings.items[0].message, findings.items[0].id,
                       (int)strcspn(fix, "\n"), fix);
}

TEST(no_fix_advises_a_line_that_the_script_has) {
    const char *const *lines =
        WORDS("#!/bin/bash -l", "#SBATCH --partition=brighton", "#SBATCH --gres=gpu:RTX:1",
              "#SBATCH --time=00:10:00", "#SBATCH --mem=16G", "#SBATCH --requeue",
              "module load CUDA/12.9.1", "module load Anaconda3/2022.10",
              "source \"$(conda info --base)/etc/profile.d/conda.sh\"", "export PYTHONNOUSERSITE=1",
              "nvcc -arch=sm_120 -lineinfo fit.cu");
    Strings script = {0};
    strings_add_all(&script, lines);
    const char *text = text_join(script, "\n");
    Catalogue *catalogue = kit_catalogue();
    LIST_EACH (cause, catalogue->causes) {
        PoolMark mark = pool_mark();
        const char *said = advice(cause->example, text, "brighton");
        LIST_EACH (line, script)
            if (strstr(said, *line))
                FAIL("%s advises %s: %s", cause->id, *line, said);
        pool_release(mark);
    }
}

TEST(the_script_tells_apart_causes_that_print_alike) {
    static const char *const rows[][3] = {
        {"nvcc: command not found", "module load cuda/12.4\nmodule purge\nnvcc a.cu",
         "a module purge undoes the load of cuda/12.4 in line 2 of fit.job"},
        {"nvcc: command not found", "nvcc a.cu\nmodule load cuda",
         "is loaded only later, in line 3"},
        {"RuntimeError: No CUDA GPUs are available", "./fit", "put #SBATCH --gres=gpu:1 above"},
        {"RuntimeError: No CUDA GPUs are available", "cd run\n#SBATCH --gpus=1\n./fit",
         "sbatch does not read the request in line 3"},
        {"RuntimeError: No CUDA GPUs are available",
         "#SBATCH --gpus=1\nexport CUDA_VISIBLE_DEVICES=3\n./fit", "line 3 of fit.job sets CUDA_V"},
        {"RuntimeError: No CUDA GPUs are available",
         "#SBATCH --gpus=1\napptainer exec a.sif python fit.py",
         "[container-without-gpu] in line 3"},
        {"slurmstepd: error: Detected 1 oom-kill event(s) in StepId=7.batch",
         "#SBATCH --mem-per-cpu=2G\n./fit", "raise --mem-per-cpu=2G, in line 2"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        EXPECT_CONTAINS(advice(rows[i][0], text_format("#!/bin/bash\n%s\n", rows[i][1]), NULL),
                        rows[i][2]);
}

static void write_disguised_line(FILE *log, const char *line, const char *label) {
    static const char *const noise[] = {"\033[1;31m", "\033[0m",    "\033[K",
                                        "\033(B",     "\033]0;t\a", "\a"};
    if (test_random(4) == 0)
        fputs(" 40%|\u2588\u2588  | 4/10 [00:01<00:02]\r", log);
    fputs(label, log);
    for (const char *at = line; *at; at++) {
        if (test_random(30) == 0)
            fputs(noise[test_random(COUNT_OF(noise))], log);
        if (test_random(50) == 0)
            fputc('\0', log);
        fputs(*at == ' ' && test_random(5) == 0 ? " \t " : (char[]){*at, 0}, log);
    }
    fputs(test_random(2) ? "\r\n" : "\n", log);
    if (test_random(8) == 0)
        fputs("\xff\xfe\xc3 bytes\n", log);
}

TEST(colour_line_ends_labels_nuls_and_read_sizes_never_change_the_verdict) {
    static const char *const labels[] = {"",
                                         "0: ", " 12: ", "[rank3]: ", "2026-03-10 10:15:02,123 "};
    Catalogue *catalogue = kit_catalogue();
    Examples examples = all_examples();
    for (unsigned round = 0; round < 6; round++)
        LIST_EACH (example, examples) {
            PoolMark mark = pool_mark();
            TextBuffer log;
            text_open(&log);
            fputs(round % 2 ? "\ufeff" : "", log.stream);
            Strings lines = text_lines(example->text);
            LIST_EACH (line, lines)
                write_disguised_line(log.stream, *line, labels[round % COUNT_OF(labels)]);
            fflush(log.stream);
            Contents bytes = {memcpy(pool_alloc(log.size), log.data, log.size), log.size};
            text_close(&log);
            const char *id = root_of(catalogue, bytes, 1 + test_random(100));
            if (!text_equal(id, example->label))
                FAIL("round %u gave %s, not %s, for:\n%s", round, id, example->label,
                     example->text);
            pool_release(mark);
        }
}

TEST(a_message_is_found_anywhere_in_a_long_line_and_its_edges_invent_none) {
    Catalogue *catalogue = kit_catalogue();
    static char dots[LINE_WINDOW + 100];
    memset(dots, '.', sizeof dots - 1);
    const int edges[] = {LINE_WINDOW, LINE_WINDOW - LINE_OVERLAP};
    for (size_t edge = 0; edge < COUNT_OF(edges); edge++)
        for (int at = edges[edge] - 40; at < edges[edge] + 4; at++) {
            const char *found = text_format("%.*s invalid device ordinal %s", at, dots, dots);
            const char *near =
                text_format("%.*s Killed yaml: not found cudaErrorNoDevices %s", at, dots, dots);
            EXPECT_TEXT(root_of_text(catalogue, found), "invalid-device-ordinal");
            EXPECT_TEXT(root_of_text(catalogue, near), "none");
        }
}

TEST(a_mistake_in_the_catalogue_is_refused_with_its_place) {
    static const char *const mistakes[][2] = {
        {"says = {open|shut", "a.txt:5: a { has no }"},
        {"says = <word>", "fixed characters"},
        {"sais = words", "says"},
        {"reason = Code", "needs an outlook"},
        {"[cause one]", "already a cause called one"},
        {"[cause two]", "needs the keys"},
        {"", "missing or incomplete"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        test_file("a.txt", text_format("[cause one]\ncause = c\nfix = f\nexample = e\n%s\n",
                                       mistakes[i][0]));
        EXPECT_CONTAINS(catalogue_read(".", &(Catalogue){0}), mistakes[i][1]);
    }
}
