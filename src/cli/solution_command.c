#include "base/files.h"
#include "cli/command.h"
#include "course/progress.h"

static Status run(const Call *call) {
    Exercise exercise;
    const Site *site;
    Problem problem = exercise_find(call_operand(call, 0), &exercise);
    problem = problem ? problem : site_choose(NULL, exercise.workspace.site_file, &site, NULL);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    const char *path = path_join(exercise.solution, "README.md");
    if (!file_exists(path))
        return complain(STATUS_CANNOT,
                        "your instructor has not released the solution to %s yet; try '%s hint %s'",
                        exercise.name, workspace_command(), exercise.number);
    Contents page;
    problem = file_read(path, MIB, &page);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    say("%s\nThe solved files are in %s", exercise_localise(&exercise, page.text, site),
        exercise.solution);
    progress_record(&exercise, (Event){.kind = EVENT_SOLUTION});
    return STATUS_FINE;
}

const Command solution_command = {
    .name = "solution",
    .operands = "[EX]",
    .summary = "the worked page, with every answer",
    .audience = FOR_STUDENTS,
    .most_operands = 1,
    .run = run,
};
