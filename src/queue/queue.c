#include "queue/queue.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/pattern.h"
#include "base/process.h"
#include "queue/record.h"

enum { ANSWER_SECONDS = 60 };

/* How the names start of a user's own defaults, which would hide jobs and partitions from us or
 * change how they are printed. Those that say where the cluster is, as SLURM_CONF does, stay. */
static const char *const *const OWN_DEFAULTS =
    WORDS("SACCT_", "SACCTMGR_", "SCANCEL_", "SCONTROL_", "SINFO_", "SPRIO_", "SQUEUE_", "SSHARE_",
          "SSTAT_", "SLURM_TIME_FORMAT", "SLURM_JSON", "SLURM_YAML", "SLURM_DEBUG");

static Strings clean_environment(void) {
    Strings changes = {0};
    /* Otherwise a long list of tasks is cut short. */
    LIST_ADD(&changes, "SLURM_BITSTR_LEN=0");
    for (char **variable = environ; *variable; variable++)
        for (const char *const *start = OWN_DEFAULTS; *start; start++)
            if (text_starts(*variable, *start))
                LIST_ADD(&changes, text_slice(*variable, strcspn(*variable, "=")));
    return changes;
}

Problem queue_ask(const char *const *arguments, Outcome *answer) {
    TRY(process_run((Process){.arguments = arguments,
                              .environment = clean_environment().items,
                              .mode = OUTPUT_COLLECTED,
                              .time_limit = ANSWER_SECONDS},
                    answer));
    if (answer->timed_out)
        return text_format("%s did not answer in %d s; try again later", *arguments,
                           ANSWER_SECONDS);
    if (answer->status)
        return text_format("%s failed: %s", *arguments,
                           text_trim(*answer->errors ? answer->errors : answer->output));
    return NULL;
}

const char *queue_says(const char *const *arguments) {
    Outcome answer;
    return queue_ask(arguments, &answer) ? "" : answer.output;
}

bool queue_exists(void) {
    Outcome answer;
    if (!process_find("sbatch"))
        return false;
    /* Where Slurm is installed but not set up, scontrol has no controller to name. */
    queue_ask(WORDS("scontrol", "ping"), &answer);
    return answer.timed_out || strstr(answer.output, "Slurmctld(");
}

static Problem ask_sacct(const char *id, const char *columns, bool with_steps, Outcome *answer) {
    return queue_ask(WORDS("sacct", "--parsable2", "--delimiter", SACCT_DELIMITER, "--format",
                           columns, "--jobs", id, with_steps ? "--noconvert" : "--allocations"),
                     answer);
}

Jobs queue_look_up_accounts(const char *id) {
    Outcome answer;
    Problem problem = ask_sacct(id, queue_sacct_columns(true), false, &answer);
    if (problem && strstr(problem, "Invalid field"))
        problem = ask_sacct(id, queue_sacct_columns(false), false, &answer);
    return queue_parse_sacct(problem ? "" : answer.output);
}

Problem queue_look_up_steps(const char *id, const char *columns, Strings *rows) {
    Outcome answer;
    *rows = (Strings){0};
    TRY(ask_sacct(id, columns, true, &answer));
    *rows = queue_sacct_rows(answer.output);
    return NULL;
}

Problem queue_check_id(const char *id) {
    if (!pattern_find("^[0-9]{1,10}(_[0-9]{1,10})?$", id, NULL))
        return text_format("'%.60s' is not a job id, such as 77 or 77_3", id);
    return NULL;
}

Problem queue_look_up(const char *id, Jobs *jobs) {
    Outcome answer;
    *jobs = (Jobs){0};
    TRY(queue_check_id(id));
    Problem problem = queue_ask(WORDS("scontrol", "show", "job", id), &answer);
    if (problem && !strstr(problem, "Invalid job id") && !strstr(problem, " not found"))
        return problem;
    *jobs = queue_parse_scontrol(answer.output);
    if (!jobs->count)
        *jobs = queue_look_up_accounts(id);
    return NULL;
}

bool queue_read_script(const Job *job, Script *script) {
    Outcome answer;
    const char *path = job->script && *job->script ? job->script : NULL;
    const char *name = path ? path : text_format("the script of job %s", job->id), *text = NULL;
    if (job->number && *job_detail(job, "JobState")) {
        queue_ask(WORDS("scontrol", "write", "batch_script", job->number, "-"), &answer);
        if (!text_starts(answer.output, "#!"))
            queue_ask(WORDS("sacct", "--batch-script", "--jobs", job->id), &answer);
        text = strstr(answer.output, "#!");
    }
    if (text)
        script_parse(name, text, strlen(text), script);
    return text || (path && !script_read(path, script));
}

Problem queue_own_jobs(bool with_ended, QueuedJobs *jobs) {
    Outcome answer;
    *jobs = (QueuedJobs){0};
    TRY(queue_ask(
        WORDS("squeue", "--noheader", "--all",
              with_ended ? "--states=all" : "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED",
              text_format("--user=%u", getuid()), "--sort=i", "--format=%F\t%Z\t%o\t%k"),
        &answer));
    Strings lines = text_lines(answer.output), seen = {0};
    LIST_EACH (line, lines) {
        Strings cells = text_split(*line, "\t");
        if (cells.count < 4 || strings_contain(seen, cells.items[0]))
            continue;
        LIST_ADD(&seen, cells.items[0]);
        const char *comment = text_equal(cells.items[3], "(null)") ? "" : cells.items[3];
        LIST_ADD(jobs, (QueuedJob){cells.items[0], cells.items[1], cells.items[2], comment});
    }
    return NULL;
}

Problem queue_from_folder(const char *folder, QueuedJobs *jobs) {
    QueuedJobs all;
    *jobs = (QueuedJobs){0};
    TRY(queue_own_jobs(false, &all));
    const char *place = path_real(folder);
    LIST_EACH (job, all)
        if (text_equal(path_real(job->folder), place))
            LIST_ADD(jobs, *job);
    return NULL;
}

Problem queue_cancel(const char *id) {
    Outcome answer;
    return queue_ask(WORDS("scancel", id), &answer);
}

bool queue_on_model(void) {
    return text_equal(getenv("BACKEND"), "cpu");
}
