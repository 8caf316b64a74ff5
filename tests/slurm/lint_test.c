#include <stdlib.h>

#include "base/pattern.h"
#include "fixture.h"

static Findings lint(const char *text, const Site *site) {
    Script script = parse(text);
    return lint_script(&script, site, path_join(kit_root(), "tests/slurm/data/cases"));
}

static const char *as_text(Findings findings) {
    const char *text = "";
    LIST_EACH (finding, findings)
        text = text_format("%s%ld: %s [%s] fix: %s\n", text, finding->line, finding->message,
                           finding->id, finding->fix);
    return text;
}

static Examples examples_in(const char *name) {
    Examples examples = {0};
    add_examples(&examples, name);
    return examples;
}

TEST(valid_scripts_have_no_finding_at_their_site_or_with_none) {
    Examples examples = examples_in("slurm/data/valid.txt");
    const char *wrong = "";
    LIST_EACH (example, examples) {
        Findings findings = lint(example->text, site_named(example->label));
        findings = findings.count ? findings : lint(example->text, NULL);
        if (findings.count)
            wrong = text_format("%s%s%s", wrong, example->text, as_text(findings));
    }
    EXPECT_TEXT(wrong, "");
}

static const char *header_for(const Site *site) {
    return text_format("#!/bin/bash\n#SBATCH -p %s -A course %s\n", site ? site->partition : "any",
                       site_gpu_request(site, "1"));
}

TEST(each_fault_is_found_first_on_its_line_and_once) {
    Examples examples = examples_in("slurm/data/faulty.txt");
    const char *wrong = "";
    LIST_EACH (example, examples) {
        Strings label = text_split(example->label, " ");
        const Site *site = site_named(label.items[0]);
        bool whole = text_starts(example->text, "#!");
        Findings findings =
            lint(text_format("%s%s", whole ? "" : header_for(site), example->text), site);
        bool right = findings.count && text_equal(findings.items[0].id, label.items[1]) &&
                     findings.items[0].line == strtol(label.items[2], NULL, 10) + (whole ? 0 : 2);
        if (!right || (findings.count > 1 && !text_equal(findings.items[1].id, label.items[1])))
            wrong = text_format("%s@@ %s\n%s%s", wrong, example->label, example->text,
                                as_text(findings));
    }
    EXPECT_TEXT(wrong, "");
}

TEST(the_fix_has_the_corrected_text) {
    static const char *const fixes[][2] = {
        {"#SBATCH --mem=1.5G", "write --mem=1536M"},
        {"#SBATCH --mem=4 G", "write --mem=4G"},
        {"#SBATCH --time=1h30m", "write --time=01:30:00"},
        {"#SBATCH --time=2days", "write --time=02:00:00"},
        {"#SBATCH --gres=gpu:2:RTX", "write --gres=gpu:RTX:2"},
        {"#SBATCH --gres=gpu:A40:2", "write --gres=gpu:RTX:2"},
        {"#SBATCH --cpus_per_task=4", "write --cpus-per-task=4"},
        {"#SBATCH --walltime=10", "write --time=10"},
        {"#SBATCH --memory=4G", "write --mem=4G"},
        {"#SBATCH --gpu=1", "write --gpus=1"},
        {"#SBATCH --mail-type=END, FAIL", "write --mail-type=END,FAIL"},
        {"#SBATCH -o $USER-${SLURM_JOB_ID}.out", "write --output=%u-%j.out"},
        {"#SBATCH -a 1-4 -o run.out", "write --output=run-%A_%a.out"},
        {"#SBATCH \u2014mem=4G", "write: #SBATCH --mem=4G"},
        {"#SBATCH -o=run.out", "write --output=run.out"},
        {"export N = 4", "write: export N=4"},
    };
    const Site *site = site_named("brighton");
    for (size_t i = 0; i < COUNT_OF(fixes); i++)
        EXPECT_CONTAINS(as_text(lint(text_format("%s%s\n", header_for(site), fixes[i][0]), site)),
                        text_format("fix: %s", fixes[i][1]));
}

TEST(a_suggested_fix_lints_clean) {
    const Site *site = site_named("brighton");
    for (const char *const *option =
             WORDS("--walltime=1h30m", "--walltime=3days", "--memory=2.5G", "--memory=8",
                   "--gres=gpu:2:RTX", "--gres=gpu:rtx:1", "-t=5h", "--time=9hours");
         *option; option++) {
        const char *form = text_format("%s#SBATCH %%\n", header_for(site));
        Findings findings = lint(text_replace(form, "%", *option), site);
        const char *fix =
            pattern_group("fix: write (--[^ ,]*)", text_replace(as_text(findings), "\n", " "));
        EXPECT(fix);
        EXPECT_TEXT(as_text(lint(text_replace(form, "%", fix), site)), "");
    }
}

TEST(the_request_that_is_suggested_lints_clean_at_any_site) {
    Strings paths = folder_glob(kit_root(), "tests/slurm/data/port-sites/*.site");
    strings_add_all(&paths, WORDS("brighton", "gpu", "csd3"));
    LIST_EACH (path, paths) {
        const Site *site = site_named(*path);
        const char *head =
            text_format("#!/bin/bash\n#SBATCH -A course %s%s\n", site->cpu_partition ? "-p " : "",
                        site->cpu_partition ? site->cpu_partition : "");
        const char *fix =
            pattern_group("(#SBATCH .*)", as_text(lint(text_format("%snvidia-smi\n", head), site)));
        EXPECT(fix);
        EXPECT_TEXT(as_text(lint(text_format("%s%s\nnvidia-smi\n", head, fix), site)), "");
    }
}

TEST(a_purge_that_undoes_the_load_is_an_error) {
    const char *script = "#!/bin/bash\nmodule load cuda/12.4\nmodule purge\nnvcc a.cu\n";
    EXPECT(lint_has_error(lint(script, NULL)));
    EXPECT_CONTAINS(as_text(lint(script, NULL)), "move the purge above line 2");
    EXPECT(!lint_has_error(lint("#!/bin/bash\nmodule purge\nnvcc a.cu\n", NULL)));
}

TEST(a_missing_gpu_is_an_error_only_where_the_job_cannot_do_without) {
    static const struct {
        const char *script, *python;
        Severity severity;
    } jobs[] = {
        {"#SBATCH -c 2\npython a.py", "x = torch.ones(4).cuda()", SEVERITY_ERROR},
        {"#SBATCH -c 2\npython a.py", "assert torch.cuda.is_available()", SEVERITY_ERROR},
        {"#SBATCH -c 2\npython a.py", "if not torch.cuda.is_available(): exit(1)", SEVERITY_ERROR},
        {"#SBATCH -c 2\npython a.py", "on = 'cuda' if torch.cuda.is_available() else 'cpu'",
         SEVERITY_WARNING},
        {"#SBATCH -c 2\nif [ \"$GPU\" ]; then python a.py --device cuda; fi", "", SEVERITY_WARNING},
        {"# sbatch --gres=gpu:1 job\nnvidia-smi", "", SEVERITY_WARNING},
    };
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        const char *folder = path_folder(test_file("a.py", jobs[i].python));
        Script script = parse(text_format("#!/bin/bash\n%s\n", jobs[i].script));
        Findings findings = lint_script(&script, NULL, folder);
        EXPECT_CONTAINS(as_text(findings), "[no-gpu-request]");
        if (findings.items[0].severity != jobs[i].severity)
            FAIL("the wrong severity for %s with %s", jobs[i].script, jobs[i].python);
    }
}

static const char *mended(const char *text) {
    Script script = parse(text);
    lint_mend(&script);
    return script.text;
}

TEST(mending_undoes_any_mix_of_slips) {
    static const char *const slips[][2] = {
        {"#SBATCH --mem", " #SBATCH --mem"},
        {"#SBATCH -p", "#sbatch -p"},
        {"--time=", "--time = "},
        {"--gres", "\u2013gres"},
        {"--mem", "-mem"},
        {"-p ", "-p\u00a0"},
        {"\"a b\"", "\u201ca b\u201d"},
        {"nvcc -o", "nvcc \u2013o"},
        {"#!", "\ufeff#!"},
        {" \\\n", " \\ \n"},
        {"\n", "\r\n"},
    };
    const char *head = "#!/bin/bash\n#SBATCH -p brighton -J \"a b\"\n#SBATCH --mem=4G\n"
                       "#SBATCH --time=10\n",
               *gpu = "#SBATCH --gres=gpu:1\n",
               *body = "\nml CUDA\necho \u201cso \u2013 far\u201d\nnvcc -o add \\\n add.cu\n";
    for (unsigned chosen = 0; chosen < 2U << COUNT_OF(slips); chosen++) {
        PoolMark mark = pool_mark();
        bool late = chosen >> COUNT_OF(slips);
        const char *text = text_format("%s%s%s", head, late ? body : gpu, late ? gpu : body);
        for (size_t i = 0; i < COUNT_OF(slips); i++)
            text = chosen >> i & 1 ? text_replace(text, slips[i][0], slips[i][1]) : text;
        EXPECT_TEXT(mended(text), text_format("%s%s%s", head, gpu, body));
        pool_release(mark);
    }
}

TEST(what_has_two_meanings_is_reported_and_left_as_it_is) {
    for (const char *const *text =
             WORDS("#!/bin/bash\n# SBATCH --mem=4G\n", "#SBATCH --mem=4G\n",
                   "#!/bin/bash\n#SBATCH --time=5\ndate\n#SBATCH --time=9\n",
                   "#!/bin/bash\nif true; then\n#SBATCH --mem=4G\ndate\nfi\n",
                   "#!/bin/bash\nN=4\n#SBATCH -c $N\n", "#!/bin/bash\npython a.py \u2013size 4\n",
                   "#!/bin/bash\n#SBATCH -J \u201cadd\n", "#!/bin/bash\n#SBATCH --mem=2.5G\n");
         *text; text++) {
        EXPECT(lint_has_error(lint(*text, NULL)));
        EXPECT_TEXT(mended(*text), *text);
    }
}

TEST(mending_switches_on_nothing_that_another_line_contradicts) {
    for (const char *const *lines = WORDS(
             "#SBATCH --time=10\n #SBATCH --time=120", "#SBATCH --time=10\n#sbatch -t 120",
             "#SBTACH --time=120\n#SBATCH --time=10", "#SBATCH --time=10\n#SBATCH: --time=120",
             " #SBATCH --time=10\n#sbatch --time=120", "#SBATCH --time=10\n#SBATCH -time=120",
             "#SBATCH --mem=4G\n #SBATCH --mem-per-cpu=8G", "#SBATCH -t 5\n #SBATCH --time-min=50",
             "#SBATCH --requeue\n #SBATCH --no-requeue", "#SBATCH -t 5\n#SBATCH --time = 10",
             "#SBATCH -t 5\n#SBATCH\u00a0--time=10", "#SBATCH --gres=gpu:1\n#sbatch -G 4",
             "date\n#SBATCH --time=10\n#SBATCH --time=120",
             "#SBATCH --mem=4G\ndate\n#SBATCH --mem-per-cpu=8G");
         *lines; lines++) {
        const char *text = text_format("#!/bin/bash\n%s\n./a\n", *lines);
        Script script = parse(text);
        EXPECT(lint_has_error(lint_script(&script, NULL, ".")));
        EXPECT_TEXT(mended(text), text);
    }
    EXPECT_TEXT(mended("#!/bin/bash\n#SBATCH -t 9\n #SBATCH -t 9\n #SBATCH -c 2\n #SBATCH -c 3\n"),
                "#!/bin/bash\n#SBATCH -t 9\n#SBATCH -t 9\n #SBATCH -c 2\n #SBATCH -c 3\n");
    EXPECT_CONTAINS(mended("#!/bin/bash\n#SBATCH -t 9\n#sbatch \u2013time=120\n"), "\n#sbatch");
}

TEST(mending_leaves_valid_scripts_alone) {
    Examples examples = examples_in("slurm/data/valid.txt");
    LIST_EACH (example, examples)
        EXPECT_TEXT(mended(example->text), example->text);
}

TEST(every_id_in_the_manual_has_a_test_and_every_tested_id_is_in_the_manual) {
    const char *manual = read_test_data("../docs/lint.md");
    const char *tests = text_format("%s%s%s", read_test_data("slurm/data/faulty.txt"),
                                    read_test_data("slurm/data/cases/expected.tsv"),
                                    read_test_data("slurm/lint_command_test.sh"));
    Strings lines = text_lines(manual), found;
    LIST_EACH (line, lines)
        if (pattern_find("^\\| `([a-z-]+)` \\| (error|warning)", *line, &found))
            EXPECT_CONTAINS(tests, found.items[1]);
    Examples examples = examples_in("slurm/data/faulty.txt");
    LIST_EACH (example, examples)
        EXPECT_CONTAINS(manual, text_format("| `%s` |", text_split(example->label, " ").items[1]));
}
