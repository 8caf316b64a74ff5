/* warpshop cpu: builds and runs a CUDA C program on the CPU model. */
#include <string.h>

#include "base/files.h"
#include "base/process.h"
#include "cli/command.h"

enum { MOST_DEVICES = 4 };

static Problem model_settings(const Call *call, Strings *environment) {
    const char *devices = call_option(call, "devices");
    long count;
    if (devices && (!text_to_long(devices, &count) || count < 1 || count > MOST_DEVICES))
        return text_format("--devices takes a number from 1 to %d, not '%s'", MOST_DEVICES,
                           devices);
    if (devices)
        strings_add_all(environment, WORDS(text_format("WARPSHOP_CPU_DEVICES=%ld", count)));
    if (call_option(call, "profile"))
        strings_add_all(environment, WORDS("WARPSHOP_CPU_PROFILE=1"));
    return NULL;
}

static Problem build(const char *source, const char *program, Outcome *outcome) {
    Contents contents;
    TRY(file_read_text(source, 16 * MIB, &contents));
    const char *compiler = path_join(kit_root(), "src/cpu/cpucc");
    const char *harness = path_join(kit_root(), "src/harness");
    source = source[0] == '-' ? path_join(".", source) : source;
    const char *const *arguments = WORDS(compiler, "-I", harness, "-o", program, source);
    return process_run((Process){.arguments = arguments}, outcome);
}

static Problem build_and_run(const Call *call, Outcome *outcome) {
    const char *source = call_operand(call, 0), *folder;
    Strings environment = {0}, arguments = {0};
    if (!text_ends(source, ".cu"))
        return text_format("%s is not a .cu file: type warpshop cpu FILE.cu", source);
    TRY(model_settings(call, &environment));
    TRY(folder_scratch(&folder));
    const char *program = text_format("%s/%s.model", folder, path_name(source));
    TRY(build(source, program, outcome));
    if (outcome->status != 0)
        return NULL;
    strings_add_all(&arguments, WORDS(program));
    strings_add_all(&arguments, call->operands.items + 1);
    TRY(process_run((Process){.arguments = arguments.items,
                              .environment = environment.items,
                              .keeps_input = true},
                    outcome));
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
    .operands = "FILE.cu [-- ARGS]",
    .summary = "build and run a CUDA C program on the CPU model, which checks every access",
    .audience = FOR_ANY_JOB,
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .options = {{"profile", NULL, "count memory sectors and bank conflicts for each source line"},
                {"devices", "N", "model N GPUs, from 1 to 4"}},
    .run = run,
};
