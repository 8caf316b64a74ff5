/* All that can be found out about a run before it takes a place in the queue. */
#pragma once

#include "course/exercise.h"
#include "queue/submit.h"
#include "script/script.h"
#include "site/site_run.h"

/* One of an exercise's runs, on this machine; or any script, which has no exercise and no run. */
typedef struct {
    const Exercise *exercise;
    const Run *run;
    const Site *site; /* or NULL */
    bool has_queue;   /* false where the script will be run directly */
    Script script;
    Submission submission;
} Plan;

/* How a run, or a stage of one, came out. */
typedef struct {
    Verdict verdict;
    const char *summary; /* for the verdict line */
    const char *next;    /* what to do about it, or NULL */
    const char *cause;   /* an id for the student's progress, or NULL */
} Result;

/* Reads the run's script. */
Problem plan_make(const Exercise *exercise, const Run *run, const Site *site, bool has_queue,
                  Plan *plan);

/* Whether the site's modules are real here: on its cluster, or a machine with a site of its own. */
bool plan_has_modules(const Plan *plan);

/* Checks what the run needs, lints its script and builds its programs, printing what it finds.
 * PASSED means that the job is worth starting. */
Result preflight(const Plan *plan);

/* Prints what the catalogue knows about a tool's words, and gives the root cause's id. */
const char *plan_explain_text(const Plan *plan, const char *tool, const char *words);
