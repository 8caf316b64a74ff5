#include "mark/kernel_run.h"

#include <string.h>

#include "base/files.h"
#include "base/pattern.h"
#include "mark/trouble.h"
#include "site/site_run.h"

enum { BUILD_SECONDS = 300, RUN_SECONDS = 900, MOST_BUILD_LINES = 40 };

/* Messages are about the copy, and should name the file as the student did. */
static const char *with_own_name(const KernelCheck *check, const char *line) {
    Strings parts;
    const char *pattern =
        text_format("^(.* )?(\\./|/[^ ]*/)?%s\\.cu([:(].*)$", check->section->name);
    if (!pattern_find(pattern, line, &parts))
        return line;
    return text_format("%s%s%s", parts.items[1], check->file, parts.items[3]);
}

KernelRun kernel_read_output(const KernelCheck *check, const char *output, const char *otherwise) {
    static const char *const words[] = {
        [VERDICT_PASSED] = "PASSED ", [VERDICT_FAILED] = "FAILED ", [VERDICT_SKIPPED] = "SKIPPED "};
    KernelRun run = {.verdict = VERDICT_SKIPPED};
    Strings lines = text_lines(output);
    LIST_EACH (line, lines) {
        size_t word = 0;
        while (word < COUNT_OF(words) && !text_starts(*line, words[word]))
            word++;
        if (!run.summary && word < COUNT_OF(words)) {
            run.verdict = word;
            run.summary = *line + strlen(words[word]);
        } else if (**line) {
            LIST_ADD(run.summary ? &run.after : &run.before, with_own_name(check, *line));
        }
    }
    /* That says nothing about the student's file. */
    if (run.summary && text_starts(run.summary, "no usable GPU"))
        run.verdict = VERDICT_SKIPPED;
    run.summary = run.summary ? run.summary : otherwise;
    return run;
}

/* The compiler's own lines. It quotes the source, which must not be taken for a verdict. */
static Strings compiler_lines(const KernelCheck *check, const char *errors) {
    Strings lines = text_lines(errors), kept = {0};
    LIST_EACH (line, lines)
        if (**line && kept.count < MOST_BUILD_LINES &&
            !pattern_find("^make.*\\*\\*\\*", *line, NULL))
            LIST_ADD(&kept, with_own_name(check, text_replace(*line, "PASSED", "passed")));
    return kept;
}

Problem kernel_build(const KernelCheck *check, const char *folder, const Site *site,
                     const char *const *settings, KernelRun *run) {
    Strings make = {0};
    strings_add_all(&make, WORDS("make"));
    strings_add_all(&make, settings);
    Process process = {.arguments = make.items,
                       .folder = folder,
                       .environment = OWN_MAKE,
                       .mode = OUTPUT_COLLECTED,
                       .time_limit = BUILD_SECONDS,
                       .announce = true};
    Outcome built;
    TRY(site_run(site, WITH_CUDA, process, &built));
    *run = (KernelRun){.verdict = VERDICT_PASSED, .before = compiler_lines(check, built.errors)};
    if (built.status == 0)
        return NULL;
    const char *trouble = trouble_in(built.errors);
    if (trouble)
        return trouble;
    const char *why = built.timed_out                       ? "takes too long to compile"
                      : strstr(built.errors, "[signature]") ? "lacks the function to be checked"
                                                            : "does not compile";
    /* Unless the message is about the file, it is the tools that failed. */
    if (!built.timed_out &&
        !pattern_find(": (fatal |catastrophic )?error|undefined reference", built.errors, NULL))
        return text_format("make failed: %s", text_trim(built.errors));
    run->verdict = VERDICT_FAILED;
    run->summary = text_format("%s for %s: %s %s", check->section->name,
                               strings_contain(make, "BACKEND=cpu") ? "the CPU model" : "the GPU",
                               check->file, why);
    return NULL;
}

static Problem build_and_run(const KernelCheck *check, const char *folder,
                             const char *const *settings, KernelRun *run) {
    const char *name = check->section->name;
    TRY(kernel_build(check, folder, NULL, settings, run));
    if (run->verdict == VERDICT_FAILED)
        return NULL;
    Strings messages = run->before;
    Outcome ran;
    const char *const *arguments = WORDS(path_join(folder, name));
    TRY(process_run((Process){.arguments = arguments,
                              .folder = folder,
                              .mode = OUTPUT_MERGED,
                              .time_limit = RUN_SECONDS},
                    &ran));
    *run = kernel_read_output(check, ran.output, NULL);
    if (!run->summary)
        return text_format("the checker ended with status %d, and gave no verdict", ran.status);
    strings_add_all(&messages, run->before.items);
    run->before = messages;
    return NULL;
}

/* Has nvcc read the file, for the card that the model imitates. False if there is no nvcc. */
static bool ask_nvcc(const KernelCheck *check, const char *folder, Outcome *outcome) {
    const char *const *nvcc = WORDS(kernel_nvcc(), "-ptx", "-w", "-arch=sm_86", "-Ikit/src/harness",
                                    kernel_source_name(check), "-o", "/dev/null");
    Process process = {
        .arguments = nvcc, .folder = folder, .mode = OUTPUT_MERGED, .time_limit = BUILD_SECONDS};
    return !process_run(process, outcome);
}

/* The model's compiler is not nvcc, and a file that only nvcc can read is not a wrong one. */
static bool only_nvcc_compiles(const KernelCheck *check, const char *folder, const KernelRun *run) {
    Outcome outcome;
    return text_ends(run->summary, "does not compile") &&
           !strstr(text_join(run->before, "\n"), "ld returned") &&
           ask_nvcc(check, folder, &outcome) && (outcome.status == 0 || trouble_in(outcome.output));
}

void kernel_confirm_with_nvcc(const KernelCheck *check, const char *folder, KernelRun *run) {
    Outcome outcome;
    /* An error that is not in the student's own file may be the toolkit's fault. */
    const char *own_error = text_format("^%s\\.cu\\([0-9]+\\): error", check->section->name);
    if (ask_nvcc(check, folder, &outcome) && pattern_find(own_error, outcome.output, NULL))
        *run = (KernelRun){
            .verdict = VERDICT_FAILED,
            .summary = text_format(
                "%s for the GPU: %s runs on the CPU model, but nvcc does not compile it",
                check->section->name, check->file),
            .before = compiler_lines(check, outcome.output)};
}

Problem kernel_run_on_model(const KernelCheck *check, KernelCopy *copy, KernelRun *run) {
    const char *scratch;
    TRY(folder_scratch(&scratch));
    TRY(kernel_copy_write(check, copy, scratch));
    TRY(build_and_run(check, copy->folder, WORDS("BACKEND=cpu"), run));
    if (only_nvcc_compiles(check, copy->folder, run))
        *run = (KernelRun){.verdict = VERDICT_SKIPPED,
                           .summary = text_format("%s on the CPU model: needs a GPU because of "
                                                  "code that only nvcc can compile",
                                                  check->section->name)};
    return NULL;
}

Problem kernel_run_on_gpu(const KernelCheck *check, KernelCopy *copy, const char *architectures,
                          KernelRun *run) {
    const char *scratch;
    TRY(folder_scratch(&scratch));
    TRY(kernel_copy_add_for_nvcc(check, NULL, copy));
    TRY(kernel_copy_write(check, copy, scratch));
    return build_and_run(check, copy->folder,
                         WORDS("BACKEND=gpu", text_format("ARCHS=%s", architectures)), run);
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
