#include "mark/preflight.h"

#include <string.h>

#include "base/files.h"
#include "base/pattern.h"
#include "course/site_words.h"
#include "explain/explain.h"
#include "lint/lint.h"
#include "mark/trouble.h"

static const Result WORTH_STARTING = {.verdict = VERDICT_PASSED};

/* The kit's own folders hold a script for each of two sites; a working copy holds one. */
static const char *script_name(const Exercise *exercise, const Run *run, const Site *site) {
    const char *own = site && !run->script ? text_format("%s.sbatch", site->name) : NULL;
    return own && file_exists(path_join(exercise->folder, own)) ? own
                                                                : exercise_script(exercise, run);
}

Problem plan_make(const Exercise *exercise, const Run *run, const Site *site, bool has_queue,
                  Plan *plan) {
    const char *name = script_name(exercise, run, site);
    bool is_plain = !run->options.count && !run->arguments.count;
    *plan = (Plan){.exercise = exercise,
                   .run = run,
                   .site = site,
                   .has_queue = has_queue,
                   .submission = {.folder = exercise->folder,
                                  .script = name,
                                  .options = localise_options(run, site),
                                  .arguments = run->arguments,
                                  .label = is_plain ? NULL : run->name}};
    bool is_here = text_equal(path_real("."), path_real(exercise->folder));
    const char *shown = is_here ? name : path_join(exercise->folder, name);
    Problem problem = script_read(shown, &plan->script);
    if (problem)
        return text_format("%s; '%s init %s' puts back what is missing", problem,
                           workspace_command(), text_shell_word(exercise->workspace.root));
    if (has_queue)
        script_add_environment(&plan->script);
    return NULL;
}

bool plan_has_modules(const Plan *plan) {
    return plan->has_queue || (plan->site && !plan->site->has_slurm && plan->site->cuda_module);
}

const char *plan_explain_text(const Plan *plan, const char *tool, const char *words) {
    Findings findings = {0};
    explain_text(tool, words, &plan->script, plan->site, &findings);
    LIST_EACH (finding, findings)
        say_finding(finding);
    return explain_root_cause(findings);
}

/* Runs it in the exercise's folder, with the software that the job will have. */
static Outcome run_there(const Plan *plan, Software software, const char *const *command,
                         bool announce) {
    const Site *site = plan->site;
    if (site && site->has_slurm && !plan->has_queue)
        site = NULL;
    Outcome outcome;
    Problem problem = site_run(site, software,
                               (Process){.arguments = command,
                                         .folder = plan->exercise->folder,
                                         .environment = OWN_MAKE,
                                         .mode = OUTPUT_MERGED,
                                         .announce = announce},
                               &outcome);
    outcome.output = problem ? problem : outcome.output;
    return outcome;
}

static Result lacks(const char *what, const char *next) {
    return (Result){VERDICT_SKIPPED, text_format("needs %s", what), next, NULL};
}

static Result check_gpu(const Plan *plan) {
    bool essential = strings_contain(plan->run->needs, "gpu");
    if (queue_on_model())
        return essential ? lacks("a GPU, and BACKEND=cpu chooses the CPU model",
                                 "run it on the cluster, without BACKEND=cpu")
                         : WORTH_STARTING;
    if (plan->has_queue ||
        pattern_find("^GPU ", run_there(plan, WITH_CUDA, WORDS("nvidia-smi", "-L"), false).output,
                     NULL))
        return WORTH_STARTING;
    return lacks("a GPU, and this machine has neither one nor Slurm",
                 essential
                     ? "run it on the cluster"
                     : text_format("use the CPU model: BACKEND=cpu %s run %s %s",
                                   workspace_command(), plan->exercise->number, plan->run->name));
}

/* Asks without importing or running the thing itself, which a login node may be unable to do. */
static Result check_software(const Plan *plan, const char *need) {
    const char *name = strchr(need, ':') + 1;
    bool is_python = text_starts(need, "python:");
    const char *has_package =
        "import importlib.util as u, sys; print(bool(u.find_spec(sys.argv[1])))";
    const char *has_program = "command -v \"$0\" >/dev/null && echo True || echo False";
    Outcome asked =
        is_python ? run_there(plan, WITH_PYTHON, WORDS("python3", "-c", has_package, name), false)
                  : run_there(plan, WITH_CUDA, WORDS("sh", "-c", has_program, name), false);
    if (pattern_find("^True$", asked.output, NULL))
        return WORTH_STARTING;
    if (asked.status) {
        say("%s", text_trim(asked.output));
        plan_explain_text(plan, "module", asked.output);
    }
    return is_python ? lacks(text_format("the Python package %s, which is not installed", name),
                             "make a Python environment, as exercise 02's lesson shows")
                     : lacks(text_format("%s, which is not installed", name),
                             "ask your instructor which module has it");
}

static Result check_needs(const Plan *plan) {
    if (strings_contain(plan->run->needs, "slurm") && !plan->has_queue)
        return lacks("Slurm, and this machine has none",
                     text_format("run it on the cluster, or in the sandbox: %s sandbox start",
                                 workspace_command()));
    if (!site_allows_run(plan->site, plan->run))
        return lacks("a job with no GPU, and this cluster runs none",
                     "go on without it: it is not marked here");
    Result result = check_gpu(plan);
    LIST_EACH (need, plan->run->needs)
        if (result.verdict == VERDICT_PASSED && strchr(*need, ':'))
            result = check_software(plan, *need);
    return result;
}

static Result check_script(const Plan *plan) {
    Findings findings =
        lint_script(&plan->script, plan->has_queue ? plan->site : NULL, plan->exercise->folder);
    const char *cause = NULL;
    LIST_EACH (finding, findings) {
        say_finding(finding);
        if (!cause && finding->severity == SEVERITY_ERROR)
            cause = finding->id;
    }
    if (!cause || plan->run->fails == FAILS_YES)
        return WORTH_STARTING;
    return (Result){VERDICT_FAILED,
                    text_format("%s has a mistake, so it was not started", plan->submission.script),
                    "correct it as shown above, and run this again", cause};
}

/* The script's own make command, with a folder that is no job's, so that the job finds its programs
 * already built. It is empty for any other command, and for one that only the job can work out. */
static Strings early_make(const ShellCommand *command) {
    Strings words = {0};
    if (!command->words.count || !text_equal(command->words.items[0].text, "make") ||
        command->depth || command->assignments.count || text_equal(command->after, "||"))
        return words;
    LIST_EACH (word, command->words) {
        bool is_folder = text_starts(word->text, "INTO=");
        if (word->expands && !is_folder)
            return (Strings){0};
        LIST_ADD(&words, is_folder ? "INTO=build" : word->text);
    }
    return words;
}

static Result build(const Plan *plan, Strings make) {
    Outcome made = run_there(plan, WITH_CUDA, make.items, true);
    Strings lines = text_lines(made.output);
    LIST_EACH (line, lines)
        if (**line && !text_starts(*line, "source: "))
            say("%s", *line);
    if (made.status == 0)
        return WORTH_STARTING;
    const char *cause = made.signal ? NULL : plan_explain_text(plan, "make", made.output);
    const char *trouble = trouble_in(made.output);
    if (trouble)
        return (Result){VERDICT_SKIPPED,
                        text_format("this machine could not build it: %s", trouble),
                        "deal with that, and run this again", NULL};
    return (Result){VERDICT_FAILED, "the build failed, so no job was started",
                    "deal with the first error above, and run this again", cause ? cause : "build"};
}

static Result check_build(const Plan *plan) {
    Result result = WORTH_STARTING;
    LIST_EACH (command, plan->script.commands) {
        if (command->words.count && text_equal(command->words.items[0].text, "cd"))
            break;
        Strings make = early_make(command);
        if (make.count && result.verdict == VERDICT_PASSED)
            result = build(plan, make);
    }
    return result;
}

Result preflight(const Plan *plan) {
    static Result (*const stages[])(const Plan *) = {check_needs, check_script, check_build};
    Result result = WORTH_STARTING;
    for (size_t i = 0; i < COUNT_OF(stages) && result.verdict == VERDICT_PASSED; i++)
        result = stages[i](plan);
    return result;
}
