#include "doctor/exam.h"

#include <string.h>

#include "explain/explain.h"
#include "queue/tail.h"

void exam_add(Exam *exam, Check check) {
    /* Ctrl-C also ends the tool that was being asked, which is no fault of the cluster's. */
    if (interrupt_signal())
        return;
    LIST_ADD(&exam->checks, check);
    say_verdict(check.verdict, "%s: %s", text_replace(check.name, ":", " "), check.summary);
    if (check.fix)
        say("  fix: %s", check.fix);
}

void exam_pass(Exam *exam, const char *name, const char *summary) {
    exam_add(exam, (Check){name, VERDICT_PASSED, summary, NULL, true});
}

void exam_fail(Exam *exam, const char *name, const char *summary, const char *fix) {
    exam_add(exam, (Check){name, VERDICT_FAILED, summary, fix, true});
}

const char *last_line(const char *text) {
    Strings lines = text_split(text_trim(text), "\n");
    return lines.count ? text_trim(lines.items[lines.count - 1]) : "it printed nothing";
}

Check exam_explained(const Exam *exam, const char *name, const char *said, const char *fix) {
    Findings findings = {0};
    explain_text(name, said, NULL, exam->site, &findings);
    if (!findings.count || text_equal(findings.items[0].id, "unknown"))
        return (Check){name, VERDICT_FAILED, last_line(said), fix, false};
    /* Under its first line, the fix quotes a log that the instructor has not seen. */
    const char *known = findings.items[0].fix;
    return (Check){name, VERDICT_FAILED, findings.items[0].message,
                   known ? text_slice(known, strcspn(known, "\n")) : fix, false};
}

void exam_warn(const Exam *exam, const char *key, const char *message, const char *fix) {
    long line = 0;
    LIST_EACH (entry, exam->site->document.top.entries)
        if (!line && text_equal(entry->key, key))
            line = entry->line;
    say_finding(&(Finding){exam->site->path, line, SEVERITY_WARNING, key, message, fix});
}

const Check *exam_find(const Exam *exam, const char *name) {
    LIST_EACH (check, exam->checks)
        if (text_equal(check->name, name))
            return check;
    return NULL;
}

const Check *exam_obstacle(const Exam *exam) {
    const Check *skipped = NULL;
    LIST_EACH (check, exam->checks) {
        if (check->essential && check->verdict == VERDICT_FAILED)
            return check;
        if (check->essential && check->verdict == VERDICT_SKIPPED && !skipped)
            skipped = check;
    }
    return skipped;
}

const char *exam_script_name(const Subject *subject, const Run *run) {
    return text_format("script:%s/%s%s", subject->exercise.name,
                       exercise_script(&subject->exercise, run),
                       run->options.count ? text_format(" (%s)", run->name) : "");
}
