#include "cli/command.h"
#include "mark/mark.h"

static Status run(const Call *call) {
    const char *file = call_option(call, "file");
    bool cpu = call_option(call, "cpu"), gpu = call_option(call, "gpu");
    if (cpu && gpu)
        return complain(STATUS_USAGE, "give --cpu or --gpu: --gpu tries the CPU model first");
    KernelPlace place = cpu ? KERNEL_CPU_ONLY : gpu ? KERNEL_GPU_TOO : KERNEL_HERE;
    Exercise exercise;
    Problem problem = exercise_find(call_operand(call, 0), &exercise);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    return file ? mark_kernel_file(&exercise, file, place) : mark_exercise(&exercise, place);
}

const Command check_command = {
    .name = "check",
    .operands = "[EX]",
    .summary = "mark your code, job scripts, job outputs and answers",
    .audience = FOR_STUDENTS,
    .most_operands = 1,
    .options = {{"cpu", NULL, "run your code on the CPU model alone"},
                {"gpu", NULL, "also check a kernel on a GPU, through one job if need be"},
                {"file", "F.cu", "mark that kernel file alone, and record nothing"}},
    .run = run,
};
