#include "cli/command.h"
#include "course/copy.h"
#include "course/progress.h"
#include "course/starters.h"

static const char *const standings[] = {
    [STANDING_NEW] = "",
    [STANDING_STARTED] = "started",
    [STANDING_FAILING] = "not right yet",
    [STANDING_ON_MODEL] = "passed on the CPU model",
    [STANDING_PASSED] = "passed",
};

static const char *state_of(const Exercise *exercise, Record record) {
    const char *state = record.is_ready ? "ready to hand in" : standings[record.standing];
    if (!exercise->key.is_withheld && !strings_contain(exercise->course.graded, exercise->name))
        return state;
    return *state ? text_format("graded; %s", state) : "graded";
}

static void say_next(const Workspace *workspace, const Exercise *next) {
    if (workspace->course)
        say("\nThis is the course itself, which records no progress. To try it as a student:\n"
            "  warpshop init ~/gpu-course --course %s",
            text_shell_word(workspace->course));
    else if (!workspace->is_copy)
        say("\nThis is the kit itself, which records no progress. For a copy of your own:\n"
            "  warpshop init ~/gpu-course");
    else if (next->name)
        say("\nNext: read %s/README.md, then type '%s check %s'.", next->name, workspace_command(),
            next->number);
    else
        say("\nYou have finished the course. templates/ has job scripts for your own work.");
}

static Status run(const Call *call) {
    (void)call;
    Workspace workspace = workspace_find(".");
    Progress progress;
    Course course;
    Problem unread = progress_read(&workspace, &progress);
    unread = unread ? unread : course_of(&workspace, &course);
    if (unread)
        return complain(STATUS_USAGE, "%s", unread);
    const char *unpassed = progress_next(&workspace, &course, NULL);
    Exercise exercise, next = {0}, next_for_gpu = {0};
    LIST_EACH (name, course.exercises) {
        Problem problem = exercise_open(workspace, &course, *name, &exercise);
        if (problem)
            return complain(STATUS_USAGE, "%s", problem);
        Record record = progress_of(&progress, *name);
        say("%s", text_trim(text_format("%-16s %3ld min  %-44s %s", *name, exercise.key.minutes,
                                        exercise.key.title, state_of(&exercise, record))));
        if (text_equal(*name, unpassed))
            next = exercise;
        if (!next_for_gpu.name && record.standing == STANDING_ON_MODEL)
            next_for_gpu = exercise;
    }
    copy_mention_update(&workspace, starters_outdated(&workspace));
    say_next(&workspace, next.name ? &next : &next_for_gpu);
    return STATUS_FINE;
}

const Command list_command = {
    .name = "list",
    .operands = "",
    .summary = "the exercises, how far you have got, and what comes next",
    .audience = FOR_STUDENTS,
    .run = run,
};
