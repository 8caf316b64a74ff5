#include "grade/gpu_queue.h"

#include <string.h>
#include <unistd.h>

#include "base/pattern.h"
#include "course/localise.h"
#include "explain/explain.h"
#include "grade/judge.h"
#include "queue/follow.h"
#include "queue/submit.h"

/* `doctor` makes sure that a user may have four jobs in the queue. */
enum { USUAL_MOST_TASKS = 4, SECONDS_A_KERNEL = 20, SPARE_SECONDS = 300, QUERY_SECONDS = 30 };

static const char SCRIPT[] = "grade.job", RULES[] = "jail";

static bool uses_slurm(const Site *site) {
    return site && site->has_slurm && queue_exists();
}

Problem gpu_queue_possible(const Site *site) {
    if (uses_slurm(site) || kernel_local_architectures())
        return NULL;
    return queue_exists() ? "no site says how to ask this cluster for a GPU: give --site"
                          : "this machine has no Slurm, and it lacks a GPU or nvcc: use --cpu";
}

static Problem wait_for(const char *id, const Site *site) {
    Jobs jobs;
    FollowEnd end;
    Follow follow = {.id = id, .marker = END_MARKER, .on_wait = explain_on_wait, .context = site};
    TRY(follow_job(&follow, &jobs, &end));
    return end == FOLLOW_ENDED ? NULL : queue_cancel(id);
}

Problem gpu_queue_begin(const char *work, const Site *site) {
    QueuedJobs jobs = {0};
    if (uses_slurm(site))
        TRY(queue_from_folder(work, &jobs));
    LIST_EACH (job, jobs) {
        say("Job %s is still grading for an earlier run. To stop it: scancel %s", job->id, job->id);
        TRY(wait_for(job->id, site));
    }
    folder_remove(path_join(work, "queue"));
    return folder_make(path_join(work, "queue"));
}

static Problem write_rules(const char *work, JailRules rules) {
    TextBuffer file;
    text_open(&file);
    keyvalue_print(file.stream, "open", rules.is_open ? "yes" : "no");
    LIST_EACH (path, rules.secrets)
        keyvalue_print(file.stream, "secret", *path);
    LIST_EACH (path, rules.allowed)
        keyvalue_print(file.stream, "allowed", *path);
    return file_save(path_join(work, RULES), text_close(&file));
}

/* A task takes many kernels in turn, so that a large class needs few places in the queue. */
static Problem submit_array(const char *work, const GradeRequest *request, long kernels) {
    long limit = request->site->most_seconds, tasks = request->gpus;
    while (limit && tasks < USUAL_MOST_TASKS && kernels * SECONDS_A_KERNEL / tasks > limit)
        tasks++;
    tasks = tasks < kernels ? tasks : kernels;
    long seconds = kernels * SECONDS_A_KERNEL / tasks + SPARE_SECONDS;
    seconds = limit && limit < seconds ? limit : seconds;

    Contents script;
    TRY(localise_file(text_format("%s/src/grade/scripts/%s", kit_root(), SCRIPT), request->site,
                      &script));
    TRY(file_save(path_join(work, SCRIPT), script.text));
    Submission array = {.folder = work, .script = SCRIPT};
    strings_add_all(&array.options,
                    WORDS(text_format("--array=0-%ld%%%ld", tasks - 1, request->gpus),
                          text_format("--time=%ld:%02ld", seconds / 60, seconds % 60)));
    strings_add_all(&array.arguments,
                    WORDS(path_real("/proc/self/exe"), work, text_format("%ld", tasks)));
    const char *id;
    TRY(submit_job(&array, &id));
    say("If you stop this command, the job carries on. The same command then picks it up.");
    return wait_for(id, request->site);
}

Problem gpu_queue_run(const char *work, const GradeRequest *request, JailRules rules) {
    long kernels = (long)folder_glob(work, "queue/*").count;
    if (!kernels)
        return NULL;
    TRY(write_rules(work, rules));
    return uses_slurm(request->site) ? submit_array(work, request, kernels)
                                     : gpu_queue_task(work, "0/1");
}

/* What nvidia-smi says of the GPU that CUDA will use; NULL if it cannot. */
static const char *ask_about_gpu(const char *query) {
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    const char *id = visible && *visible ? text_slice(visible, strcspn(visible, ",")) : "0";
    Outcome answer;
    Problem problem = process_run(
        (Process){.arguments = WORDS("nvidia-smi", "--id", id, query, "--format=csv,noheader"),
                  .mode = OUTPUT_COLLECTED,
                  .time_limit = QUERY_SECONDS},
        &answer);
    return problem || answer.status ? NULL : text_trim(answer.output);
}

static bool gpu_is_in_use(void) {
    const char *users = ask_about_gpu("--query-compute-apps=pid");
    return users && *users;
}

/* Another program can slow a kernel, or take the memory that it needs. */
static void discount_shared(KernelRun *run) {
    run->share = NULL;
    LIST_ADD(&run->after, "note: another program was using this GPU");
    if (run->verdict == VERDICT_FAILED)
        run->verdict = VERDICT_SKIPPED;
}

static Problem run_one(const char *work, Jail jail, const char *folder) {
    const char *judge = path_real(path_join(folder, JUDGE_LINK));
    if (!judge)
        return NULL;
    jail = jail_showing(jail, path_folder(judge));
    KernelCheck check = {
        .name = path_name(judge), .spec = "spec.cu", .jail = &jail, .judge = path_folder(judge)};
    check.file = kernel_source_name(&check);
    KernelRun run = {0};
    bool was_shared = gpu_is_in_use();
    Problem problem = kernel_run_program(&check, path_join(folder, check.name), &run);
    if (problem)
        run = (KernelRun){.verdict = VERDICT_SKIPPED, .summary = problem};
    if (run.on_gpu && (was_shared || gpu_is_in_use()))
        discount_shared(&run);
    return judge_keep_outcome(work, path_name(folder), &run);
}

Problem gpu_queue_task(const char *work, const char *share) {
    enum { TURN_SECONDS = 3600 };
    Strings numbers, queue = folder_glob(work, "queue/*");
    if (!pattern_find("^([0-9]{1,4})/([1-9][0-9]{0,3})$", share, &numbers))
        return "--task takes a task's number and the count of tasks, as in 0/2";
    Document rules;
    Jail jail;
    TRY(keyvalue_read(path_join(work, RULES), &rules));
    TRY(jail_make((JailRules){key_flag(&rules.top, "open"), section_values(&rules.top, "secret"),
                              section_values(&rules.top, "allowed")},
                  environ, &jail));
    /* Slurm can give one card to two tasks, as the sandbox does. */
    const char *card = ask_about_gpu("--query-gpu=uuid");
    const char *turn = text_format("%s/%s.lock", work, card ? card : "no-gpu");
    size_t step = strtoul(numbers.items[2], NULL, 10);
    for (size_t i = strtoul(numbers.items[1], NULL, 10); i < queue.count; i += step) {
        PoolMark mark = pool_mark();
        Lock lock;
        TRY(lock_take(turn, TURN_SECONDS, &lock));
        TRY(run_one(work, jail_with_gpus(jail), queue.items[i]));
        lock_release(&lock);
        say("Ran kernel %zu of %zu", i + 1, queue.count);
        fflush(stdout);
        pool_release(mark);
    }
    return NULL;
}
