/* A [script] step: a job script that the student has written or repaired. */
#include <string.h>

#include "base/pattern.h"
#include "course/localise.h"
#include "course/starters.h"
#include "lint/lint.h"
#include "mark/marking.h"
#include "script/commands.h"

static const char nudge_mark[] = " :: ";

typedef struct {
    Strings lines;
    const char *cause;
} Faults;

static void add_lint_errors(const Script *script, const Site *site, const char *folder,
                            Faults *faults) {
    Findings findings = lint_script(script, site, folder);
    LIST_EACH (finding, findings) {
        if (finding->severity != SEVERITY_ERROR)
            continue;
        const char *line = finding->line ? text_format(":%ld", finding->line) : "";
        LIST_ADD(&faults->lines, text_format("%s%s: error: %s [%s]", finding->file, line,
                                             finding->message, finding->id));
        faults->cause = faults->cause ? faults->cause : finding->id;
    }
}

static void add_request_faults(const Script *script, const Section *section, const Site *site,
                               Faults *faults) {
    long gpus, minutes;
    const char *stated = section_value(section, "gpus");
    if (stated && text_to_long(stated, &gpus)) {
        if (script_gpus(script) != gpus)
            LIST_ADD(&faults->lines, text_format("It must ask for %ld GPU%s, and asks for %ld.",
                                                 gpus, gpus == 1 ? "" : "s", script_gpus(script)));
        if (gpus && site->partition &&
            !text_equal(script_value(script, "partition"), site->partition))
            LIST_ADD(&faults->lines, "It must name the partition that has this workshop's GPUs.");
        const char *constraint = site_value(site, "constraint");
        if (gpus && constraint && !text_equal(script_value(script, "constraint"), constraint))
            LIST_ADD(&faults->lines,
                     "It must have the --constraint that picks this workshop's GPUs.");
    }
    stated = section_value(section, "most_minutes");
    long seconds = script_seconds(script);
    if (stated && text_to_long(stated, &minutes) && (!seconds || seconds > minutes * 60))
        LIST_ADD(&faults->lines,
                 text_format("It must set a time limit of at most %ld minutes.", minutes));
}

static bool is_met(const Script *script, const char *key, const char *pattern) {
    if (text_equal(key, "command"))
        return pattern_find(pattern, text_join(script_command_lines(script), "\n"), NULL);
    size_t length = strcspn(pattern, " ");
    const char *value = script_value(script, text_slice(pattern, length));
    return value && pattern_find(text_trim(pattern + length), value, NULL);
}

static void add_unmet_patterns(const Script *script, const Section *section, Faults *faults) {
    LIST_EACH (entry, section->entries) {
        const char *nudge = strstr(entry->value, nudge_mark);
        if ((text_equal(entry->key, "command") || text_equal(entry->key, "directive")) &&
            !is_met(script, entry->key, text_trim(text_slice(entry->value, nudge - entry->value))))
            LIST_ADD(&faults->lines, nudge + strlen(nudge_mark));
    }
}

/* The kit's own scripts are written for its home site, wherever it has been put. */
static Problem site_of_script(const Marking *marking, const Site **site) {
    *site = marking->lesson_site;
    return marking->exercise->workspace.is_copy ? NULL : site_find(HOME_SITE, site);
}

Mark mark_script(const Marking *marking, const Step *step) {
    const Exercise *exercise = marking->exercise;
    const char *name = text_equal(step->name, "job") ? exercise_script(exercise, NULL) : step->name;
    const char *about = section_value(step->section, "about");
    const char *label = about ? text_format("%s: %s", name, about) : name;
    if (!file_exists(exercise_path(marking->exercise, name)) && marking_awaits(marking, name))
        return (Mark){.state = MARK_SKIPPED,
                      .message = text_format("%s: it comes with the update", label)};
    Script script;
    const Site *site;
    Problem problem = site_of_script(marking, &site);
    problem = problem ? problem : script_read(exercise_path(marking->exercise, name), &script);
    if (problem)
        return (Mark){.state = MARK_FAILED, .message = label, .next = problem};

    Faults faults = {0};
    add_lint_errors(&script, site, exercise->folder, &faults);
    add_request_faults(&script, step->section, site, &faults);
    add_unmet_patterns(&script, step->section, &faults);
    if (!faults.lines.count && !exercise->key.is_withheld)
        return (Mark){.state = MARK_PASSED, .message = label};
    const char *starter = text_equal(step->name, "job") ? HOME_SCRIPT : name;
    if (exercise->workspace.is_copy && starters_untouched(exercise, starter, script.path, site))
        return (Mark){.state = MARK_TO_DO,
                      .message = text_format("%s: you have not edited it yet", label)};
    if (!faults.lines.count)
        return (Mark){.state = MARK_SKIPPED, .message = name, .is_deferred = true};
    return (Mark){.state = MARK_FAILED,
                  .message = label,
                  .next = text_join(faults.lines, "\n"),
                  .cause = faults.cause};
}
