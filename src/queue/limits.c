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

/* Every limit that one job can break alone. A QOS's takes the place of the account's beside it. */
static const char *const LIMITS[][2] = {
    {"MaxJobsPU", "MaxJobs"},
    {"MaxJobsPA", NULL},
    {"GrpJobs", "GrpJobs"},
    {"MaxWallPJ", "MaxWallPJ"},
    {"MaxTRESPJ", "MaxTRESPJ"},
    {"MaxTRESPN", "MaxTRESPN"},
    {"MaxTRESPU", NULL},
    {"MaxTRESPA", NULL},
    {"GrpTRES", "GrpTRES"},
    {"MaxTRESMinsPJ", "MaxTRESMinsPJ"},
    {"GrpTRESMins", "GrpTRESMins"},
    {"GrpTRESRunMins", "GrpTRESRunMins"},
    {"MinTRESPJ", NULL},
};

/* One limit, for the job in one of its partitions. */
typedef struct {
    const Job *job;
    const char *partition;
    const char *limit;
    const char *resource; /* its first three letters, in the reason's spelling: "Mem", "GRE" */
    Strings settled;      /* the resources whose limit an earlier QOS has set */
    Strings *answers;     /* each question to Slurm so far, and what it said */
} Trial;

/* Many limits are in one answer, so each question is asked once. */
static const char *slurm_says(const Trial *trial, const char *const *arguments) {
    const char *question = process_command_line(arguments);
    for (size_t i = 0; i < trial->answers->count; i += 2)
        if (text_equal(trial->answers->items[i], question))
            return trial->answers->items[i + 1];
    const char *said = queue_says(arguments);
    strings_add_all(trial->answers, WORDS(question, said));
    return said;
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
    Strings kinds =
        text_lines(slurm_says(trial, WORDS("sinfo", "--noheader", "--exact", "--partition",
                                           trial->partition, "--format=%c")));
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
    bool whole = !text_equal(trial->limit, "GrpTRESMins") ||
                 pattern_find("^AccountingStorageEnforce.*safe",
                              slurm_says(trial, WORDS("scontrol", "show", "config")), NULL);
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
    long seconds;
    if (text_equal(trial->limit, "MaxWallPJ"))
        return *limits && settles(trial, "", limit_of(limits)) &&
                       units_seconds(job_detail(trial->job, "TimeLimit"), &seconds) &&
                       (double)seconds / 60 > limit_of(limits)
                   ? text_format("it asks for %s, and %s allows %.0f minutes", units_time(seconds),
                                 owner, limit_of(limits))
                   : NULL;
    if (!strchr(limits, '='))
        return *limits && settles(trial, "", limit_of(limits)) && limit_of(limits) == 0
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
        if (text_ends(trial->limit, "PN"))
            needed /= fmax(1, least_needed(trial, "node"));
        if (text_starts(trial->limit, "Min") ? needed < limit : needed > limit)
            return text_format("it needs %s=%.0f%s, and %s has %s=%s=%.0f%s", name, needed, unit,
                               owner, trial->limit, name, limit, unit);
    }
    return NULL;
}

static const char *records(const Trial *trial, const char *flags, const char *filter) {
    return slurm_says(trial, WORDS("scontrol", "--oneliner", "show", "assoc_mgr", flags, filter));
}

static const char *partition_field(const Trial *trial, const char *field) {
    return queue_field(slurm_says(trial, WORDS("scontrol", "show", "partition", trial->partition)),
                       field);
}

/* Where both set a limit, the partition's QOS beats the job's, unless that has a flag to say so. */
static const char *over_qos(Trial *trial) {
    const char *own = job_detail(trial->job, "QOS"), *shared = partition_field(trial, "QoS");
    bool own_first =
        !*shared || text_equal(shared, "N/A") ||
        strstr(slurm_says(trial, WORDS("sacctmgr", "--noheader", "--parsable2", "show", "qos",
                                       text_format("name=%s", own), "format=Flags")),
               "OverPartQOS");
    const char *names[] = {own_first ? own : shared, own_first ? shared : own}, *over = NULL;
    for (size_t i = 0; i < COUNT_OF(names) && !over; i++)
        if (*names[i] && !text_equal(names[i], "N/A"))
            over = over_in(trial, records(trial, "flags=qos", text_format("qos=%s", names[i])),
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
    size_t by_qos = trial->settled.count;
    for (int depth = 0; *account && depth < DEEPEST_ACCOUNT && !over; depth++) {
        Strings lines =
            text_lines(records(trial, "flags=assoc", text_format("accounts=%s", account)));
        if (depth == 0)
            over = over_in(trial, association(lines, user, trial->partition),
                           text_format("%s's share of the account %s", user, account));
        const char *record = association(lines, "", "");
        trial->settled.count = by_qos;
        if (!over && text_starts(trial->limit, "Grp"))
            over = over_in(trial, record, text_format("the account %s", account));
        account = name_in(record, "ParentAccount");
    }
    return over;
}

static const char *over_time(Trial *trial) {
    const char *most = partition_field(trial, "MaxTime"),
               *asked = job_detail(trial->job, "TimeLimit");
    long limit, needed;
    return units_seconds(most, &limit) && units_seconds(asked, &needed) && needed > limit
               ? text_format("it asks for %s, and the partition %s allows %s", asked,
                             trial->partition, most)
               : NULL;
}

static const char *over_the_reason(Trial *trial) {
    const char *reason = trial->job->reason;
    if (text_equal(reason, "PartitionTimeLimit"))
        return over_time(trial);
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        const char *resource = pattern_group(KINDS[i].reason, reason);
        if (!resource)
            continue;
        trial->limit = KINDS[i].limit;
        trial->resource = text_format("%.3s", resource);
        return text_starts(reason, "Assoc") ? over_account(trial) : over_qos(trial);
    }
    return NULL;
}

static const char *over_any(Trial *trial) {
    const char *over = NULL, *config = slurm_says(trial, WORDS("scontrol", "show", "config"));
    bool enforced = pattern_find("^AccountingStorageEnforce.*limits", config, NULL);
    for (size_t i = 0; i < COUNT_OF(LIMITS) && enforced && !over; i++) {
        trial->settled = (Strings){0};
        trial->limit = LIMITS[i][0];
        over = over_qos(trial);
        trial->limit = LIMITS[i][1];
        if (!over && trial->limit)
            over = over_account(trial);
    }
    return over;
}

/* It can start if any of its partitions would have it. */
static const char *over_in_all(const Job *job, const char *(*judge)(Trial *trial)) {
    Strings partitions = text_split(job_detail(job, "Partition"), ","), answers = {0};
    const char *over = NULL;
    LIST_EACH (partition, partitions) {
        over = judge(
            &(Trial){.job = job, .partition = *partition, .resource = "", .answers = &answers});
        if (!over)
            break;
    }
    return over;
}

const char *job_over_limit(const Job *job) {
    return over_in_all(job, over_the_reason);
}

const char *job_over_any_limit(const Job *job) {
    return over_in_all(job, over_any);
}
