#include "doctor/doctor.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "course/copy.h"
#include "course/starters.h"
#include "doctor/stages.h"
#include "queue/queue.h"
#include "queue/tail.h"

/* The Makefile says what an exercise links, so that no key need repeat it. */
static Strings needs_of(const Exercise *exercise) {
    Strings needs = {0};
    Outcome made;
    process_run((Process){.arguments = WORDS("make", "-s", "libraries"),
                          .folder = exercise->folder,
                          .environment = OWN_MAKE,
                          .mode = OUTPUT_COLLECTED},
                &made);
    Strings options = text_split(made.output, " \n");
    LIST_EACH (option, options)
        if (text_starts(*option, "-l"))
            LIST_ADD(&needs, text_format("library:%s", *option + 2));
    if (key_step(&exercise->key, STEP_KERNEL, NULL))
        LIST_ADD(&needs, "model");
    return needs;
}

static Problem lay_job(const Exam *exam) {
    Laying laying = {.site = exam->site};
    TRY(starters_lay(path_join(kit_root(), "src/doctor/job"), exam->folder, &laying));
    const char *reservation = site_value(exam->site, "reservation");
    if (!reservation)
        return NULL;
    const char *path = path_join(exam->folder, DOCTOR_JOB);
    Contents script;
    TRY(file_read(path, MIB, &script));
    const char *text =
        text_replace(script.text, text_format("#SBATCH --reservation=%s\n", reservation), "");
    return file_write(path, text, strlen(text), 0666);
}

/* What is examined is what a student would get. */
static Problem prepare(Exam *exam, const char *root) {
    Workspace here = workspace_find(".");
    Course course;
    TRY(course_of(&here, &course));
    TRY(copy_make((CopyRequest){.folder = root,
                                .site = path_real(exam->site->path),
                                .course = course.root,
                                .quiet = true}));
    LIST_EACH (name, course.exercises) {
        Subject subject;
        TRY(exercise_open(workspace_copy_at(root), &course, *name, &subject.exercise));
        subject.needs = needs_of(&subject.exercise);
        LIST_ADD(&exam->subjects, subject);
    }
    TRY(check_left_out(exam));
    exam->folder = path_join(root, "doctor");
    return lay_job(exam);
}

static void examine(Exam *exam) {
    say("The login side, for the site %s:", exam->site->name);
    if (exam->has_queue)
        examine_slurm(exam);
    if (exam->sample.details && !exam_obstacle(exam))
        examine_limits(exam);
    if (!interrupt_signal())
        examine_login(exam);
    if (exam_obstacle(exam) || interrupt_signal())
        return;
    say("\nOne job, as the exercises ask for it:");
    examine_job(exam);
}

/* As in `doctor | head`. The job must still be cancelled, and the scratch copy removed. */
static void stop_when_unread(int signal) {
    (void)signal;
    raise(SIGTERM);
}

Status doctor_examine(const Site *site, double patience, Strings left_out) {
    Exam exam = {
        .site = site, .has_queue = site->has_slurm, .patience = patience, .left_out = left_out};
    if (site->has_slurm && !queue_exists())
        return complain(STATUS_CANNOT,
                        "the site %s uses Slurm, and this machine has none. Type this on its login "
                        "node, or give --site local",
                        site->name);
    interrupt_catch();
    signal(SIGPIPE, stop_when_unread);
    /* Here and not in /tmp, which compute nodes do not share. */
    const char *root = mkdtemp(text_copy("warpshop-doctor-XXXXXX"));
    if (!root)
        return complain(STATUS_USAGE, "cannot make a folder here (%m); go to one of your own that "
                                      "the compute nodes see, such as your home");
    Problem problem = prepare(&exam, root);
    if (!problem)
        examine(&exam);
    folder_remove(root);
    interrupt_pass_on();
    return problem ? complain(STATUS_USAGE, "%s", problem) : report_readiness(&exam);
}
