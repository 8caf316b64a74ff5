#include "fixture.h"
#include "port/port.h"
#include "script/gpus.h"
#include "site/site_options.h"

/* One of the kit's sites, or of those in data/port-sites. */
static const Site *any_site(const char *name) {
    const char *path = text_format("%s/tests/slurm/data/port-sites/%s.site", kit_root(), name);
    return site_named(file_exists(path) ? path : name);
}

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
        const Site *site = any_site(example->label);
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

static const char *const unlike_sites[] = {"brighton", "scratch",  "features",     "per-node",
                                           "per-task", "required", "required-task"};

static const char *moved(const char *text, const Site *from, const Site *to) {
    Script script = parse(text);
    Ported ported;
    EXPECT_FINE(port_script(&script, from, to, &ported));
    return ported.text;
}

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static const char *sorted_lines(const char *text) {
    Strings lines = text_lines(text);
    LIST_SORT(lines, compare_texts);
    return text_join(lines, "\n");
}

TEST(our_own_scripts_gain_all_that_a_site_asks_and_keep_their_gaps) {
    Strings scripts = own_scripts();
    for (size_t i = 1; i < COUNT_OF(unlike_sites); i++)
        LIST_EACH (text, scripts) {
            const Site *site = any_site(unlike_sites[i]);
            Script home = parse(*text), there = parse(moved(*text, any_site("brighton"), site));
            bool has_gaps = strstr(*text, "TODO: ask for one GPU"), has_gpu = script_gpus(&home);
            EXPECT(script_gpus(&there) == (!has_gaps && (has_gpu || site->gpu_required)));
            if (script_gpus(&there))
                EXPECT_TEXT(gpus_asked(there.directives).directive->option,
                            site_gpu_option(site).option);
            Directives options = site_options(site, has_gpu || has_gaps);
            LIST_EACH (option, options) {
                const char *given = script_value(&there, option->option);
                if (has_gaps && text_equal(option->option, "partition"))
                    EXPECT_TEXT(given, NULL);
                else
                    EXPECT_CONTAINS(given, option->value);
            }
            Findings findings = lint_script(&there, site, ".");
            if (findings.count)
                FAIL("at %s, %s:\n%s", site->name, findings.items[0].message, there.text);
        }
}

TEST(nothing_of_a_site_stays_after_a_move_or_a_change_of_its_file) {
    const Site *home = any_site("brighton"), *sites[COUNT_OF(unlike_sites)];
    for (size_t i = 0; i < COUNT_OF(sites); i++)
        sites[i] = any_site(unlike_sites[i]);
    for (const char *const *name = WORDS("01-first-job/gpu_test.job", "04-own-code/prepare.job",
                                         "04-own-code/array.job", "02-python/cupy.job");
         *name; name++) {
        const char *text = read_test_data(text_format("../exercises/%s", *name));
        for (size_t i = 0; i < COUNT_OF(sites) * COUNT_OF(sites); i++) {
            const Site *from = sites[i / COUNT_OF(sites)], *to = sites[i % COUNT_OF(sites)];
            const char *there = moved(text, home, from), *wanted = moved(text, home, to);
            Site newer = *to;
            newer.name = from->name;
            EXPECT_TEXT(sorted_lines(moved(there, from, to)), sorted_lines(wanted));
            EXPECT_TEXT(sorted_lines(moved(there, from, &newer)), sorted_lines(wanted));
            EXPECT_TEXT(moved(wanted, NULL, to), wanted);
        }
    }
}
