/* Lint rules for what a script loads: modules, and conda. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/pattern.h"
#include "lint/lint_rules.h"

/* "cuda" for CUDA/12.9.1 and cuda-12.9, "conda" for apps/anaconda3, and NULL for other software. */
static const char *module_kind(const char *module) {
    if (module_is_cuda(module))
        return "cuda";
    return pattern_find("(^|/)(ana|mini)conda[-0-9/]*($|[0-9/])", text_lower(module), NULL)
               ? "conda"
               : NULL;
}

/* The version is right, and the name nearly so. */
static bool is_mistyped(const char *name, const char *module) {
    const char *family = module_family(module), *typed = module_family(name);
    return module[strlen(family)] && text_equal(name + strlen(typed), module + strlen(family)) &&
           text_nearest(typed, (Strings){&family, 1});
}

/* The site's own module that `name` was meant to be. A version that the site file does not list
 * may well be there, so only another spelling of the name counts. */
static const char *module_meant(Strings known, const char *name) {
    const char *meant = NULL, *kind = module_kind(name);
    LIST_EACH (module, known) {
        if (text_equal(module_family(*module), module_family(name)))
            return NULL;
        if (!meant &&
            (is_mistyped(name, *module) || (kind && text_equal(module_kind(*module), kind))))
            meant = *module;
    }
    /* Sites often have Miniconda3 beside Anaconda3, under their own rule for capitals. */
    if (meant && !module_is_cuda(name) &&
        tolower((unsigned char)*name) != tolower((unsigned char)*meant) &&
        !isupper((unsigned char)*name) == !isupper((unsigned char)*meant))
        return NULL;
    return meant;
}

/* The modules that belong to the kit's other sites, and so to their guides. */
static Strings foreign_modules(Strings known) {
    Sites sites = {0};
    Strings foreign = {0};
    if (!site_list(&sites))
        LIST_EACH (site, sites) {
            Strings modules = site_modules(*site);
            LIST_EACH (module, modules)
                if (!strings_contain(known, *module) && !module_kind(*module))
                    LIST_ADD(&foreign, *module);
        }
    return foreign;
}

/* As in `module load CUDA 12.9.1`. A bare year is a module at some sites. */
static bool is_version(const char *word) {
    return strchr(word, '.') && !word[strspn(word, "0123456789.")];
}

void check_module_names(Lint *lint) {
    if (!lint->site || !lint->site->has_slurm)
        return;
    Strings known = site_modules(lint->site), foreign = foreign_modules(known);
    bool others_loaded = false;
    LIST_EACH (command, lint->script.commands) {
        ModuleCommand module = command_module(command);
        others_loaded |= module.action == MODULE_USE;
        if (module.action != MODULE_LOAD || command_is_guarded(command) || others_loaded)
            continue;
        LIST_EACH (name, module.names) {
            const char *meant = name > module.names.items && is_version(name->text)
                                    ? text_format("%.60s/%.60s", name[-1].text, name->text)
                                    : module_meant(known, name->text);
            if (!name->expands && *name->text != '-' &&
                (meant || strings_contain(foreign, name->text)))
                lint_error(lint, name->span.line, "module-not-found",
                           text_format("the site %s has no module %.60s%s", lint->site->name,
                                       name->text, meant ? "" : ": it is another cluster's"),
                           meant ? text_format("write: module load %s", meant) : "delete it");
        }
    }
}

const char *module_cuda_version(const char *module) {
    const char *suffix = strcasestr(module, "-cuda-");
    if (suffix && isdigit((unsigned char)suffix[6]))
        return text_slice(suffix + 6, strspn(suffix + 6, "0123456789."));
    const char *version = module + strlen(module_family(module));
    return module_is_cuda(module) && *version
               ? text_slice(version + 1, strspn(version + 1, "0123456789."))
               : NULL;
}

static bool same_version(const char *a, const char *b) {
    return text_equal(a, b) || text_starts(a, text_format("%s.", b)) ||
           text_starts(b, text_format("%s.", a));
}

/* A second CUDA is deliberate if the first was unloaded, or was put to use in between. */
void check_cuda_modules(Lint *lint) {
    const Word *loaded = NULL;
    LIST_EACH (command, lint->script.commands) {
        ModuleCommand module = command_module(command);
        if ((module.action >= MODULE_UNLOAD && module.action <= MODULE_RESTORE) ||
            among(command_tool(command), "nvcc make cmake") || command_own_code(command))
            loaded = NULL;
        if (module.action != MODULE_LOAD || command_is_guarded(command))
            continue;
        LIST_EACH (name, module.names) {
            const char *version = name->expands ? NULL : module_cuda_version(name->text);
            if (*name->text == '-')
                loaded = NULL;
            else if (version && loaded && !same_version(version, module_cuda_version(loaded->text)))
                lint_warning(lint, name->span.line, "conflicting-cuda-modules",
                             text_format("%.60s replaces or clashes with %.60s, from line %ld",
                                         name->text, loaded->text, loaded->span.line),
                             text_format("load one version of CUDA: %.60s",
                                         lint->site && lint->site->cuda_module
                                             ? lint->site->cuda_module
                                             : loaded->text));
            else if (version)
                loaded = name;
        }
    }
}

static bool may_bring_nvcc(const ShellCommand *command) {
    ModuleCommand module = command_module(command);
    LIST_EACH (name, module.names)
        for (const char *const *part =
                 WORDS("cud", "nvhpc", "nvidia", "nccl", "gpu", "default", "$");
             *part; part++)
            if (module.action != MODULE_UNLOAD && module.action <= MODULE_SWAP &&
                strcasestr(name->text, *part))
                return true;
    Words settings = command_settings(command);
    LIST_EACH (setting, settings)
        if (setting_names(setting, "PATH"))
            return true;
    return (module.action == MODULE_RESTORE &&
            (module.names.count || !text_equal(command_word(command, 1), "reset"))) ||
           command_sources_unknown(command) ||
           among(command_name(command), "spack conda mamba micromamba uenv");
}

void check_nvcc_is_loaded(Lint *lint) {
    if (lint->site && !lint->site->cuda_module)
        return;
    const char *own = lint->site ? lint->site->cuda_module : NULL;
    bool loaded = false, ever = false, purged = false;
    const Word *cuda = NULL, *undone = NULL;
    bool otherwise = false; /* nvcc may have come from something other than a module */
    LIST_EACH (command, lint->script.commands)
        ever |= may_bring_nvcc(command);
    LIST_EACH (command, lint->script.commands) {
        ModuleCommand module = command_module(command);
        if (module.action == MODULE_PURGE && !command->depth)
            loaded = false, purged = true, undone = otherwise ? NULL : cuda;
        loaded |= may_bring_nvcc(command);
        LIST_EACH (name, module.names) {
            loaded |= module.action == MODULE_LOAD && text_equal(name->text, own);
            if (module.action == MODULE_LOAD && module_is_cuda(name->text))
                cuda = name;
            if (module.action == MODULE_UNLOAD && module_is_cuda(name->text) && !command->depth &&
                !otherwise)
                loaded = false;
        }
        otherwise |= !module.action && may_bring_nvcc(command);
        if (loaded || !text_equal(command_word(command, command_program(command)), "nvcc") ||
            (command->in_function && ever) ||
            (command_may_fail(command) && among(command_word(command, 1), "--version -V")))
            continue;
        if (undone)
            lint_error(lint, command->span.line, "nvcc-without-module",
                       text_format(
                           "'module purge' has unloaded %.60s, from line %ld, so nvcc is not found",
                           undone->text, undone->span.line),
                       text_format("move the purge above line %ld", undone->span.line));
        lint_warning(
            lint, command->span.line, "nvcc-without-module",
            purged
                ? "no CUDA module is loaded after 'module purge', so nvcc may not be found"
                : "no CUDA module is loaded, so nvcc is found only if the shell that submits the job has it",
            own ? text_format("before this line, add: module load %s", own)
                : "load a CUDA module before this line ('module avail cuda' lists them)");
        return;
    }
}

static bool is_login_shell(const Script *script) {
    Strings words = text_split(script_text(script, script->lines.items[0]), " \t");
    LIST_EACH (word, words)
        if (text_equal(*word, "--login") ||
            (**word == '-' && (*word)[1] != '-' && strpbrk(*word, "li")))
            return true;
    return false;
}

void check_conda(Lint *lint) {
    if (is_login_shell(&lint->script) ||
        (lint->site && strstr(text_join(lint->site->python_setup, "\n"), "conda activate")))
        return;
    bool ever = false, ready = false;
    LIST_EACH (command, lint->script.commands)
        ever |= command_sources_unknown(command);
    LIST_EACH (command, lint->script.commands) {
        const char *name = command_name(command);
        ready |= command_sources_unknown(command);
        if (ready || (command->in_function && ever) || !among(name, "conda mamba micromamba") ||
            !text_equal(command_word(command, 1), "activate"))
            continue;
        lint_warning(
            lint, command->span.line, "conda-not-initialised",
            text_format(
                "'%s activate' is a shell function, and a batch job's shell does not have it",
                name),
            text_equal(name, "conda")
                ? "before this line, add: source \"$(conda info --base)/etc/profile.d/conda.sh\""
                : text_format("before this line, add: eval \"$(%s shell hook --shell bash)\"",
                              name));
        return;
    }
}
