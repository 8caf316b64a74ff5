/* warpshop cpu: builds and runs a CUDA C program on the CPU model. */
#include <string.h>

#include "base/files.h"
#include "base/pattern.h"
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

static bool is_source(const char *word) {
    return pattern_find("\\.(cu|c|cpp|cc|cxx)$", word, NULL);
}

/* The operands start with the sources. The rest are the program's, with or without a `--`. */
static Problem find_sources(const Call *call, Strings *sources) {
    LIST_EACH (word, call->operands) {
        bool may_be_argument = sources->count > 0;
        if (may_be_argument && sources->count + call->after_dashes >= call->operands.count)
            break;
        if (pattern_find("\\.(h|cuh|hpp)$", *word, NULL))
            return text_format("%s is a header: name only the files that include it", *word);
        if (may_be_argument && !is_source(*word))
            break;
        if (!is_source(*word))
            return text_format("%s is not a .cu, .cpp or .c file: type warpshop cpu FILE.cu",
                               *word);
        Contents contents;
        TRY(file_read_text(*word, 16 * MIB, &contents));
        LIST_ADD(sources, **word == '-' ? path_join(".", *word) : *word);
    }
    return NULL;
}

static Problem build(const Call *call, Strings sources, const char *program, Outcome *outcome) {
    Strings words = {0};
    LIST_ADD(&words, path_join(kit_root(), "src/cpu/cpucc"));
    LIST_EACH (word, call->letters)
        LIST_ADD(&words, *word);
    strings_add_all(&words, WORDS("-I", path_join(kit_root(), "src/harness"), "-o", program));
    strings_add_all(&words, sources.items);
    return process_run((Process){.arguments = words.items}, outcome);
}

static Problem build_and_run(const Call *call, Outcome *outcome) {
    const char *folder;
    Strings sources = {0}, environment = {0}, arguments = {0};
    TRY(find_sources(call, &sources));
    TRY(model_settings(call, &environment));
    TRY(folder_scratch(&folder));
    const char *program = text_format("%s/%s.model", folder, path_name(call_operand(call, 0)));
    TRY(build(call, sources, program, outcome));
    if (outcome->status != 0)
        return NULL;
    strings_add_all(&arguments, WORDS(program));
    strings_add_all(&arguments, call->operands.items + sources.count);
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
    .operands = "FILE... [-- ARGS]",
    .summary = "build and run a CUDA C program on the CPU model, which checks every access",
    .audience = FOR_ANY_JOB,
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .options = {{"profile", NULL, "count memory sectors and bank conflicts for each source line"},
                {"devices", "N", "model N GPUs, from 1 to 4"},
                {"I", "DIR", "look for headers there too"},
                {"D", "NAME[=VALUE]", "define a macro"}},
    .run = run,
};
