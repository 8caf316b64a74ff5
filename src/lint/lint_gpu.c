/* Lint rules for whether a script's commands get the GPU that they need. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/pattern.h"
#include "lint/lint_rules.h"
#include "script/gpus.h"
#include "site/site_options.h"

typedef enum { NO_SIGN, PERHAPS, SURELY } Evidence;

enum { MOST_PROGRAMS = 100 };

/* Python that fails without a GPU, unlike torch.cuda.is_available(). */
static const char USES_GPU[] =
    "import cupy|\\.cuda\\(|cuda\\.(get_device|current_device)|=[\"']cuda";

/* Python that takes a GPU if there is one, unlike `if not` or `assert` before the same call. */
static const char FALLS_BACK[] = "^[^#]*(if|and|=) *(torch\\.)?cuda\\.is_available";

/* What the source of one of the user's programs says, where it is at hand and says anything. */
static Evidence read_source(const Lint *lint, const char *code, Evidence otherwise) {
    const char *name = text_ends(code, ".py") ? code : text_format("%s.cu", path_name(code));
    for (const char *const *folder = WORDS(lint->folder, path_folder(lint->script.path)); *folder;
         folder++) {
        Contents source;
        if (file_read(path_join(*folder, name), MIB, &source))
            continue;
        if (name == code && pattern_find(FALLS_BACK, source.text, NULL))
            return PERHAPS;
        if (name != code ||
            pattern_find(
                "^[^#]*(import cupy|from cupy|pycuda|numba.*cuda|torch\\.cuda|\\.cuda\\(|[\"']cuda)",
                source.text, NULL))
            return SURELY;
    }
    return otherwise;
}

/* What its arguments say, whatever the program is. */
static Evidence read_arguments(const ShellCommand *command) {
    const char *tool = command_tool(command);
    bool python = text_starts(tool, "python"), own = python || command_own_code(command);
    Evidence evidence = NO_SIGN;
    for (size_t i = 1; i < command->words.count; i++) {
        const char *word = command_word(command, i), *next = command_word(command, i + 1);
        const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : next;
        bool step = text_equal(command_name(command), "srun") && i < command_program(command) &&
                    (text_starts(word, "--gpus") ||
                     (text_starts(word, "--gres") && text_starts(value, "gpu"))) &&
                    !text_ends(value, "0");
        if (step || (text_equal(tool, "nvcc") && among(word, "-run --run")) ||
            (own && text_starts(word, "--device") &&
             (text_starts(value, "cuda") || text_equal(value, "gpu"))) ||
            (python && text_equal(word, "-c") && pattern_find(USES_GPU, next, NULL)))
            return SURELY;
        if (own && (among(word, "--cuda --gpu --use-gpu --use_gpu --use-cuda --use_cuda") ||
                    (text_starts(word, "--gpus") && *value > '0' && *value <= '9')))
            evidence = PERHAPS;
        if (among(tool, "apptainer singularity") && text_equal(word, "--nv") &&
            !strstr(command_line(command), "nvcc"))
            evidence = PERHAPS;
    }
    return evidence;
}

static bool is_told_to_do_without(const ShellCommand *command) {
    LIST_EACH (word, command->words)
        if (among(word->text, "--version --help --device=cpu --cpu --no-cuda --no_cuda") ||
            (text_equal(word->text, "--device") && text_equal(word[1].text, "cpu")) ||
            (text_equal(command_name(command), "ncu") && among(word->text, "-i --import")))
            return true;
    return false;
}

static Evidence read_name(const char *name, bool has_cuda) {
    if (pattern_find("(^|[^a-z])(cpu|plot)", name, NULL))
        return NO_SIGN;
    bool named_for_it = strstr(name, "gpu") || strstr(name, "cuda");
    return named_for_it && has_cuda ? SURELY : named_for_it || has_cuda ? PERHAPS : NO_SIGN;
}

static Evidence needs_gpu(const Lint *lint, const ShellCommand *command, Strings built,
                          bool has_cuda) {
    if (is_told_to_do_without(command))
        return NO_SIGN;
    if (among(command_name(command), "compute-sanitizer cuda-memcheck ncu nvprof") ||
        among(command_tool(command), "nvidia-smi deviceQuery"))
        return command_is_guarded(command) ? NO_SIGN : SURELY;
    if (strings_contain(built, command_tool(command)))
        return SURELY;
    if (read_arguments(command))
        return read_arguments(command);
    const Word *code = command_own_code(command);
    if (!code || text_ends(code->text, ".sh"))
        return NO_SIGN;
    return read_source(lint, code->text, read_name(text_lower(path_name(code->text)), has_cuda));
}

const char *lint_ask_for_gpu(const Lint *lint) {
    const Site *site = lint->site;
    const Directive *emptied = script_directive(&lint->script, "gres");
    if (emptied && emptied->origin)
        return text_format("unset %s", emptied->origin);
    Strings options = {0};
    LIST_ADD(&options, site_gpu_request(site, "1"));
    Directives needed = site ? site_gpu_job(site) : (Directives){0};
    LIST_EACH (option, needed) {
        const char *has = script_value(&lint->script, option->option);
        bool on_cpus = text_equal(option->option, "partition") && has &&
                       text_equal(has, site->cpu_partition) && !text_equal(has, option->value);
        if (on_cpus || (!has && among(option->option, "partition constraint ntasks")))
            LIST_ADD(&options, option_typed(option));
    }
    return text_format("add this below the other directives: #SBATCH %s", text_join(options, " "));
}

static void report_no_gpu(Lint *lint, const ShellCommand *command, Evidence evidence) {
    (evidence == SURELY ? lint_error : lint_warning)(
        lint, command->span.line, "no-gpu-request",
        text_format("this %s a GPU, but the job asks for none, and a partition alone gives none",
                    evidence == SURELY ? "needs" : "seems to need"),
        lint_ask_for_gpu(lint));
}

static bool chooses_cpu_model(const ShellCommand *command) {
    return pattern_find("(^| )BACKEND=cpu( |$)", command_line(command), NULL);
}

/* sbatch also reads the directives of PBS and LSF, and some clusters give GPUs by constraint. */
static bool may_have_gpus(const Lint *lint) {
    const Script *script = &lint->script;
    const char *constraint = script_value(script, "constraint");
    return lint->unreadable || script_gpus(script) || script_shares_gpu(script) ||
           script_directive(script, "exclusive") ||
           (lint->site ? !lint->site->has_slurm : constraint && strstr(constraint, "gpu")) ||
           pattern_find("^#(PBS|BSUB) .*gpu", text_slice(script->text, script->header_end), NULL);
}

/* A script with no directives gets its options when it is submitted, and a branch may be the one
 * that is taken only where there is a GPU. */
static bool may_be_meant(const Script *script, const ShellCommand *command) {
    return !script->directives.count || command_is_guarded(command);
}

void check_gpu_request(Lint *lint) {
    const Script *script = &lint->script;
    if (may_have_gpus(lint))
        return;
    Strings built = {0};
    bool has_cuda = false;
    const ShellCommand *likeliest = NULL;
    Evidence best = NO_SIGN;
    size_t programs = 0;
    LIST_EACH (command, script->commands) {
        if (chooses_cpu_model(command))
            return;
        ModuleCommand module = command_module(command);
        LIST_EACH (name, module.names)
            has_cuda |= module.action == MODULE_LOAD &&
                        (module_is_cuda(name->text) || module_cuda_version(name->text));
        if (text_equal(command_tool(command), "nvcc") && built.count < MOST_PROGRAMS)
            LIST_ADD(&built, nvcc_output(command));
        programs += command_own_code(command) != NULL;
        /* Outside a job, srun makes its own request. */
        bool asks_itself = !script->directives.count && text_equal(command_name(command), "srun");
        Evidence evidence = programs > MOST_PROGRAMS || asks_itself
                                ? NO_SIGN
                                : needs_gpu(lint, command, built, has_cuda);
        if (evidence == SURELY && may_be_meant(script, command))
            evidence = PERHAPS;
        if (evidence > best)
            best = evidence, likeliest = command;
    }
    if (likeliest)
        report_no_gpu(lint, likeliest, best);
    else if (lint->site && lint->site->gpu_required && script->directives.count &&
             !strstr(script->text, "TODO"))
        lint_warning(lint, script->directives.items[0].span.line, "no-gpu-request",
                     text_format("%s starts no job that asks for no GPU", lint->site->name),
                     lint_ask_for_gpu(lint));
}

/* Whether it names each of a node's several GPUs once. */
static bool is_reordering(const char *list, long gpus) {
    Strings numbers = text_split(list, ",");
    for (long gpu = 0; gpu < gpus && (long)numbers.count == gpus; gpu++)
        if (!strings_contain(numbers, text_format("%ld", gpu)))
            return false;
    return gpus > 1 && (long)numbers.count == gpus;
}

/* Sharing out the job's own GPUs among its commands is sound, and so is hiding them from one. */
static bool is_sound_choice(const ShellCommand *command, const Word *setting, long gpus) {
    const char *value = strchr(setting->text, '=');
    if (!value)
        return true;
    if (setting->expands)
        return !strstr(value, "SLURM_ARRAY_TASK_ID");
    bool hides = among(value, "= =-1");
    bool for_one_command = command->words.count &&
                           !among(command_name(command), "export declare typeset readonly local");
    if (hides)
        return for_one_command || !gpus;
    return (for_one_command || command->depth) && gpus > 1 && isdigit((unsigned char)value[1]) &&
           strtol(value + 1, NULL, 10) < gpus;
}

void check_visible_devices(Lint *lint) {
    if (lint->site && !lint->site->has_slurm)
        return;
    long gpus = script_gpus(&lint->script), in_node = gpus_asked(lint->script.directives).per_node;
    LIST_EACH (command, lint->script.commands) {
        bool overrides = false, unsets = text_equal(command_name(command), "unset");
        Words settings = unsets ? command->words : command_settings(command);
        LIST_EACH (setting, settings)
            overrides |= setting_names(setting, "CUDA_VISIBLE_DEVICES") &&
                         (unsets || !(is_sound_choice(command, setting, gpus) ||
                                      is_reordering(strchr(setting->text, '=') + 1, in_node)));
        if (overrides && !text_equal(command->before, "||"))
            lint_warning(
                lint, command->span.line, "sets-cuda-visible-devices",
                "Slurm sets CUDA_VISIBLE_DEVICES to this job's GPUs; changing it hides them, or takes another job's",
                "leave the variable alone; your first GPU is always device 0 to CUDA");
    }
}
