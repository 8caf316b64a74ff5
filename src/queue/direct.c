#include "queue/direct.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "base/pattern.h"
#include "queue/interrupt.h"
#include "queue/tail.h"
#include "script/array.h"

enum { MOST_CARDS = 1000 };

static const char *setting(const Submission *submission, const Script *script, const char *option,
                           const char *otherwise) {
    const char *value = option_in_effect(submission->options, script, option);
    return value ? value : otherwise;
}

/* Job ids name the outputs and the folders in runs/, so each must be new. Making the folder claims
 * its number, even against another command that is doing the same. */
static Problem claim_number(const char *folder, const char **number) {
    const char *runs = path_join(folder, "runs");
    TRY(folder_make(runs));
    for (long next = 1;; next++) {
        *number = text_format("%ld", next);
        if (folder_glob(folder, text_format("*-%ld[._]*", next)).count)
            continue;
        if (mkdir(path_join(runs, *number), 0777) == 0)
            return NULL;
        if (errno != EEXIST)
            return text_format("cannot make a folder in %s: %s", runs, strerror(errno));
    }
}

static Strings job_environment(const Submission *submission, const Script *script, const Job *job,
                               const char *number) {
    const char *cpus = setting(submission, script, "cpus-per-task", "1");
    Strings changes = {0};
    strings_add_all(&changes,
                    WORDS("MAKEFLAGS", "MAKELEVEL", text_format("SLURM_JOB_ID=%s", number),
                          text_format("SLURM_JOB_NAME=%s", job->name),
                          text_format("SLURM_SUBMIT_DIR=%s", path_real(submission->folder)),
                          text_format("SLURM_CPUS_PER_TASK=%s", cpus),
                          text_format("SLURM_CPUS_ON_NODE=%s", cpus)));
    if (submission->after)
        LIST_ADD(&changes, text_format("SLURM_JOB_DEPENDENCY=afterok:%s", submission->after));
    const char *task = strchr(job->id, '_');
    if (task) {
        LIST_ADD(&changes, text_format("SLURM_ARRAY_JOB_ID=%.*s", (int)(task - job->id), job->id));
        LIST_ADD(&changes, text_format("SLURM_ARRAY_TASK_ID=%s", task + 1));
    }
    Strings cards = {0};
    for (long card = 0; card < script_gpus(script) && card < MOST_CARDS; card++)
        LIST_ADD(&cards, text_format("%ld", card));
    if (cards.count && !getenv("CUDA_VISIBLE_DEVICES"))
        LIST_ADD(&changes, text_format("CUDA_VISIBLE_DEVICES=%s", text_join(cards, ",")));
    return changes;
}

static Strings shell_command(const Submission *submission, const Script *script, const Job *job,
                             bool with_modules) {
    Strings words = {0};
    if (script->interpreter && !text_equal(script->interpreter, "bash")) {
        words = text_split(script_text(script, script->lines.items[0]) + 2, " \t");
    } else {
        LIST_ADD(&words, "bash");
        /* Only for `module`: a login shell can replace PATH, and lose the nvcc that the user has.
         */
        if (with_modules)
            LIST_ADD(&words, "-l");
        const char *flags =
            pattern_group("^#!.*bash +-([euxl]+) *$", script_text(script, script->lines.items[0]));
        if (flags && *text_replace(flags, "l", ""))
            LIST_ADD(&words, text_format("-%s", text_replace(flags, "l", "")));
    }
    bool has_moved = !text_equal(job->folder, path_real(submission->folder));
    LIST_ADD(&words, has_moved ? path_real(script->path) : submission->script);
    strings_add_all(&words, submission->arguments.items);
    return words;
}

/* In a process group of its own, so that all of it can be ended. */
static _Noreturn void become_job(Process process, int output, int errors) {
    Outcome outcome;
    setpgid(0, 0);
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    Problem problem = process_run(process, &outcome);
    _exit(problem ? (int)complain(STATUS_CANNOT, "%s", problem) : outcome.status);
}

static Problem open_output(const char *path, bool appends, int *file) {
    *file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | (appends ? O_APPEND : O_TRUNC), 0666);
    return *file < 0 ? text_format("cannot write %s: %s", path, strerror(errno)) : NULL;
}

static Problem run_and_show(Process process, bool appends, Job *job) {
    int output, errors, status = 0;
    bool has_two = !text_equal(job->errors, job->output);
    TRY(open_output(job->output, appends, &output));
    errors = output;
    if (has_two)
        TRY(open_output(job->errors, appends, &errors));
    Tail tail = {.shown = lseek(output, 0, SEEK_END)},
         error_tail = {.shown = lseek(errors, 0, SEEK_END)};
    say("$ %s >%s%s", process_command_line(process.arguments), path_name(job->output),
        has_two ? text_format(" 2>%s", path_name(job->errors)) : "");
    fflush(NULL);
    pid_t child = fork();
    if (child == 0)
        become_job(process, output, errors);
    close(output);
    if (has_two)
        close(errors);
    if (child < 0)
        return text_format("cannot start the job: %s", strerror(errno));

    for (bool has_ended = false; !has_ended;) {
        has_ended = waitpid(child, &status, WNOHANG) != 0;
        tail_show(&tail, job->output, has_ended);
        if (has_two)
            tail_show(&error_tail, job->errors, has_ended);
        /* As Slurm does, this also ends what the script left running in the background. */
        if (has_ended || interrupt_signal())
            kill(-child, SIGKILL);
        if (!has_ended)
            tail_pause();
    }
    job->status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    job->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    job->state = interrupt_signal() ? "CANCELLED" : status ? "FAILED" : "COMPLETED";
    return NULL;
}

static Problem run_task(const Submission *submission, const Script *script, bool with_modules,
                        Job *job) {
    job->output = job_output_path(job, setting(submission, script, "output", NULL));
    const char *errors = setting(submission, script, "error", NULL);
    job->errors = errors ? job_output_path(job, errors) : job->output;
    Strings environment = job_environment(submission, script, job, job->number);
    /* Bash takes a variable of this form as a function. BASH_ENV could bring the real one back. */
    if (!with_modules)
        strings_add_all(&environment, WORDS("BASH_FUNC_module%%=() { :; }", "BASH_ENV"));
    return run_and_show(
        (Process){.arguments = shell_command(submission, script, job, with_modules).items,
                  .folder = job->folder,
                  .environment = environment.items},
        text_equal(setting(submission, script, "open-mode", ""), "append"), job);
}

Problem direct_run(const Submission *submission, const Script *script, bool with_modules,
                   Jobs *jobs) {
    const char *array = setting(submission, script, "array", NULL), *first = NULL, *number;
    Tasks tasks = {0};
    *jobs = (Jobs){0};
    const char *moved = setting(submission, script, "chdir", ".");
    const char *folder = path_real(*moved == '/' ? moved : path_join(submission->folder, moved));
    if (!folder)
        return text_format("there is no folder %s, which --chdir names", moved);
    if (array)
        TRY(array_tasks(array, &tasks));
    for (size_t i = 0; i < (array ? tasks.count : 1) && !interrupt_signal(); i++) {
        TRY(claim_number(folder, &number));
        first = first ? first : number;
        Job job = {.id = array ? text_format("%s_%ld", first, tasks.items[i]) : number,
                   .number = number,
                   .script = script->path,
                   .name = setting(submission, script, "job-name", path_name(submission->script)),
                   .reason = "",
                   .nodes = "localhost",
                   .folder = folder,
                   .details = ""};
        TRY(run_task(submission, script, with_modules, &job));
        LIST_ADD(jobs, job);
    }
    return NULL;
}
