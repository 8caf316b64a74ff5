#include "answers/worked_page.h"
#include "base/files.h"
#include "cli/command.h"
#include "course/progress.h"

/* The starter, and not the student's copy, which may be edited or old. An exercise may have none.
 */
static const char *blank_sheet(const Exercise *exercise) {
    Contents sheet;
    Problem problem = file_read_text(path_join(exercise->starters, "answers.txt"), MIB, &sheet);
    return problem ? "" : sheet.text;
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
                        "%s is graded, so it has no solution until your instructor releases it",
                        exercise.name);
    const char *path = path_join(exercise.solution, "README.md");
    if (!file_exists(path))
        return complain(STATUS_CANNOT,
                        "your instructor has not released the solution to %s yet; try '%s hint %s'",
                        exercise.name, workspace_command(), exercise.number);
    Contents page;
    problem = file_read(path, MIB, &page);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    const char *worked = exercise_localise(&exercise, text_unix_lines(page.text), site);
    const char *sheet = exercise_localise(&exercise, text_unix_lines(blank_sheet(&exercise)), site);
    say("%s\nThe solved files are in %s", worked_page_with_questions(worked, sheet),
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
