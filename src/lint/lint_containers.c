/* Lint rules for Apptainer and Singularity. */
#include <string.h>

#include "base/pattern.h"
#include "lint/lint_rules.h"
#include "script/gpus.h"

static const char VALUED[] =
    "-B --bind --mount --env --env-file -H --home --pwd --cwd -W --workdir "
    "-o --overlay -S --scratch --app --hostname --network --security";

/* The index of the image's name in a command that runs a container, or 0. */
static size_t image_index(const ShellCommand *command) {
    size_t at = command_program(command) + 1;
    if (!among(command_tool(command), "apptainer singularity"))
        return 0;
    while (*command_word(command, at) == '-')
        at++;
    if (!among(command_word(command, at++), "exec run"))
        return 0;
    while (*command_word(command, at) == '-')
        at += 1 + among(command_word(command, at), VALUED);
    return at < command->words.count ? at : 0;
}

static void check_order(Lint *lint, const ShellCommand *command, size_t image) {
    const char *next = command_word(command, image + 1);
    bool is_gpu = among(next, "--nv --nvccli --rocm");
    /* After `run`, any other option is for the image's own program. */
    if (is_gpu || (*next == '-' && strstr(command_line(command), " exec ")))
        lint_error(lint, command->words.items[image + 1].span.line,
                   is_gpu ? "container-without-gpu" : "stray-text",
                   text_format("after the image, %.40s is taken for the command to run", next),
                   text_format("move it before %.100s", command_word(command, image)));
}

/* A variable before the image may hold options, and then the image is a later word. */
static bool may_have_options_in_variable(const ShellCommand *command, size_t image) {
    const char *next = command_word(command, image + 1);
    return command->words.items[image].expands &&
           !text_ends(command_word(command, image), ".sif") &&
           (*next == '-' || *next == '$' || pattern_find("\\.(sif|simg|img)$|://", next, NULL));
}

/* Then the container may be for another step, which needs none. */
static bool uses_gpu_outside(const Script *script) {
    LIST_EACH (command, script->commands)
        if (command_own_code(command) && !image_index(command))
            return true;
    return false;
}

void check_containers(Lint *lint) {
    const Script *script = &lint->script;
    const ShellCommand *first = NULL;
    LIST_EACH (command, script->commands) {
        size_t image = image_index(command);
        if (!image || may_have_options_in_variable(command, image))
            continue;
        check_order(lint, command, image);
        first = first ? first : command;
    }
    /* A module such as singularity-bindings may pass the GPU in. */
    if (first && script_gpus(script) && !uses_gpu_outside(script) &&
        !pattern_find(
            "^[^#]*(--nv|--rocm|(APPTAINER|SINGULARITY)_(NV|ROCM)|(apptainer|singularity)-[[:alpha:]])",
            script->text, NULL))
        lint_warning(lint, first->span.line, "container-without-gpu",
                     "the job has a GPU, but on most clusters a container sees it only with --nv",
                     "write --nv before the image's name");
}
