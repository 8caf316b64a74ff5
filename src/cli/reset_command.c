#include "cli/command.h"
#include "course/copy.h"

static Status run(const Call *call) {
    Exercise exercise;
    Problem problem = exercise_find(call_operand(call, 0), &exercise);
    problem = problem ? problem : copy_reset(&exercise);
    return problem ? complain(STATUS_USAGE, "%s", problem) : STATUS_FINE;
}

const Command reset_command = {
    .name = "reset",
    .operands = "[EX]",
    .summary = "put the starters back, keeping your versions beside them",
    .audience = FOR_STUDENTS,
    .most_operands = 1,
    .run = run,
};
