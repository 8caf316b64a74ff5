/* How many jobs and GPUs a user may have. scripts.c says whether each job fits the limits. */
#include <string.h>

#include "base/pattern.h"
#include "doctor/stages.h"
#include "site/cluster.h"

enum { QOS_NAME, QOS_RUNNING, QOS_QUEUED, QOS_RESOURCES, QOS_CELLS };
enum { RUNNING, QUEUED, GPUS, LIMITS };

static const char *const labels[] = {"running jobs", "queued or running jobs", "GPUs"};

/* Slurm takes each limit from the first place that sets it. */
static void fill(const char **limit, const char *value) {
    if (!*limit && *value)
        *limit = value;
}

static void fill_from_qos(const char *limits[LIMITS], const char *qoses, const char *name) {
    Strings rows = text_split(qoses, "\n"), gpus;
    LIST_EACH (row, rows) {
        const char *const *cells = cluster_cells(*row, QOS_CELLS).items;
        if (!text_equal(cells[QOS_NAME], name))
            continue;
        fill(&limits[RUNNING], cells[QOS_RUNNING]);
        fill(&limits[QUEUED], cells[QOS_QUEUED]);
        if (pattern_find("gres/gpu=([0-9]+)", cells[QOS_RESOURCES], &gpus))
            fill(&limits[GPUS], gpus.items[1]);
    }
}

/* The row for the job's account; one for its partition goes before the general one. */
static Strings own_row(const Job *job, const char *associations) {
    Strings rows = text_split(associations, "\n"), chosen = cluster_cells("", OWN_CELLS);
    LIST_EACH (row, rows) {
        Strings cells = cluster_cells(*row, OWN_CELLS);
        if (!text_equal(job_detail(job, "Account"), cells.items[OWN_ACCOUNT]))
            continue;
        if (text_equal(cells.items[OWN_PARTITION], job_detail(job, "Partition")))
            return cells;
        if (!*cells.items[OWN_PARTITION])
            chosen = cells;
    }
    return chosen;
}

Check limits_check(const Job *job, const char *associations, const char *qoses,
                   const char *partition_qos) {
    const char *limits[LIMITS] = {0}, *const *own = own_row(job, associations).items;
    fill_from_qos(limits, qoses, partition_qos);
    fill_from_qos(limits, qoses, job_detail(job, "QOS"));
    fill(&limits[RUNNING], own[OWN_RUNNING]);
    fill(&limits[QUEUED], own[OWN_QUEUED]);

    Strings parts = {0};
    for (int i = 0; i < LIMITS; i++)
        if (limits[i])
            LIST_ADD(&parts, text_format("%s %s", labels[i], limits[i]));
    return (Check){
        "limits", VERDICT_PASSED,
        text_format("on the account %s with the QOS %s (students' may differ), %s%s",
                    job_detail(job, "Account"), job_detail(job, "QOS"),
                    parts.count ? "the most for you is: " : "none counts your jobs or GPUs",
                    text_join(parts, ", ")),
        NULL, true};
}

void examine_limits(Exam *exam) {
    const char *enforced = cluster_setting("AccountingStorageEnforce"), *associations;
    if (enforced && !strstr(enforced, "limits")) {
        exam_pass(exam, "limits", "this cluster enforces none on a user's jobs");
        return;
    }
    Outcome qoses;
    Problem problem = cluster_associations(&associations);
    if (!problem)
        problem = queue_ask(WORDS("sacctmgr", "--noheader", "--parsable2", "show", "qos",
                                  "format=Name,MaxJobsPU,MaxSubmitPU,MaxTRESPU"),
                            &qoses);
    if (problem) {
        exam_add(exam, (Check){"limits", VERDICT_SKIPPED, last_line(problem),
                               "ask the cluster team how many jobs a student may have", false});
        return;
    }
    const char *rules =
        queue_says(WORDS("scontrol", "show", "partition", job_detail(&exam->sample, "Partition")));
    exam_add(exam,
             limits_check(&exam->sample, associations, qoses.output, queue_field(rules, "QoS")));
}
