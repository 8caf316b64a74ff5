#include "queue/limits.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/pattern.h"
#include "queue/queue.h"
#include "script/units.h"

enum { DEEPEST_ACCOUNT = 20 };

/* Slurm's reasons, and the limit that each stands for, as `scontrol show assoc_mgr` names it. The
 * first that matches is used. Its first group is the resource. */
static const struct Kind {
    const char *reason, *limit;
} KINDS[] = {
    {"^AssocMax(Jobs)Limit", "MaxJobs"},
    {"Grp(Jobs)Limit", "GrpJobs"},
    {"Grp(Wall)Limit", "GrpWall"},
    {"Max(Jobs)PerUser", "MaxJobsPU"},
    {"Max(Jobs)PerAccount", "MaxJobsPA"},
    {"Grp(.*)RunMinutes", "GrpTRESRunMins"},
    {"Grp(.*)Minutes", "GrpTRESMins"},
    {"Grp(.*)", "GrpTRES"},
    {"Max(.*)RunMinsPerUser", "MaxTRESRunMinsPU"},
    {"Max(.*)RunMinsPerAccount", "MaxTRESRunMinsPA"},
    {"Max(.*)PerUser", "MaxTRESPU"},
    {"Max(.*)PerAccount", "MaxTRESPA"},
};

/* One limit, for the job in one of its partitions. */
typedef struct {
    const Job *job;
    const char *partition;
    const char *limit;
    const char *resource; /* its first three letters, in the reason's spelling: "Mem", "GRE" */
    Strings settled;      /* the resources whose limit an earlier QOS has set */
} Trial;

static const char *slurm_says(const char *const *arguments) {
    Outcome answer;
    return queue_ask(arguments, &answer) ? "" : answer.output;
}

/* The least that it could be given. A job that shares no node takes all of a node's CPUs. */
static double least_needed(const Trial *trial, const char *name) {
    const char *asked = text_lower(job_resources(trial->job));
    char *unit;
    double amount = strtod(queue_resource(asked, name), &unit);
    const char *units = "mgtp", *power = *unit ? strchr(units, *unit) : NULL;
    if (power && text_equal(name, "mem"))
        return amount * pow(1024, (double)(power - units));
    if (!text_equal(name, "cpu") || (!text_equal(job_detail(trial->job, "OverSubscribe"), "NO") &&
                                     !text_equal(job_detail(trial->job, "Exclusive"), "NODE")))
        return amount;
    Strings kinds = text_lines(slurm_says(
        WORDS("sinfo", "--noheader", "--exact", "--partition", trial->partition, "--format=%c")));
    double fewest = kinds.count ? INFINITY : 0;
    LIST_EACH (kind, kinds)
        fewest = fmin(fewest, strtod(*kind, NULL));
    return fmax(amount, fewest * strtod(queue_resource(asked, "node"), NULL));
}

/* Of "4(1)", a limit of 4 with 1 in use. "N(1)" is no limit. */
static double limit_of(const char *text) {
    char *end;
    double limit = strtod(text, &end);
    return end == text || *text == 'N' ? INFINITY : limit;
}

/* A budget of minutes holds back a job that would overspend it only where Slurm plays safe. */
static double minutes_counted(const Trial *trial) {
    long seconds;
    if (!strstr(trial->limit, "Mins"))
        return 1;
    bool whole = strstr(trial->limit, "RunMins") ||
                 pattern_find("^AccountingStorageEnforce.*safe",
                              slurm_says(WORDS("scontrol", "show", "config")), NULL);
    bool may_shrink = units_seconds(job_detail(trial->job, "TimeMin"), &seconds);
    return whole && !may_shrink && units_seconds(job_detail(trial->job, "TimeLimit"), &seconds)
               ? (double)seconds / 60
               : 1;
}

static bool settles(Trial *trial, const char *name, double limit) {
    if (isinf(limit) || strings_contain(trial->settled, name))
        return false;
    LIST_ADD(&trial->settled, name);
    return true;
}

/* `record` is the line of one QOS or association, and `owner` what to call that. */
static const char *over_in(Trial *trial, const char *record, const char *owner) {
    const char *limits = text_lower(queue_field(text_replace(record, "{", " "), trial->limit));
    if (!strchr(limits, '='))
        return settles(trial, "", limit_of(limits)) && limit_of(limits) == 0
                   ? text_format("%s has %s=0", owner, trial->limit)
                   : NULL;
    Strings items = text_split(limits, ",");
    double minutes = minutes_counted(trial);
    LIST_EACH (item, items) {
        const char *name = text_slice(*item, strcspn(*item, "="));
        double limit = limit_of(queue_resource(limits, name));
        if (strncasecmp(name, trial->resource, strlen(trial->resource)) != 0 ||
            !settles(trial, name, limit))
            continue;
        double needed = least_needed(trial, name) * minutes;
        const char *unit = text_equal(name, "mem") ? "M" : "";
        if (needed > limit)
            return text_format("it needs %s=%.0f%s, and %s has %s=%s=%.0f%s", name, needed, unit,
                               owner, trial->limit, name, limit, unit);
    }
    return NULL;
}

static const char *records(const char *flags, const char *filter) {
    return slurm_says(WORDS("scontrol", "--oneliner", "show", "assoc_mgr", flags, filter));
}

static const char *partition_field(const char *partition, const char *field) {
    return queue_field(slurm_says(WORDS("scontrol", "show", "partition", partition)), field);
}

/* Where both set a limit, the partition's QOS beats the job's, unless that has a flag to say so. */
static const char *over_qos(Trial *trial) {
    const char *own = job_detail(trial->job, "QOS"),
               *shared = partition_field(trial->partition, "QoS");
    bool own_first = !*shared || text_equal(shared, "N/A") ||
                     strstr(slurm_says(WORDS("sacctmgr", "--noheader", "--parsable2", "show", "qos",
                                             text_format("name=%s", own), "format=Flags")),
                            "OverPartQOS");
    const char *names[] = {own_first ? own : shared, own_first ? shared : own}, *over = NULL;
    for (size_t i = 0; i < COUNT_OF(names) && !over; i++)
        if (*names[i] && !text_equal(names[i], "N/A"))
            over = over_in(trial, records("flags=qos", text_format("qos=%s", names[i])),
                           text_format("the QOS %s", names[i]));
    return over;
}

/* Without the number that scontrol puts after it: ada(1000). */
static const char *name_in(const char *record, const char *field) {
    const char *name = queue_field(record, field);
    return text_slice(name, strcspn(name, "("));
}

/* A user's association for one partition is used in place of their general one. */
static const char *association(Strings lines, const char *user, const char *partition) {
    const char *found = "";
    LIST_EACH (line, lines) {
        if (!text_starts(*line, "ClusterName=") || !text_equal(name_in(*line, "UserName"), user))
            continue;
        if (text_equal(queue_field(*line, "Partition"), partition))
            return *line;
        if (!*queue_field(*line, "Partition"))
            found = *line;
    }
    return found;
}

/* The user's own limits apply, and the group limits of every account above. */
static const char *over_account(Trial *trial) {
    const char *account = job_detail(trial->job, "Account");
    const char *user = name_in(trial->job->details, "UserId"), *over = NULL;
    for (int depth = 0; *account && depth < DEEPEST_ACCOUNT && !over; depth++) {
        Strings lines = text_lines(records("flags=assoc", text_format("accounts=%s", account)));
        if (depth == 0)
            over = over_in(trial, association(lines, user, trial->partition),
                           text_format("%s's share of the account %s", user, account));
        const char *record = association(lines, "", "");
        trial->settled = (Strings){0};
        if (!over && text_starts(trial->limit, "Grp"))
            over = over_in(trial, record, text_format("the account %s", account));
        account = name_in(record, "ParentAccount");
    }
    return over;
}

static const char *over_time(const Job *job, const char *partition) {
    const char *most = partition_field(partition, "MaxTime"), *asked = job_detail(job, "TimeLimit");
    long limit, needed;
    return units_seconds(most, &limit) && units_seconds(asked, &needed) && needed > limit
               ? text_format("it asks for %s, and the partition %s allows %s", asked, partition,
                             most)
               : NULL;
}

static const char *over_in_partition(const Job *job, const char *partition) {
    if (text_equal(job->reason, "PartitionTimeLimit"))
        return over_time(job, partition);
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        const char *resource = pattern_group(KINDS[i].reason, job->reason);
        if (!resource)
            continue;
        Trial trial = {job, partition, KINDS[i].limit, text_format("%.3s", resource), {0}};
        return text_starts(job->reason, "Assoc") ? over_account(&trial) : over_qos(&trial);
    }
    return NULL;
}

const char *job_over_limit(const Job *job) {
    Strings partitions = text_split(job_detail(job, "Partition"), ",");
    const char *over = NULL;
    LIST_EACH (partition, partitions) {
        over = over_in_partition(job, *partition);
        if (!over)
            break;
    }
    return over;
}
