#include "cli/command.h"
#include "course/progress.h"

static long hints_seen(const Exercise *exercise) {
    Progress progress;
    return progress_read(&exercise->workspace, &progress)
               ? 0
               : progress_of(&progress, exercise->name).hints;
}

static Status run(const Call *call) {
    Exercise exercise;
    const Site *site;
    Problem problem = exercise_find(call_operand(call, 0), &exercise);
    problem = problem ? problem : site_choose(NULL, exercise.workspace.site_file, &site, NULL);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    if (exercise.key.is_withheld)
        return complain(STATUS_CANNOT,
                        "%s is graded, so it has no hints until your instructor releases them",
                        exercise.name);
    long count = (long)exercise.key.hints.count, seen = hints_seen(&exercise);
    long number = seen < count ? seen + 1 : count;
    const char *typed = call_operand(call, 1);
    if ((typed && !text_to_long(typed, &number)) || number < 1 || number > count)
        return complain(STATUS_USAGE, "%s has %ld hints", exercise.name, count);

    say("Hint %ld of %ld for %s:\n\n%s\n", number, count, exercise.name,
        exercise_localise(&exercise, exercise.key.hints.items[number - 1], site));
    bool counted = number == seen + 1 && progress_record(&exercise, (Event){.kind = EVENT_HINT});
    if (number == count)
        say("That is the last. The worked page: %s solution %s", workspace_command(),
            exercise.number);
    else
        say("For the next: %s hint %s%s", workspace_command(), exercise.number,
            counted ? "" : text_format(" %ld", number + 1));
    return STATUS_FINE;
}

const Command hint_command = {
    .name = "hint",
    .operands = "[EX [N]]",
    .summary = "the next hint, or hint N",
    .audience = FOR_STUDENTS,
    .most_operands = 2,
    .run = run,
};
