#include "mark/kernel_run.h"

#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/pattern.h"
#include "mark/trouble.h"
#include "site/site_run.h"

enum { BUILD_SECONDS = 300, RUN_SECONDS = 900, GRADED_RUN_SECONDS = 300 };
enum { MOST_BUILD_LINES = 40, LONGEST_BUILD_LINE = 2000 };

/* In grading, for every student and every run. */
static const char SAME_INPUTS[] = "WARPSHOP_SEED=1";

/* Messages are about the copy, and should name the file as the student did. */
static const char *with_own_name(const KernelCheck *check, const char *line) {
    Strings parts;
    const char *pattern = text_format("^(.* )?(\\./|/[^ ]*/)?%s\\.cu([:(].*)$", check->name);
    if (!pattern_find(pattern, line, &parts))
        return line;
    return text_format("%s%s%s", parts.items[1], check->file, parts.items[3]);
}

bool kernel_read_outcome(const KernelCheck *check, const char *outcome, KernelRun *run) {
    const char *verdict = NULL;
    Strings lines = text_lines(outcome), parts;
    LIST_EACH (line, lines) {
        if (!pattern_find("^([a-z_]+) (.*)$", *line, &parts))
            continue;
        const char *word = parts.items[1], *text = with_own_name(check, parts.items[2]);
        Strings *list = text_equal(word, "before")       ? &run->before
                        : text_equal(word, "after")      ? &run->after
                        : text_equal(word, "wide_block") ? &run->wide_blocks
                                                         : NULL;
        if (list)
            LIST_ADD(list, text);
        run->summary = text_equal(word, "summary") ? text : run->summary;
        run->share = text_equal(word, "share") ? text : run->share;
        if (text_equal(word, "drawable"))
            run->show_options = text_equal(text, "any") ? "" : text_format(" --size %s", text);
        run->on_gpu |= text_equal(*line, "place gpu");
        verdict = text_equal(word, "verdict") ? text : verdict;
    }
    run->verdict = text_equal(verdict, "passed")   ? VERDICT_PASSED
                   : text_equal(verdict, "failed") ? VERDICT_FAILED
                                                   : VERDICT_SKIPPED;
    run->spec_fails = text_equal(verdict, "bad-spec");
    return verdict && !run->spec_fails;
}

const char *kernel_outcome_text(const KernelRun *run) {
    Strings lines = {0};
    LIST_EACH (line, run->before)
        LIST_ADD(&lines, text_format("before %s", *line));
    Strings summary = text_lines(run->summary);
    LIST_EACH (line, summary)
        LIST_ADD(&lines, text_format("%s %s", line == summary.items ? "summary" : "after", *line));
    LIST_EACH (line, run->after)
        LIST_ADD(&lines, text_format("after %s", *line));
    if (run->share)
        LIST_ADD(&lines, text_format("share %s", run->share));
    return text_format("%s\nplace %s\nverdict %s\n", text_join(lines, "\n"),
                       run->on_gpu ? "gpu" : "model", text_lower(verdict_word(run->verdict)));
}

/* The compiler quotes the source, which must not be taken for a verdict. */
Strings kernel_compiler_lines(const KernelCheck *check, const char *messages) {
    Strings lines = text_lines(messages), kept = {0};
    LIST_EACH (line, lines)
        if (**line && kept.count < MOST_BUILD_LINES &&
            !pattern_find("^make.*\\*\\*\\*", *line, NULL))
            LIST_ADD(&kept, with_own_name(
                                check, text_replace(text_format("%.*s", LONGEST_BUILD_LINE, *line),
                                                    "PASSED", "passed")));
    return kept;
}

/* What the status of src/compile/kernel-cc means. */
static Problem judge_build(const KernelCheck *check, const char *target, long status,
                           const Outcome *built, KernelRun *run) {
    enum { DOES_NOT_COMPILE = 10, DOES_NOT_LINK, NO_FUNCTION, SPEC_FAILS };
    const char *messages = text_replace(text_trim(built->errors), "course/solutions/",
                                        path_join(path_folder(path_folder(check->spec)), ""));
    *run = (KernelRun){.before = kernel_compiler_lines(check, messages),
                       .compiled = built->status == 0,
                       .refused = status == DOES_NOT_COMPILE};
    if (run->compiled)
        return NULL;
    TRY(trouble_in(messages));
    if (status == STATUS_CANNOT) {
        *run = (KernelRun){.verdict = VERDICT_SKIPPED,
                           .summary = text_format("%s on %s: %s", check->name, target, messages)};
        return NULL;
    }
    run->spec_fails = status == SPEC_FAILS;
    if (!built->timed_out && !built->overrun && (status < DOES_NOT_COMPILE || status > NO_FUNCTION))
        return text_format("%s cannot be built:\n%s", status == SPEC_FAILS ? "its spec" : "it",
                           text_join(run->before, "\n"));
    run->verdict = VERDICT_FAILED;
    run->summary = text_format("%s for %s: %s %s", check->name, target, check->file,
                               built->timed_out        ? "takes too long to compile"
                               : built->overrun        ? "takes too much memory to compile"
                               : status == NO_FUNCTION ? "lacks the function to be checked"
                                                       : "does not compile");
    return NULL;
}

Problem kernel_make(const KernelCheck *check, const KernelCopy *copy, const Site *site,
                    const char *const *settings, KernelRun *run) {
    Strings make = {0}, environment = {0};
    strings_add_all(&make, WORDS("make"));
    strings_add_all(&make, settings);
    strings_add_all(&environment, OWN_MAKE);
    LIST_ADD(&environment, "KERNEL_STATUS=status");
    Process process = {.arguments = make.items,
                       .folder = copy->folder,
                       .environment = environment.items,
                       .mode = OUTPUT_COLLECTED,
                       .time_limit = BUILD_SECONDS,
                       .announce = !check->quiet};
    Outcome built;
    TRY(site_run(site, WITH_CUDA, process, &built));
    Contents status = {.text = ""};
    file_read(path_join(copy->folder, "status"), KIB, &status);
    return judge_build(check, "the GPU", strtol(status.text, NULL, 10), &built, run);
}

/* The workers' outputs go to the supervisor, so its own standard error is out of their reach. */
Problem kernel_run_program(const KernelCheck *check, const char *program, KernelRun *run) {
    Outcome ran;
    const char *supervisor = check->judge ? path_join(check->judge, check->name) : program;
    Process process = {
        .arguments = WORDS(supervisor, "--outcome", "/dev/stderr", check->judge ? program : NULL),
        .folder = path_folder(program),
        .environment = check->judge ? WORDS(SAME_INPUTS) : NULL,
        .mode = OUTPUT_COLLECTED,
        .time_limit = check->judge ? GRADED_RUN_SECONDS : RUN_SECONDS};
    TRY(check->jail ? jail_run(jail_showing(*check->jail, process.folder), process, &ran)
                    : process_run(process, &ran));
    if (ran.overrun) {
        run->verdict = VERDICT_FAILED;
        run->summary = text_format("%s was stopped: %s", check->name, ran.overrun);
        return NULL;
    }
    if (kernel_read_outcome(check, ran.errors, run))
        return NULL;
    if (ran.timed_out)
        return text_format("the checker gave no verdict in %g s", process.time_limit);
    return run->summary ? text_replace(run->summary, "spec.cu", check->spec)
                        : text_format("the checker ended with status %d, and gave no verdict. %s",
                                      ran.status, text_trim(ran.errors));
}

static Problem run_checker(const KernelCheck *check, const KernelCopy *copy, KernelRun *run) {
    return run->compiled ? kernel_run_program(check, path_join(copy->folder, check->name), run)
                         : NULL;
}

Problem kernel_build(const KernelCheck *check, const KernelCopy *copy, Strings compiler,
                     const char *setting, KernelRun *run) {
    Strings words = {0};
    strings_add_all(&words, WORDS("kit/src/compile/kernel-cc",
                                  check->judge ? path_join(check->judge, "spec.o") : copy->spec));
    strings_add_all(&words, compiler.items);
    strings_add_all(&words, WORDS(kernel_source_name(check), "-o", check->name));
    Process process = {.arguments = words.items,
                       .environment = WORDS(setting),
                       .mode = OUTPUT_COLLECTED,
                       .time_limit = BUILD_SECONDS};
    Outcome built;
    TRY(kernel_copy_tool(check, copy, process, &built));
    return judge_build(check, text_ends(*compiler.items, "cpucc") ? "the CPU model" : "the GPU",
                       built.status, &built, run);
}

Problem kernel_build_on_model(const KernelCheck *check, KernelCopy *copy, KernelRun *run) {
    const char *scratch, *cache = check->jail ? NULL : getenv("WARPSHOP_CACHE");
    TRY(folder_scratch(&scratch));
    TRY(kernel_copy_write(check, copy, scratch));
    Strings compiler = {0};
    strings_add_all(&compiler, MODEL_COMPILER);
    return kernel_build(check, copy, compiler, text_format("CACHE=%s", cache ? cache : ""), run);
}

Problem kernel_run_on_model(const KernelCheck *check, KernelCopy *copy, KernelRun *run) {
    TRY(kernel_build_on_model(check, copy, run));
    return run_checker(check, copy, run);
}

Problem kernel_run_on_gpu(const KernelCheck *check, KernelCopy *copy, const char *architectures,
                          KernelRun *run) {
    const char *scratch;
    TRY(folder_scratch(&scratch));
    TRY(kernel_copy_add_for_nvcc(check, NULL, copy));
    TRY(kernel_copy_write(check, copy, scratch));
    TRY(kernel_make(check, copy, NULL, WORDS("BACKEND=gpu", text_format("ARCHS=%s", architectures)),
                    run));
    return run_checker(check, copy, run);
}

const char *kernel_local_architectures(void) {
    enum { QUERY_SECONDS = 30 };
    const char *const *query =
        WORDS("nvidia-smi", "--query-gpu=compute_cap", "--format=csv,noheader");
    Outcome outcome;
    Strings found;
    if (!(process_find(kernel_nvcc()) || file_exists(kernel_nvcc())) ||
        process_run(
            (Process){.arguments = query, .mode = OUTPUT_COLLECTED, .time_limit = QUERY_SECONDS},
            &outcome) ||
        !pattern_find("^([0-9]+)\\.([0-9])$", outcome.output, &found))
        return NULL;
    return text_format("%s%s", found.items[1], found.items[2]);
}
