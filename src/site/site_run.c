#include "site/site_run.h"

#include <string.h>

#include "base/report.h"
#include "script/purge.h"

/* The site's lines are shell code by design. The command itself stays a list of arguments. */
static const char *loading_script(const Site *site, Software software, const char *module) {
    Strings lines = {0};
    LIST_ADD(&lines, "set -e");
    strings_add_all(&lines, site->module_setup.items);
    if (module)
        LIST_ADD(&lines, text_format("module load %s", module));
    if (software == WITH_PYTHON)
        strings_add_all(&lines, site->python_setup.items);
    LIST_ADD(&lines, "exec \"$@\"");
    const char *text = text_join(lines, "\n");
    Script script;
    script_parse(site->path, text, strlen(text), &script);
    purges_forgive(&script);
    return script.text;
}

Problem site_run(const Site *site, Software software, Process process, Outcome *outcome) {
    const char *module = site_value(site, software == WITH_CUDA ? "cuda_module" : "python_module");
    bool has_modules = module || (site && site->module_setup.count);
    if (!site || (!has_modules && !(software == WITH_PYTHON && site->python_setup.count)))
        return process_run(process, outcome);
    if (process.announce) {
        if (module)
            say("$ module load %s", module);
        say("$ %s", process_command_line(process.arguments));
    }
    /* As in the site's job scripts, only a login shell is sure to have `module`. */
    Strings words = {0};
    strings_add_all(&words, WORDS("bash", has_modules ? "-lc" : "-c",
                                  loading_script(site, software, module), "bash"));
    strings_add_all(&words, process.arguments);
    process.arguments = words.items;
    process.announce = false;
    return process_run(process, outcome);
}
