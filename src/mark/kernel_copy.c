#include "mark/kernel_copy.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/pattern.h"
#include "mark/sources.h"
#include "site/site_run.h"

enum { LARGEST_SOURCE = 4 * MIB, LARGEST_PART = 64 * MIB, LISTING_SECONDS = 120 };

const char *kernel_source_name(const KernelCheck *check) {
    return text_format("%s.cu", check->name);
}

const char *kernel_nvcc(void) {
    const char *chosen = getenv("NVCC");
    return chosen && *chosen ? chosen : "nvcc";
}

static void add_part(KernelCopy *copy, const char *name, Contents contents) {
    LIST_ADD(&copy->parts, (KernelPart){name, contents});
    copy->sources = text_format("%s%s\n", copy->sources, sources_line_for(name, contents));
}

static bool has_part(const KernelCopy *copy, const char *name) {
    LIST_EACH (part, copy->parts)
        if (text_equal(part->name, name))
            return true;
    return false;
}

/* A compiler that cannot list them cannot compile the file either, and says why when it tries. */
static Strings included_files(const KernelCheck *check, const KernelCopy *copy, const Site *site,
                              const char *const *compiler) {
    if (!pattern_find("include[ \t]*[^< \t]", copy->parts.items->contents.text, NULL))
        return (Strings){0};
    Strings words = {0};
    LIST_ADD(&words, path_join(kit_root(), "src/compile/parts"));
    strings_add_all(&words, compiler);
    strings_add_all(&words, WORDS("-I", path_join(kit_root(), "src/harness"),
                                  path_join(".", path_name(check->file))));
    Outcome outcome;
    Process process = {.arguments = words.items,
                       .folder = path_folder(check->file),
                       .mode = OUTPUT_COLLECTED,
                       .time_limit = LISTING_SECONDS};
    Problem problem = check->jail
                          ? jail_run(jail_showing(*check->jail, check->own), process, &outcome)
                          : site_run(site, WITH_CUDA, process, &outcome);
    return problem ? (Strings){0} : text_lines(outcome.output);
}

static Problem add_included(const KernelCheck *check, KernelCopy *copy, const char *name) {
    while (text_starts(name, "./"))
        name += 2;
    const char *path = *name == '/' ? name : path_join(path_folder(check->file), name);
    if (!file_exists(path) || text_equal(path_real(path), path_real(check->file)))
        return NULL;
    if (check->own && !path_within(path_real(path), check->own))
        return NULL;
    if (text_equal(name, kernel_source_name(check)))
        return text_format("%s is checked under the name %s, so it cannot include a file of that "
                           "name: rename that one",
                           check->file, name);
    if (has_part(copy, name))
        return NULL;
    Contents contents;
    TRY(file_read(path, LARGEST_PART, &contents));
    add_part(copy, name, contents);
    return NULL;
}

Problem kernel_copy_read(const KernelCheck *check, KernelCopy *copy) {
    Contents source;
    TRY(file_read_text(check->file, LARGEST_SOURCE, &source));
    *copy = (KernelCopy){.sources = ""};
    add_part(copy, kernel_source_name(check), source);
    const char *kit = path_join(kit_root(), "");
    Strings names =
        included_files(check, copy, NULL, WORDS(path_join(kit, "src/cpu/cpucc"), "-MG"));
    LIST_EACH (name, names)
        if (!text_starts(*name, kit) && !pattern_find("^/.*/include[^/]*/", *name, NULL))
            TRY(add_included(check, copy, *name));
    return NULL;
}

Problem kernel_copy_add_for_nvcc(const KernelCheck *check, const Site *site, KernelCopy *copy) {
    Strings names =
        included_files(check, copy, site, WORDS(kernel_nvcc(), "-arch=all-major", "-x", "cu"));
    LIST_EACH (name, names)
        if (**name != '/')
            TRY(add_included(check, copy, *name));
    return NULL;
}

/* Deep enough that no "../" in a part's name leads out of the root. */
static const char *folder_for(const KernelCopy *copy, const char *root) {
    size_t depth = 0;
    LIST_EACH (part, copy->parts) {
        size_t climbs = 0;
        for (const char *rest = part->name; (rest = strstr(rest, "../")); rest++)
            climbs++;
        for (; depth < climbs; depth++)
            root = path_join(root, "inner");
    }
    return root;
}

Problem kernel_copy_write(const KernelCheck *check, KernelCopy *copy, const char *root) {
    copy->root = root;
    const char *folder = copy->folder = folder_for(copy, root);
    LIST_EACH (part, copy->parts) {
        const char *path = path_join(folder, part->name);
        if (*part->name == '/')
            continue;
        TRY(folder_make(path_folder(path)));
        TRY(file_write(path, part->contents.text, part->contents.size, 0666));
    }
    /* Through links, so that Make never sees a path with spaces. */
    const char *solution = path_real(path_folder(check->spec));
    if (!solution || !file_exists(check->spec))
        return text_format("%s is missing", check->spec);
    if (symlink(kit_root(), path_join(folder, "kit")) != 0 ||
        symlink(path_folder(path_folder(solution)), path_join(folder, "course")) != 0)
        return text_format("cannot make a link in %s: %m", folder);
    copy->spec = text_format("course/solutions/%s/spec.cu", path_name(solution));
    const char *makefile =
        text_format("PROGRAMS := %s\nKERNEL := $(PROGRAMS)\nSPEC := %s\nKIT := kit\n"
                    "SITE := $(wildcard *.site)\ninclude $(KIT)/mk/exercise.mk\n",
                    check->name, copy->spec);
    return file_write(path_join(folder, "Makefile"), makefile, strlen(makefile), 0666);
}

Problem kernel_copy_tool(const KernelCheck *check, const KernelCopy *copy, Process process,
                         Outcome *outcome) {
    process.folder = copy->folder;
    return check->jail ? jail_run(jail_writing(*check->jail, copy->root), process, outcome)
                       : process_run(process, outcome);
}
