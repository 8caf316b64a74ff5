/* What `warpshop doctor` has found so far. Each stage adds checks, and prints them as it goes. */
#pragma once

#include "base/report.h"
#include "course/exercise.h"
#include "queue/job.h"

/* The name of the job script in Exam.folder, which leaves out the site's reservation. */
#define DOCTOR_JOB "doctor.job"

typedef struct {
    const char *name; /* a key's need ("tool:ncu"), "library:NAME", or a word of our own */
    Verdict verdict;
    const char *summary, *fix;
    bool essential; /* no exercise can do without it */
} Check;

typedef struct {
    Exercise exercise; /* in the scratch working copy */
    Strings needs;     /* what its Makefile and kernels need, beside its runs' own needs */
} Subject;

typedef struct {
    const Site *site;
    bool has_queue;
    double patience;    /* the seconds that the job may wait */
    Strings left_out;   /* what the job is not to try: "ncu" */
    const char *folder; /* the job's, in the scratch working copy */
    LIST(Subject) subjects;
    long most_seconds;   /* the site's time limit, or the partition's if that is shorter */
    const char *opening; /* when the site's reservation starts, if it has not yet */
    Job sample; /* a GPU job as Slurm took it, with the default account and QOS filled in */
    LIST(Check) checks;
} Exam;

/* Prints it and keeps it, unless the doctor has been interrupted. */
void exam_add(Exam *exam, Check check);

/* An essential check's two outcomes. */
void exam_pass(Exam *exam, const char *name, const char *summary);
void exam_fail(Exam *exam, const char *name, const char *summary, const char *fix);

/* A failed check, from what a tool said: with the catalogue's cause and fix if it knows them, else
 * with the tool's last line and `fix`. */
Check exam_explained(const Exam *exam, const char *name, const char *said, const char *fix);

/* What stops no exercise, as a finding on the site file's line for `key`. */
void exam_warn(const Exam *exam, const char *key, const char *message, const char *fix);

const Check *exam_find(const Exam *exam, const char *name);

/* The first essential check that failed, else the first that was skipped, else NULL. */
const Check *exam_obstacle(const Exam *exam);

/* The name of the check that says whether a run's script would be taken. */
const char *exam_script_name(const Subject *subject, const Run *run);

const char *last_line(const char *text);
