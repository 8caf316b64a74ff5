#include "grade/judge.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "mark/kernel_nvcc.h"
#include "site/site_run.h"

enum { TOOL_SECONDS = 300, DIGEST_LENGTH = 32 };

/* Of the files' contents and names, and of a text. */
static Problem digest_of(const char *folder, Strings files, const char *text, const char **digest) {
    Strings words = {0};
    strings_add_all(&words, WORDS("bash", "-o", "pipefail", "-c",
                                  "{ echo \"$0\"; sha256sum -- \"$@\"; } | sha256sum", text));
    strings_add_all(&words, files.items);
    Outcome sum;
    TRY(process_run((Process){.arguments = words.items, .folder = folder, .mode = OUTPUT_COLLECTED},
                    &sum));
    *digest = text_format("%.*s", DIGEST_LENGTH, sum.output);
    return sum.status ? text_trim(sum.errors) : NULL;
}

static KernelCheck check_of(const Judge *judge, const char *file) {
    KernelCheck check = kernel_of(judge->exercise, file);
    check.name = judge->step->name;
    check.site = judge->site ? judge->site->path : NULL;
    check.quiet = true;
    return check;
}

static Problem write_copy(const KernelCheck *check, KernelCopy *copy) {
    const char *scratch;
    TRY(folder_scratch(&scratch));
    return kernel_copy_write(check, copy, scratch);
}

static Problem write_starter(const Judge *judge, KernelCheck *check, KernelCopy *copy) {
    *check = check_of(judge, path_join(judge->exercise->starters, attempt_file(judge->step, NULL)));
    TRY(kernel_copy_read(check, copy));
    TRY(write_copy(check, copy));
    return judge->site ? file_copy(judge->site->path, path_join(copy->folder, "this.site")) : NULL;
}

/* Make knows how a job would build. It never runs beside a student's files, which could be rules.
 */
static Problem ask_make(const Judge *judge, const KernelCopy *starter, const char *setting,
                        const char *goal, Outcome *answer) {
    Process make = {.arguments = WORDS("make", "-s", setting, goal),
                    .folder = starter->folder,
                    .environment = OWN_MAKE,
                    .mode = OUTPUT_COLLECTED,
                    .time_limit = TOOL_SECONDS};
    TRY(site_run(judge->site, WITH_CUDA, make, answer));
    return answer->status ? text_trim(answer->errors) : NULL;
}

static Problem find_compiler(Judge *judge) {
    if (!judge->for_gpu) {
        strings_add_all(&judge->compiler, MODEL_COMPILER);
        return NULL;
    }
    KernelCheck check;
    KernelCopy starter;
    Outcome answer;
    TRY(write_starter(judge, &check, &starter));
    TRY(ask_make(judge, &starter, "--eval=compiler:;@echo; echo $(COMPILE_CUDA)", "compiler",
                 &answer));
    Strings lines = text_lines(answer.output); /* a login shell may greet us first */
    judge->compiler = text_split(lines.items[lines.count - 1], " ");
    return NULL;
}

Problem judge_describe(Judge *judge) {
    TRY(find_compiler(judge));
    Strings files = folder_glob(judge->exercise->solution, "spec[._-]*");
    for (const char *const *part = WORDS("build/checker/*.o", "build/cpu/*.o", "src/checker/*.*",
                                         "src/compile/kernel-cc", "src/harness/*");
         *part; part++)
        strings_add_all(&files, folder_glob(kit_root(), *part).items);
    Outcome nvcc;
    TRY(jail_run(*judge->nvcc_jail,
                 (Process){.arguments = WORDS(kernel_nvcc(), "--version"),
                           .mode = OUTPUT_COLLECTED,
                           .time_limit = TOOL_SECONDS},
                 &nvcc));
    TRY(digest_of(NULL, files,
                  text_format("%s %d %d %s %s", judge->step->name, judge->for_gpu,
                              judge->jail->rules.is_open, text_join(judge->compiler, " "),
                              nvcc.output),
                  &judge->digest));
    judge->folder = text_format("%s/judges/%s", judge->work, judge->digest);
    return NULL;
}

static Problem add_baseline(const Judge *judge, const KernelCopy *starter) {
    if (!judge->for_gpu || text_ends(*judge->compiler.items, "cpucc") ||
        !file_exists(path_join(judge->exercise->solution, "baseline.cu")))
        return NULL;
    Outcome answer;
    const char *library = text_format("build/%s-baseline.so", judge->step->name);
    TRY(ask_make(judge, starter, "OWN_BASELINE=$(if $(READY_BASELINE),,$(SOLUTION)/baseline.cu)",
                 "baseline", &answer));
    return file_copy(path_join(starter->folder, library), path_join(judge->folder, library));
}

/* In the jail, which proves that the compilers work there before a student is blamed. */
Problem judge_build(const Judge *judge) {
    const char *program = path_join(judge->folder, judge->step->name);
    if (file_exists(program))
        return NULL;
    KernelCheck check;
    KernelCopy starter;
    KernelRun run;
    TRY(write_starter(judge, &check, &starter));
    TRY(folder_make(path_join(judge->folder, "build")));
    const char *home = path_folder(path_folder(path_real(judge->exercise->solution)));
    Jail jail = jail_showing(jail_showing(*judge->jail, path_join(home, "solutions")),
                             path_join(home, "exercises"));
    jail = jail_writing(jail, judge->folder);
    check.jail = &jail;
    TRY(kernel_build(&check, &starter, judge->compiler,
                     text_format("KERNEL_SPEC_OBJECT=%s/spec.o", judge->folder), &run));
    if (run.verdict == VERDICT_SKIPPED)
        return NULL;
    if (!run.compiled)
        return text_format("%s\n%s", run.summary, text_join(run.before, "\n"));
    TRY(add_baseline(judge, &starter));
    return file_copy(path_join(starter.folder, check.name), program);
}

static const char *outcome_path(const char *work, const char *digest) {
    return text_format("%s/outcomes/%s", work, digest);
}

bool judge_read_outcome(const char *path, KernelRun *run) {
    Contents outcome;
    *run = (KernelRun){0};
    return !file_read(path, MIB, &outcome) &&
           kernel_read_outcome(&(KernelCheck){.name = "", .file = ".cu"}, outcome.text, run);
}

Problem judge_keep_outcome(const char *work, const char *digest, const KernelRun *run) {
    const char *text = kernel_outcome_text(run);
    return file_write(outcome_path(work, digest), text, strlen(text), 0600);
}

/* What could not be judged is tried again. */
static bool is_settled(const Judge *judge, const char *path) {
    KernelRun run;
    bool needs_share = judge->for_gpu && key_speed_scale(judge->step).count;
    return judge_read_outcome(path, &run) &&
           (run.verdict == VERDICT_FAILED ||
            (run.verdict == VERDICT_PASSED && (run.share || !needs_share)));
}

static Problem run_on_model(const Judge *judge, KernelCheck check, const KernelCopy *copy,
                            KernelRun *run) {
    if (run->compiled)
        TRY(kernel_run_program(&check, path_join(copy->folder, check.name), run));
    check.jail = judge->nvcc_jail;
    kernel_excuse_with_nvcc(&check, copy, run);
    if (run->verdict == VERDICT_PASSED)
        kernel_confirm_with_nvcc(&check, copy, run);
    return NULL;
}

/* Two students can hand in the same files, and the first to come here queues them. */
static Problem enqueue(const Judge *judge, const KernelCopy *copy, const char *digest) {
    const char *folder = text_format("%s/queue/%s", judge->work, digest), *name = judge->step->name;
    if (mkdir(folder, S_IRWXU) != 0)
        return errno == EEXIST ? NULL : text_format("cannot make %s: %m", folder);
    TRY(file_copy(path_join(copy->folder, name), path_join(folder, name)));
    if (symlink(path_join(judge->folder, "build"), path_join(folder, "build")) != 0 ||
        symlink(path_join(judge->folder, name), path_join(folder, JUDGE_LINK)) != 0)
        return text_format("cannot make a link in %s: %m", folder);
    return NULL;
}

static Problem judge_copy(const Judge *judge, const KernelCheck *check, const KernelCopy *copy,
                          const char *link) {
    Strings names = {0};
    LIST_EACH (part, copy->parts)
        LIST_ADD(&names, text_format("./%s", part->name));
    const char *digest;
    TRY(digest_of(copy->folder, names, judge->digest, &digest));
    const char *kept = outcome_path(judge->work, digest);
    if (symlink(kept, link) != 0)
        return text_format("cannot make %s: %m", link);
    if (is_settled(judge, kept))
        return NULL;
    KernelRun run = {.verdict = VERDICT_SKIPPED,
                     .summary = text_format("%s: this exercise needs a GPU", check->name)};
    if (file_exists(path_join(judge->folder, check->name)))
        TRY(kernel_build(check, copy, judge->compiler, NULL, &run));
    if (!judge->for_gpu)
        TRY(run_on_model(judge, *check, copy, &run));
    if (!judge->for_gpu || !run.compiled)
        return judge_keep_outcome(judge->work, digest, &run);
    unlink(kept);
    return enqueue(judge, copy, digest);
}

Problem judge_attempt(const Judge *judge, const Attempt *attempt, const char *link) {
    /* So that messages name the file alone, and no student. */
    if (chdir(attempt->folder) != 0)
        return text_format("cannot enter %s: %m", attempt->folder);
    Jail jail = jail_showing(*judge->jail, judge->folder);
    KernelCheck check = check_of(judge, attempt_file(judge->step, NULL));
    check.judge = judge->folder;
    check.own = attempt->submitted->folder;
    check.jail = &jail;
    KernelCopy copy;
    TRY(kernel_copy_read(&check, &copy));
    check.jail = judge->nvcc_jail;
    TRY(kernel_copy_add_for_nvcc(&check, NULL, &copy));
    check.jail = &jail;
    TRY(write_copy(&check, &copy));
    Problem problem = judge_copy(judge, &check, &copy, link);
    folder_remove(copy.root);
    return problem;
}
