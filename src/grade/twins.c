#include "grade/twins.h"

#include <string.h>

#include "base/files.h"

enum { LARGEST_KERNEL = 4 * MIB };

typedef struct {
    const char *text, *whose;
    Score *score; /* NULL for a solution */
} Version;

typedef LIST(Version) Versions;

static void add_version(Versions *all, const char *path, const char *whose, Score *score) {
    Contents contents;
    if (!file_read(path, LARGEST_KERNEL, &contents))
        LIST_ADD(all, (Version){contents.text, whose, score});
}

static int by_text(const void *left, const void *right) {
    const Version *a = left, *b = right;
    int order = strcmp(a->text, b->text);
    order = order ? order : !!a->score - !!b->score;
    return order ? order : strverscmp(a->whose, b->whose);
}

static Versions right_kernels(Scores scores) {
    Versions all = {0};
    Strings seen = {0};
    LIST_EACH (score, scores) {
        const Attempt *attempt = score->attempt;
        const char *solution = attempt->exercise->solution;
        Strings rungs =
            strings_contain(seen, solution) ? (Strings){0} : folder_glob(solution, "*.cu");
        LIST_EACH (rung, rungs)
            add_version(&all, *rung, text_format("the solution's %s", path_name(*rung)), NULL);
        if (rungs.count)
            LIST_ADD(&seen, solution);
        if (score->right_kernel)
            add_version(&all, score->right_kernel,
                        text_format("that of %s", attempt->submitted->student), score);
    }
    return all;
}

void twins_note(Scores scores) {
    Versions all = right_kernels(scores);
    LIST_SORT(all, by_text);
    const Version *first = all.items;
    LIST_EACH (version, all) {
        first = text_equal(version->text, first->text) ? first : version;
        if (version != first && version->score)
            version->score->same_as = first->whose;
        if (version != first && first->score && !first->score->same_as)
            first->score->same_as = version->whose;
    }
}
