/* A purge that fails, as under Tcl Modules with a sticky module, must end no job. */
#include <stdlib.h>
#include <string.h>

#include "../lib/test.h"
#include "base/files.h"
#include "base/pattern.h"
#include "port/port.h"
#include "site/site_run.h"

static const Site *site_with(const char *setup) {
    const Site *site = NULL;
    const char *text = text_format(
        "format = 1\ngpu_request = --gres=gpu:1\nmodule_setup = %s\ncuda_module = kit/12\n", setup);
    EXPECT_FINE(site_parse("ours.site", text, strlen(text), &site));
    return site;
}

/* A login shell's `module` then fails at a purge, and says what it loads. */
static void stick_a_module(void) {
    test_file(".bash_profile", "unset BASH_ENV\nml() { module \"$@\"; }\n"
                               "module() { [[ $* != *purge* ]] && echo \"$*\"; }\n");
    setenv("HOME", path_real("."), 1);
}

static const char *const *const SETUPS =
    WORDS("module purge", "module purge || true", "module -q purge 2>/dev/null # quietly",
          "ml purge; ml base", "module purge && module load base");

TEST(the_sites_lines_go_on_past_it_on_the_login_node) {
    stick_a_module();
    for (const char *const *setup = SETUPS; *setup; setup++) {
        Outcome ran;
        EXPECT_FINE(site_run(site_with(*setup), WITH_CUDA,
                             (Process){.arguments = WORDS("true"), .mode = OUTPUT_MERGED}, &ran));
        EXPECT(ran.status == 0);
        EXPECT_CONTAINS(ran.output, strstr(*setup, "base") ? "base\nload kit/12" : "load kit/12");
    }
}

TEST(a_ported_script_goes_on_past_it) {
    stick_a_module();
    const Site *home;
    EXPECT_FINE(site_find("brighton", &home));
    for (const char *const *setup = SETUPS; *setup; setup++)
        for (const char *const *line = WORDS("module purge", "module purge || true"); *line;
             line++) {
            const char *text = text_format("#!/bin/bash -l\n#SBATCH --gres=gpu:RTX:1\nset -eu\n%s\n"
                                           "module load CUDA/12.9.1\n./job || echo reached\n",
                                           *line);
            Script script;
            Ported ported;
            Outcome ran;
            script_parse("job", text, strlen(text), &script);
            EXPECT_FINE(port_script(&script, home, site_with(*setup), &ported));
            EXPECT_FINE(process_run(
                (Process){.arguments = WORDS("bash", "-lc", ported.text), .mode = OUTPUT_COLLECTED},
                &ran));
            EXPECT_CONTAINS(ran.output, "load kit/12\nreached");
            EXPECT(!strstr(ported.text, "true || true"));
        }
}

TEST(no_script_of_the_kit_has_a_bare_one) {
    Strings paths = {0};
    for (const char *const *glob =
             WORDS("*/*/*.job", "*/*/*.sbatch", "*/*/*/*.job", "*/*/*/*/job.sbatch");
         *glob; glob++)
        strings_add_all(&paths, folder_glob(kit_root(), *glob).items);
    EXPECT(paths.count > 40);
    LIST_EACH (path, paths) {
        Contents script;
        EXPECT_FINE(file_read(*path, MIB, &script));
        if (!text_starts(*path, path_join(kit_root(), "tests/")))
            EXPECT_TEXT(pattern_find("^module purge$", script.text, NULL) ? *path : "", "");
    }
}
