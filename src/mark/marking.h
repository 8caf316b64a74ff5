/* What the files that mark each kind of step share. */
#pragma once

#include "answers/sheet.h"
#include "course/exercise.h"
#include "mark/kernel.h"
#include "mark/output.h"
#include "queue/queue.h"
#include "site/site.h"

typedef enum {
    MARK_PASSED,
    MARK_ON_MODEL, /* passed, but on the CPU model */
    MARK_SKIPPED,  /* it cannot be done here */
    MARK_WAITING,  /* its job has not ended */
    MARK_TO_DO,    /* it has not been tried */
    MARK_FAILED,
} MarkState;

typedef struct {
    MarkState state;
    const char *message; /* for the verdict line; NULL if the step has said, or needs, nothing */
    const char *next;    /* a nudge, or what to type; or NULL */
    const char *cause;   /* of a failure, for the class view; NULL for the step's name */
    bool hindered; /* it was skipped because this machine failed, which says nothing of the work */
    bool is_untried;    /* a job that is to do has no output at all */
    bool is_deferred;   /* it is done, but skipped until it is graded; `message` is just its name */
    const char *report; /* what a watched kernel's check would have printed */
} Mark;

typedef struct {
    const Exercise *exercise;
    const Site *site;        /* the one in use, or NULL */
    const Site *lesson_site; /* a working copy's own, which its lesson and scripts are for */
    KernelPlace place;
    bool is_watched;   /* steps print nothing, and no GPU is used */
    bool kernel_waits; /* a program has failed on the CPU model, and its verdict comes first */
    Outputs outputs;
    QueuedJobs queued; /* those submitted from its folder that have not ended */
    Sheet sheet;
    Strings outdated; /* the files in the working copy that the kit has newer versions of */
} Marking;

/* Reads the site, the outputs and the answers. */
Problem marking_begin(const Exercise *exercise, KernelPlace place, Marking *marking);

Mark mark_run(const Marking *marking, const Step *step);
Mark mark_question(const Marking *marking, const Step *step);
Mark mark_script(const Marking *marking, const Step *step);
Mark mark_kernel(const Marking *marking, const Step *step);

/* Builds and runs the exercise's programs on the CPU model, with a mark for each. */
typedef LIST(Mark) Marks;
Marks mark_on_model(const Marking *marking);

/* Whether an update of the working copy would bring a new version of that file of the exercise's.
 */
bool marking_awaits(const Marking *marking, const char *name);
