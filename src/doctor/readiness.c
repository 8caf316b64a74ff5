/* Holds each exercise's needs against the checks. */
#include "doctor/stages.h"
#include "queue/queue.h"

typedef LIST(const Check *) Obstacles;

static const Check NO_SLURM = {"slurm", VERDICT_SKIPPED, "this site has none",
                               "rehearse those steps in 'warpshop sandbox start'", false};

static void add_if_unmet(const Exam *exam, const char *need, Obstacles *obstacles) {
    const Check *check =
        text_equal(need, "slurm") && !exam->has_queue ? &NO_SLURM : exam_find(exam, need);
    if (!check || check->verdict == VERDICT_PASSED)
        return;
    LIST_EACH (known, *obstacles)
        if (*known == check)
            return;
    LIST_ADD(obstacles, check);
}

/* What stands in the way of the runs that the exercise requires, or of its optional ones. */
static Obstacles obstacles_to(const Exam *exam, const Subject *subject, bool optional) {
    Obstacles obstacles = {0};
    if (!optional)
        LIST_EACH (need, subject->needs)
            add_if_unmet(exam, *need, &obstacles);
    LIST_EACH (run, subject->exercise.key.runs) {
        if (run->optional != optional)
            continue;
        add_if_unmet(exam, exam_script_name(subject, run), &obstacles);
        LIST_EACH (need, run->needs)
            add_if_unmet(exam, *need, &obstacles);
    }
    return obstacles;
}

static void show(const char *standing, const char *name, const char *link, Obstacles obstacles) {
    Strings names = {0}, fixes = {0};
    LIST_EACH (check, obstacles) {
        LIST_ADD(&names, text_replace((*check)->name, ":", " "));
        if ((*check)->fix && !strings_contain(fixes, (*check)->fix))
            LIST_ADD(&fixes, (*check)->fix);
    }
    say("  %-10s %s%s%s", standing, name, names.count ? link : "", text_join(names, ", "));
    LIST_EACH (fix, fixes)
        say("  %-10s   fix: %s", "", *fix);
}

static Verdict report_exercise(const Exam *exam, const Subject *subject) {
    const char *name = subject->exercise.name;
    Obstacles obstacles = obstacles_to(exam, subject, false);
    if (!obstacles.count) {
        show("ready", name,
             ", but for optional runs that need: ", obstacles_to(exam, subject, true));
        return VERDICT_PASSED;
    }
    bool failed = false;
    LIST_EACH (check, obstacles)
        failed |= (*check)->verdict == VERDICT_FAILED;
    show(failed ? "NOT READY" : "unproven", name, ", which needs: ", obstacles);
    return failed ? VERDICT_FAILED : VERDICT_SKIPPED;
}

static Status report_none(const Check *obstacle) {
    bool failed = obstacle->verdict == VERDICT_FAILED;
    putchar('\n');
    say_verdict(obstacle->verdict, "no exercise is %s: %s: %s", failed ? "ready" : "proven ready",
                obstacle->name, obstacle->summary);
    if (obstacle->fix)
        say("  fix: %s", obstacle->fix);
    return verdict_status(obstacle->verdict);
}

Status report_readiness(const Exam *exam) {
    if (exam_obstacle(exam))
        return report_none(exam_obstacle(exam));
    bool on_model = queue_on_model();
    const char *where = on_model ? " on the CPU model" : "";
    long counts[VERDICT_SKIPPED + 1] = {0};
    say("\nThe exercises%s:", where);
    LIST_EACH (subject, exam->subjects)
        counts[report_exercise(exam, subject)]++;
    Verdict verdict = counts[VERDICT_FAILED]                ? VERDICT_FAILED
                      : counts[VERDICT_SKIPPED] || on_model ? VERDICT_SKIPPED
                                                            : VERDICT_PASSED;
    say_verdict(verdict, "%ld of %zu exercises are ready%s", counts[VERDICT_PASSED],
                exam->subjects.count, on_model ? " on the CPU model; no GPU was tried" : "");
    return verdict_status(verdict);
}
