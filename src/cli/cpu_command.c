/* warpshop cpu: builds and runs a CUDA C program on the CPU model. */
#include <string.h>

#include "cli/program.h"

static Problem build_and_run(const Call *call, Outcome *outcome) {
    Process process;
    TRY(program_build(call, outcome, &process));
    if (outcome->status != 0)
        return NULL;
    TRY(process_run(process, outcome));
    if (outcome->status != 0 && outcome->status != STATUS_CANNOT)
        outcome->status = STATUS_WRONG;
    return NULL;
}

static Status run(const Call *call) {
    Outcome outcome = {0};
    Problem problem = build_and_run(call, &outcome);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    if (outcome.signal)
        return complain(STATUS_WRONG, "the program was ended by signal %d (%s)", outcome.signal,
                        strsignal(outcome.signal));
    return (Status)outcome.status;
}

const Command cpu_command = {
    .name = "cpu",
    .operands = "FILE... [-- ARGS]",
    .summary = "build and run a CUDA C program on the CPU model, which checks every access",
    .audience = FOR_ANY_JOB,
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .options = {{"profile", NULL, "count memory sectors and bank conflicts for each source line"},
                PROGRAM_OPTIONS},
    .run = run,
};
