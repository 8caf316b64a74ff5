/* What Slurm can say before any job is run. */
#include "base/pattern.h"
#include "doctor/stages.h"
#include "script/commands.h"
#include "script/units.h"
#include "site/cluster.h"

static void check_gpus(Exam *exam, const Partition *partition) {
    Strings request, types = {0};
    pattern_find("=(gpu:)?((.*):)?1$", exam->site->gpu_request, &request);
    const char *type = request.items[3];
    const char *constraint = site_value(exam->site, "constraint");
    bool by_feature = false;
    LIST_EACH (card, partition->cards)
        by_feature |= constraint && text_equal(card->feature, constraint);
    long total = 0, in_service = 0;
    LIST_EACH (card, partition->cards) {
        if (!strings_contain(types, card->type ? card->type : "untyped ones"))
            LIST_ADD(&types, card->type ? card->type : "untyped ones");
        if ((*type && !text_equal(type, card->type)) ||
            (by_feature && !text_equal(card->feature, constraint)))
            continue;
        total += card->total;
        in_service += card->in_service;
    }
    const char *name = partition->name;
    if (!total)
        exam_fail(exam, "partition",
                  text_format("%s has no GPU for %s; it has %s", name, exam->site->gpu_request,
                              types.count ? text_join(types, ", ") : "none"),
                  REDRAFT);
    else if (!partition->is_up || !in_service)
        exam_fail(exam, "partition",
                  text_format(partition->is_up ? "every such GPU of %s is out of service"
                                               : "%s is not up",
                              name),
                  "'sinfo -R' may say why; docs/instructors.md says how to teach meanwhile");
    else
        exam_pass(exam, "partition",
                  text_format("%s is up, with %ld of its %ld GPUs for %s in service", name,
                              in_service, total, exam->site->gpu_request));
}

/* sbatch takes a job that is over the limit, and leaves it waiting for ever. */
static void check_time_limit(Exam *exam, const Partition *partition) {
    long stated = exam->site->most_seconds, real;
    exam->most_seconds = stated;
    if (!partition->time_limit || !units_seconds(partition->time_limit, &real) ||
        (stated && stated <= real))
        return;
    exam->most_seconds = real;
    exam_warn(exam, "time_limit",
              text_format("%s allows a job only %s", partition->name, partition->time_limit),
              text_format("write: time_limit = %s", partition->time_limit));
}

/* Where jobs name none, they go to the default one, or the site's own rules send them to GPUs. */
static const Partition *unnamed_partition(Partitions partitions) {
    const Partition *found = NULL;
    LIST_EACH (partition, partitions)
        if (partition->cards.count && (!found || partition->is_default))
            found = partition;
    return found;
}

static void check_partition(Exam *exam) {
    Partitions partitions;
    Problem problem = cluster_partitions(&partitions);
    if (problem) {
        exam_fail(exam, "partition", problem, "try again later, or tell the cluster team");
        return;
    }
    const Partition *partition = exam->site->partition
                                     ? partition_find(partitions, exam->site->partition)
                                     : unnamed_partition(partitions);
    if (!partition) {
        exam_fail(exam, "partition",
                  text_format("sinfo shows you no partition %s. Those with GPUs: %s",
                              exam->site->partition ? exam->site->partition : "with GPUs",
                              partitions_with_gpus(partitions)),
                  REDRAFT);
        return;
    }
    check_gpus(exam, partition);
    check_time_limit(exam, partition);
}

/* It may admit the instructor and not the class, which only the instructor can tell. */
static const char *holders(const char *shown) {
    const char *list = "";
    for (const char *const *field = WORDS("Users", "Groups", "Accounts"); *field; field++) {
        const char *names = queue_field(shown, *field);
        if (*names && !text_equal(names, "(null)"))
            list = text_format("%s %s=%.200s", list, *field, names);
    }
    return list;
}

static void check_reservation(Exam *exam, const char *name) {
    const char *shown = queue_says(WORDS("scontrol", "show", "reservation", name));
    const char *start = queue_field(shown, "StartTime"), *end = queue_field(shown, "EndTime");
    if (!*start) {
        exam_fail(
            exam, "reservation", text_format("there is none called %s", name),
            "'scontrol show reservation' lists them; if it is over, blank it in the site file");
        return;
    }
    exam->opening = text_equal(queue_field(shown, "State"), "ACTIVE") ? NULL : start;
    exam_pass(exam, "reservation",
              text_format("%s holds %s from %s to %s, for%s", name, queue_field(shown, "Nodes"),
                          start, end, holders(shown)));
    if (exam->opening)
        exam_warn(exam, "reservation",
                  text_format("students' jobs will wait until %s; today's trial goes outside the "
                              "reservation",
                              start),
                  "to let them work sooner, blank this line, and later have them type: "
                  "warpshop init --update");
}

static void check_account(Exam *exam) {
    const char *account = site_value(exam->site, "account");
    const char *reservation = site_value(exam->site, "reservation");
    const char *help = site_value(exam->site, "account_help");
    if (account && is_placeholder(account)) {
        exam_fail(exam, "account", text_format("%s is only a blank to fill in", account),
                  text_format("put your own in a copy of the site file%s%s", help ? "; " : "",
                              help ? help : ""));
        return;
    }
    Check check = examine_gpu_job(exam);
    check.essential = true;
    check.summary = check.verdict != VERDICT_PASSED
                        ? text_format("of a job with one GPU, %s", check.summary)
                        : text_format("Slurm would take a GPU job on %s%s",
                                      account ? account : "your default account",
                                      reservation ? ", in the reservation" : "");
    exam_add(exam, check);
}

void examine_slurm(Exam *exam) {
    const char *reservation = site_value(exam->site, "reservation");
    check_partition(exam);
    if (reservation)
        check_reservation(exam, reservation);
    if (!exam_obstacle(exam))
        check_account(exam);
    if (!exam_obstacle(exam))
        examine_scripts(exam);
}
