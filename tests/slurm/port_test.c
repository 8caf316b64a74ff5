#include "fixture.h"
#include "port/port.h"

static Ported port(const char *text, const Site *to) {
    Script script = parse(text);
    Ported ported;
    EXPECT_FINE(port_script(&script, NULL, to, &ported));
    return ported;
}

/* The lines of an example that start with a blank or with `side`, without that first character. */
static const char *side_of(const char *example, char side) {
    const char *text = "";
    Strings lines = text_lines(example);
    LIST_EACH (line, lines)
        if (!**line || **line == ' ' || **line == side)
            text = text_format("%s%s\n", text, *line + (**line != '\0'));
    return text;
}

TEST(each_example_changes_just_as_it_shows_with_either_line_end) {
    Examples examples = {0};
    add_examples(&examples, "slurm/data/ported.txt");
    LIST_EACH (example, examples) {
        const Site *site = site_named(example->label);
        const char *before = side_of(example->text, '-'), *after = side_of(example->text, '+');
        Ported ported = port(before, site);
        EXPECT_TEXT(ported.text, after);
        EXPECT_TEXT(port(after, site).text, after);
        EXPECT_TEXT(port(text_replace(before, "\n", "\r\n"), site).text,
                    text_replace(after, "\n", "\r\n"));
        Strings notes = text_lines(side_of(example->text, '!'));
        LIST_EACH (note, notes)
            if (text_starts(*note, "note: "))
                EXPECT_CONTAINS(text_join(ported.notes, "\n"), *note + strlen("note: "));
    }
}

static Strings own_scripts(void) {
    Strings scripts = {0};
    for (const char *const *pattern =
             WORDS("exercises/*/brighton.sbatch", "exercises/*/*.job", "jobs/templates/*.job");
         *pattern; pattern++) {
        Strings paths = folder_glob(kit_root(), *pattern);
        LIST_EACH (path, paths)
            LIST_ADD(&scripts, read_test_data(text_format("..%s", *path + strlen(kit_root()))));
    }
    EXPECT(scripts.count > 16);
    return scripts;
}

TEST(our_own_scripts_lint_clean_at_each_cluster_and_come_back_unchanged) {
    Strings scripts = own_scripts();
    for (const char *const *name = WORDS("gpu", "csd3", "sandbox"); *name; name++) {
        const Site *site = site_named(*name), *home = site_named("brighton");
        LIST_EACH (text, scripts) {
            Script there = parse(text_replace(port(*text, site).text, "PROJECT-", "COURSE-"));
            Findings findings = lint_script(&there, site, ".");
            if (findings.count)
                FAIL("at %s, %s:\n%s", *name, findings.items[0].message, there.text);
            Ported back;
            EXPECT_FINE(port_script(&there, site, home, &back));
            if (site->cuda_module) /* Else its preamble gave CUDA, and so must the way back. */
                EXPECT_TEXT(back.text, *text);
        }
    }
}

TEST(a_newer_file_of_the_same_site_changes_only_what_it_changed) {
    const Site *newer;
    const char *file = text_replace(read_test_data("../jobs/sites/brighton.site"),
                                    "reservation =", "reservation = tuesday");
    EXPECT_FINE(site_read(test_file("newer", file), &newer));
    Script script = parse("#!/bin/bash\n#SBATCH -p long --gres=gpu:A40:1\nml CUDA/11.8.0\n");
    Ported ported;
    EXPECT_FINE(port_script(&script, site_named("brighton"), newer, &ported));
    EXPECT_TEXT(ported.text, "#!/bin/bash\n#SBATCH -p long --gres=gpu:A40:1\n"
                             "#SBATCH --reservation=tuesday\nml CUDA/11.8.0\n");
}
