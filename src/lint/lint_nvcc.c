/* Lint rules for nvcc's targets: whether what it builds can run on the GPUs that the job gets. */
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "lint/lint_rules.h"
#include "site/toolkits.h"

/* The value of an option in either of its spellings, after = or as the next word; or NULL. */
static const char *option_value(const ShellCommand *command, size_t index, const char *spellings) {
    const char *word = command_word(command, index), *equals = strchrnul(word, '=');
    if (!among(text_slice(word, equals - word), spellings))
        return NULL;
    return *equals ? equals + 1 : command_word(command, index + 1);
}

static const char *last_value(const ShellCommand *command, const char *spellings) {
    for (size_t i = command->words.count; i-- > 0;)
        if (option_value(command, i, spellings))
            return option_value(command, i, spellings);
    return NULL;
}

const char *nvcc_output(const ShellCommand *command) {
    const char *output = last_value(command, "-o --output-file");
    return path_name(output ? output : "a.out");
}

static void add_targets(Strings *targets, const char *list) {
    strings_add_all(targets, text_split(list, "[],\"\\ ").items);
}

/* The sm_NN machine code and compute_NN PTX that it embeds, or other words such as "native". */
static Strings nvcc_targets(const ShellCommand *command) {
    Strings targets = {0};
    for (size_t i = 0; i < command->words.count; i++) {
        const char *pair = option_value(command, i, "-gencode --generate-code");
        if (pair)
            add_targets(&targets, strstr(pair, "code=") ? strstr(pair, "code=") + 5 : "unknown");
    }
    const char *arch = last_value(command, "-arch --gpu-architecture"),
               *code = last_value(command, "-code --gpu-code");
    if (code || arch)
        add_targets(&targets, code ? code : arch);
    /* Alone, -arch=sm_NN also embeds that architecture's PTX. */
    if (!code && arch && text_starts(arch, "sm_"))
        LIST_ADD(&targets, text_format("compute_%ld", strtol(arch + 3, NULL, 10)));
    return targets;
}

/* Machine code runs on later cards of its major version, and PTX on any later card. What is not
 * understood is taken to run. */
static bool runs_on(const char *target, const Flavour *flavour) {
    long card = strtol(flavour->architecture + 3, NULL, 10);
    bool is_ptx = text_starts(target, "compute_");
    if ((!is_ptx && !text_starts(target, "sm_")) || strchr(target, '$'))
        return true;
    char *suffix;
    long built = strtol(strchr(target, '_') + 1, &suffix, 10);
    if (*suffix == 'a')
        return built == card;
    return built <= card && ((is_ptx && !*suffix) || built / 10 == card / 10);
}

static bool has_hidden_options(const ShellCommand *command) {
    LIST_EACH (word, command->words)
        if (among(word->text,
                  "-ptx --ptx -cubin --cubin -E -M -dryrun --dryrun -optf --options-file") ||
            (word->expands && *word->text == '$' && !strchr(word->text, '/') &&
             !text_ends(word->text, ".cu") &&
             (word == command->words.items || !text_equal(word[-1].text, "-o"))))
            return true;
    return false;
}

/* Building for another machine is fine, and so is trying a program with || after it. */
static bool is_relied_on(const Script *script, const ShellCommand *build) {
    enum { FURTHEST = 200 };
    const char *output = nvcc_output(build);
    if (last_value(build, "-c -dc --compile -shared --shared -run --run"))
        return true;
    for (const ShellCommand *later = build + 1;
         later < script->commands.items + script->commands.count && later < build + FURTHEST;
         later++)
        if (text_equal(command_tool(later), output) && !command_may_fail(later))
            return true;
    return false;
}

static void check_cards(Lint *lint, const ShellCommand *command, Strings targets,
                        Flavours flavours) {
    LIST_EACH (flavour, flavours) {
        bool runs = !targets.count;
        LIST_EACH (target, targets)
            runs |= runs_on(*target, flavour);
        if (!runs && (!command->optional || command->condition) && !has_hidden_options(command) &&
            is_relied_on(&lint->script, command))
            lint_error(
                lint, command->span.line, "arch-mismatch",
                text_format(
                    "this builds for %.100s, which the %s (%s) cannot run: \"no kernel image is available\"",
                    text_join(targets, ", "), flavour->name, flavour->architecture),
                text_format("build with -arch=%s",
                            flavours.count == 1 ? flavour->architecture : "native"));
    }
}

static void check_toolkit(Lint *lint, const ShellCommand *command, Strings targets,
                          const Word *module) {
    int loaded = toolkit_version(module_cuda_version(module->text));
    LIST_EACH (target, targets) {
        long built = strchr(*target, '_') ? strtol(strchr(*target, '_') + 1, NULL, 10) : 0;
        int needed = toolkit_first_for(built);
        if (loaded && loaded < needed)
            lint_error(lint, command->span.line, "toolkit-too-old",
                       text_format("the nvcc of %.60s (line %ld) cannot build for %.20s",
                                   module->text, module->span.line, *target),
                       text_format("load CUDA %d.%d or later", needed / 100, needed % 100));
    }
}

static void check_real_arch(Lint *lint, const ShellCommand *command) {
    const char *arch = last_value(command, "-arch --gpu-architecture"),
               *code = last_value(command, "-code --gpu-code");
    if (arch && code && text_starts(arch, "sm_") && !command_is_guarded(command))
        lint_error(lint, command->span.line, "invalid-arch",
                   "nvcc refuses a real -arch together with -code",
                   text_format("write -arch=compute_%.20s", arch + 3));
}

void check_architectures(Lint *lint) {
    Components components = script_components(&lint->script);
    Flavours flavours =
        components.count == 1 ? lint_flavours(lint, components.items[0]) : (Flavours){0};
    const Word *toolkit = NULL;
    size_t toolkits = 0;
    LIST_EACH (command, lint->script.commands) {
        ModuleCommand module = command_module(command);
        LIST_EACH (name, module.names)
            if (module_cuda_version(name->text) && module.action <= MODULE_SWAP)
                toolkits++, toolkit = name->expands || lint->faulty[name->span.line] ||
                                              command_is_guarded(command)
                                          ? NULL
                                          : name;
        if (!text_equal(command_tool(command), "nvcc"))
            continue;
        Strings targets = nvcc_targets(command);
        check_real_arch(lint, command);
        if (toolkit && toolkits == 1 && !command_is_guarded(command))
            check_toolkit(lint, command, targets, toolkit);
        check_cards(lint, command, targets, flavours);
    }
}
