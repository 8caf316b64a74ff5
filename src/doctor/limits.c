/* Per-user limits. Whether each script fits within them is sbatch's to say, in slurm.c. */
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

/* The row for the site's account, or else the first; one for its partition goes before others. */
static Strings own_row(const Site *site, const char *associations) {
    const char *account = site_value(site, "account");
    Strings rows = text_split(associations, "\n"), chosen = {0};
    LIST_EACH (row, rows) {
        Strings cells = cluster_cells(*row, OWN_CELLS);
        if (account && strcasecmp(account, cells.items[OWN_ACCOUNT]) != 0)
            continue;
        if (text_equal(cells.items[OWN_PARTITION], site->partition))
            return cells;
        if (!chosen.count && !*cells.items[OWN_PARTITION])
            chosen = cells;
    }
    return chosen.count ? chosen : cluster_cells("", OWN_CELLS);
}

static const char *job_qos(const Site *site, const char *const *own) {
    if (site_value(site, "qos"))
        return site_value(site, "qos");
    if (*own[OWN_DEFAULT_QOS])
        return own[OWN_DEFAULT_QOS];
    return *own[OWN_QOS] && !strchr(own[OWN_QOS], ',') ? own[OWN_QOS] : "normal";
}

Check limits_check(const Site *site, const char *associations, const char *qoses,
                   const char *partition_qos) {
    const char *limits[LIMITS] = {0}, *const *own = own_row(site, associations).items;
    fill_from_qos(limits, qoses, partition_qos);
    fill_from_qos(limits, qoses, job_qos(site, own));
    fill(&limits[RUNNING], own[OWN_RUNNING]);
    fill(&limits[QUEUED], own[OWN_QUEUED]);

    Strings parts = {0};
    for (int i = 0; i < LIMITS; i++) {
        if (text_equal(limits[i], "0"))
            return (Check){"limits", VERDICT_FAILED, text_format("you may have no %s", labels[i]),
                           "name another account or qos in the site file, or ask the cluster team",
                           true};
        if (limits[i])
            LIST_ADD(&parts, text_format("%s %s", labels[i], limits[i]));
    }
    return (Check){"limits", VERDICT_PASSED,
                   parts.count ? text_format("the most for you (students' may differ): %s",
                                             text_join(parts, ", "))
                               : "none is set on your jobs or GPUs (students' may differ)",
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
    const char *rules = cluster_says(WORDS("scontrol", "show", "partition", exam->site->partition));
    exam_add(exam, limits_check(exam->site, associations, qoses.output, queue_field(rules, "QoS")));
}
