#include "cli/command.h"
#include "course/progress.h"
#include "watch/watch.h"

/* Outside an exercise's folder, it is the first that has not passed. */
static Problem find_first(const char *typed, Exercise *exercise) {
    Problem unknown = exercise_find(typed, exercise);
    if (!unknown || typed)
        return unknown;
    Workspace workspace = workspace_find(".");
    Course course;
    TRY(course_of(&workspace, &course));
    const char *name = workspace.is_copy ? progress_next(&workspace, &course, NULL) : NULL;
    return name ? exercise_find(name, exercise) : unknown;
}

static Status run(const Call *call) {
    Exercise exercise;
    Problem problem = find_first(call_operand(call, 0), &exercise);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    return watch_course(exercise, call_option(call, "cpu") ? KERNEL_CPU_ONLY : KERNEL_HERE);
}

const Command watch_command = {
    .name = "watch",
    .operands = "[EX]",
    .summary = "check again at each save, and show the one thing to do next",
    .audience = FOR_STUDENTS,
    .most_operands = 1,
    .options = {{"cpu", NULL, "ask for no jobs, as check --cpu does"}},
    .run = run,
};
