#include "queue/queue.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/pattern.h"
#include "base/process.h"

enum { ANSWER_SECONDS = 60 };

/* A user's own defaults for these commands would hide jobs and partitions from us. */
static const char *const *const NO_FILTERS =
    WORDS("SQUEUE_ACCOUNT", "SQUEUE_NAMES", "SQUEUE_PARTITION", "SQUEUE_QOS", "SQUEUE_STATES",
          "SQUEUE_FORMAT2", "SCANCEL_INTERACTIVE", "SCANCEL_PARTITION", "SCANCEL_STATE",
          "SINFO_PARTITION", "SINFO_FORMAT");

Problem queue_ask(const char *const *arguments, Outcome *answer) {
    TRY(process_run((Process){.arguments = arguments,
                              .environment = NO_FILTERS,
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

bool queue_exists(void) {
    Outcome answer;
    if (!process_find("sbatch"))
        return false;
    /* Where Slurm is installed but not set up, scontrol has no controller to name. */
    queue_ask(WORDS("scontrol", "ping"), &answer);
    return answer.timed_out || strstr(answer.output, "Slurmctld(");
}

Problem queue_look_up(const char *id, Jobs *jobs) {
    Outcome answer;
    *jobs = (Jobs){0};
    if (!pattern_find("^[0-9]+(_[0-9]+)?$", id, NULL))
        return text_format("'%s' is not a job id, such as 77 or 77_3", id);
    Problem problem = queue_ask(WORDS("scontrol", "show", "job", id), &answer);
    if (problem && !strstr(problem, "Invalid job id"))
        return problem;
    *jobs = queue_parse_scontrol(answer.output);

    /* The controller forgets a job minutes after its end. Only some sites have a database. */
    const char *columns =
        "JobID,JobIDRaw,State,ExitCode,NodeList,Partition,Timelimit,WorkDir,JobName";
    if (!jobs->count && !queue_ask(WORDS("sacct", "--allocations", "--noheader", "--parsable2",
                                         "--format", columns, "--jobs", id),
                                   &answer))
        *jobs = queue_parse_sacct(answer.output);
    return NULL;
}

Problem queue_from_folder(const char *folder, QueuedJobs *jobs) {
    Outcome answer;
    *jobs = (QueuedJobs){0};
    TRY(queue_ask(WORDS("squeue", "--noheader", "--all",
                        "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED",
                        text_format("--user=%u", getuid()), "--sort=i", "--format=%F\t%Z\t%o\t%k"),
                  &answer));
    const char *place = path_real(folder);
    Strings lines = text_lines(answer.output), seen = {0};
    LIST_EACH (line, lines) {
        Strings cells = text_split(*line, "\t");
        if (cells.count < 4 || strings_contain(seen, cells.items[0]) ||
            !text_equal(path_real(cells.items[1]), place))
            continue;
        LIST_ADD(&seen, cells.items[0]);
        const char *comment = text_equal(cells.items[3], "(null)") ? "" : cells.items[3];
        LIST_ADD(jobs, (QueuedJob){cells.items[0], cells.items[2], comment});
    }
    return NULL;
}

Problem queue_cancel(const char *id) {
    Outcome answer;
    return queue_ask(WORDS("scancel", id), &answer);
}

bool queue_on_model(void) {
    return text_equal(getenv("BACKEND"), "cpu");
}
