#include "cli/program.h"

#include "base/files.h"
#include "base/pattern.h"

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

bool program_is_source(const char *word) {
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
        if (may_be_argument && !program_is_source(*word))
            break;
        if (!program_is_source(*word))
            return text_format("%s is not a .cu, .cpp or .c file: type warpshop %s FILE.cu", *word,
                               call->command->name);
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

Problem program_build(const Call *call, Outcome *built, Process *process) {
    const char *folder;
    Strings sources = {0}, environment = {0}, arguments = {0};
    TRY(find_sources(call, &sources));
    TRY(model_settings(call, &environment));
    TRY(folder_scratch(&folder));
    const char *program = text_format("%s/%s.model", folder, path_name(call_operand(call, 0)));
    strings_add_all(&arguments, WORDS(program));
    strings_add_all(&arguments, call->operands.items + sources.count);
    *process = (Process){
        .arguments = arguments.items, .environment = environment.items, .keeps_input = true};
    return build(call, sources, program, built);
}
