/* What Slurm can say before any job is submitted. */
#include "base/pattern.h"
#include "doctor/stages.h"
#include "lint/lint.h"
#include "mark/preflight.h"
#include "script/commands.h"
#include "script/units.h"
#include "site/cluster.h"

enum { SBATCH_SECONDS = 120 };

static const char REDRAFT[] = "correct the site file; 'warpshop site detect' drafts one";

static void check_gpus(Exam *exam, const Partition *partition) {
    Strings request, types = {0};
    pattern_find("=(gpu:)?((.*):)?1$", exam->site->gpu_request, &request);
    const char *type = request.items[3];
    long total = 0, in_service = 0;
    LIST_EACH (card, partition->cards) {
        LIST_ADD(&types, card->type ? card->type : "untyped ones");
        if (*type && !text_equal(type, card->type))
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

static void check_partition(Exam *exam) {
    Partitions partitions;
    Problem problem = cluster_partitions(&partitions);
    if (problem) {
        exam_fail(exam, "partition", problem, "try again later, or tell the cluster team");
        return;
    }
    const Partition *partition = partition_find(partitions, exam->site->partition);
    if (!partition) {
        exam_fail(exam, "partition",
                  text_format("sinfo shows you no partition %s. Those with GPUs: %s",
                              exam->site->partition, partitions_with_gpus(partitions)),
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
    const char *shown = cluster_says(WORDS("scontrol", "show", "reservation", name));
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

/* What sbatch has against a script, or NULL. Nothing is submitted. */
static const char *refusal(const Exam *exam, const char *folder, Strings options,
                           const char *script) {
    Strings words = {0};
    strings_add_all(&words, WORDS("sbatch", "--test-only"));
    /* Without it, --test-only refuses a job that sbatch itself would take. */
    if (exam->opening)
        LIST_ADD(&words, text_format("--begin=%s", exam->opening));
    strings_add_all(&words, options.items);
    LIST_ADD(&words, script);
    Outcome said;
    TRY(process_run((Process){.arguments = words.items,
                              .folder = folder,
                              .mode = OUTPUT_MERGED,
                              .time_limit = SBATCH_SECONDS},
                    &said));
    return said.timed_out ? "sbatch did not answer" : said.status ? said.output : NULL;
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
    Strings options = {0};
    if (reservation)
        LIST_ADD(&options, text_format("--reservation=%s", reservation));
    const char *said = refusal(exam, exam->folder, options, DOCTOR_JOB);
    if (said) {
        Check check = exam_explained(exam, "account", said, REDRAFT);
        exam_fail(exam, "account", text_format("sbatch refuses a GPU job: %s", check.summary),
                  check.fix);
    } else {
        exam_pass(exam, "account",
                  text_format("Slurm would take a GPU job on %s%s",
                              account ? account : "your default account",
                              reservation ? ", in the reservation" : ""));
    }
}

/* Whether it would get past `warpshop run` and sbatch; a check is added only if not. */
static bool check_script(Exam *exam, const Subject *subject, const Run *run) {
    const char *name = exam_script_name(subject, run);
    Plan plan;
    const char *said = plan_make(&subject->exercise, run, exam->site, true, &plan);
    if (!said)
        said =
            refusal(exam, plan.submission.folder, plan.submission.options, plan.submission.script);
    if (said) {
        exam_add(exam, exam_explained(exam, name, said, REDRAFT));
        return false;
    }
    Site site = *exam->site;
    site.most_seconds = exam->most_seconds;
    Findings findings = lint_script(&plan.script, &site, plan.submission.folder);
    LIST_EACH (finding, findings)
        if (finding->severity == SEVERITY_ERROR) {
            exam_add(exam, (Check){name, VERDICT_FAILED, finding->message, REDRAFT, false});
            return false;
        }
    return true;
}

/* Not those that a student must write or mend first, or that are meant to fail. */
static bool is_ready_made(const Key *key, const Run *run) {
    return run->fails == FAILS_NO && !(run->script && key_step(key, STEP_SCRIPT, run->script));
}

static void check_scripts(Exam *exam) {
    long tried = 0, taken = 0;
    LIST_EACH (subject, exam->subjects)
        LIST_EACH (run, subject->exercise.key.runs)
            if (is_ready_made(&subject->exercise.key, run) &&
                !exam_find(exam, exam_script_name(subject, run))) {
                tried++;
                taken += check_script(exam, subject, run);
            }
    if (taken == tried)
        exam_pass(exam, "scripts",
                  text_format("Slurm would take all %ld jobs that come ready to submit", tried));
}

void examine_slurm(Exam *exam) {
    const char *reservation = site_value(exam->site, "reservation");
    check_partition(exam);
    if (reservation)
        check_reservation(exam, reservation);
    if (!exam_obstacle(exam))
        check_account(exam);
    if (!exam_obstacle(exam))
        check_scripts(exam);
}
