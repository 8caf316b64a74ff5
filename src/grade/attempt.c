#include "grade/attempt.h"

#include <string.h>

#include "answers/sheet.h"
#include "base/files.h"
#include "base/pattern.h"
#include "course/localise.h"

/* What scripts/gather puts in the place of a file that it cannot take. */
#define LEFT_OUT ".left-out"

const char *attempt_file(const Step *step, const Site *site) {
    if (step->kind == STEP_SCRIPT && text_equal(step->name, "job"))
        return site ? localise_name(HOME_SCRIPT, site) : HOME_SCRIPT;
    return step->kind == STEP_KERNEL     ? text_format("%s.cu", step->name)
           : step->kind == STEP_QUESTION ? "answers.txt"
           : step->kind == STEP_SCRIPT   ? step->name
                                         : NULL;
}

Problem attempt_doubt(const Attempt *attempt, const char *name) {
    LIST_EACH (doubt, attempt->doubts)
        if (text_equal(doubt->name, name))
            return doubt->doubt;
    return NULL;
}

static const char *shown_name(const Attempt *attempt, const char *path) {
    const char *rest = path + strlen(attempt->submitted->folder);
    return *rest ? rest + 1 : ".";
}

static const char *shown_names(const Attempt *attempt, Strings paths) {
    enum { MOST_NAMED = 4 };
    Strings names = {0};
    for (size_t i = 0; i < paths.count && i <= MOST_NAMED; i++)
        LIST_ADD(&names, i < MOST_NAMED ? shown_name(attempt, paths.items[i]) : "...");
    return text_join(names, ", ");
}

static Problem why_left_out(const Attempt *attempt, const char *path) {
    Contents reason = {.text = ""};
    file_read(path, KIB, &reason);
    const char *name = shown_name(attempt, path);
    return text_format("%.*s: %s", (int)(strlen(name) - strlen(LEFT_OUT)), name,
                       text_trim(reason.text));
}

/* Those that a browser, a platform or an editor could have made of the name: "Saxpy (1).cu.txt". */
static Strings forms_in(const char *folder, const char *name) {
    const char *suffix = strchrnul(name, '.');
    const char *stem = text_lower(text_slice(name, suffix - name));
    const char *ending = text_format("^( ?\\([0-9]+\\)|-[0-9]+|( -)? copy)?%s(\\.txt)?(%s)?$",
                                     text_lower(suffix), LEFT_OUT);
    Strings forms = {0}, paths = folder_glob(folder, "*");
    LIST_EACH (path, paths) {
        const char *own = text_lower(path_name(*path));
        if (text_starts(own, stem) && pattern_find(ending, own + strlen(stem), NULL) &&
            !folder_exists(*path))
            LIST_ADD(&forms, *path);
    }
    return forms;
}

static uint32_t checksum_of(const char *path) {
    PoolMark mark = pool_mark();
    Contents contents;
    uint32_t sum = file_read(path, LARGEST_STARTER, &contents) ? 0 : contents_checksum(contents);
    pool_release(mark);
    return sum;
}

static Strings marked_files(const Exercise *exercise, const Site *site) {
    Strings names = {0};
    LIST_EACH (step, exercise->key.steps)
        if (attempt_file(step, site) && !strings_contain(names, attempt_file(step, site)))
            LIST_ADD(&names, attempt_file(step, site));
    return names;
}

static const char *checksums_in(const char *folder, Strings names) {
    Strings sums = {0};
    LIST_EACH (name, names) {
        Strings forms = forms_in(folder, *name);
        LIST_EACH (form, forms)
            LIST_ADD(&sums, text_format("%u", checksum_of(*form)));
    }
    return text_join(sums, "\n");
}

/* Whatever the folder is called, it has the kernel's file, or a sheet with most of the questions.
 */
static bool holds_work(const char *folder, const Key *key) {
    const Step *kernel = key_step(key, STEP_KERNEL, NULL);
    Strings questions = key_names(key, STEP_QUESTION), sheets = forms_in(folder, "answers.txt");
    Sheet sheet;
    return (kernel && forms_in(folder, attempt_file(kernel, NULL)).count) ||
           (sheets.count && !sheet_read(*sheets.items, questions, &sheet) &&
            2 * sheet.asked.count > questions.count);
}

typedef struct {
    Strings named, holding; /* folders */
    Strings left_out;
} Found;

/* The list that the folder belongs in, or NULL. */
static Strings *list_for(const Exercise *exercise, const char *folder, Found *found) {
    const char *name =
        text_replace(text_replace(text_lower(path_name(folder)), "_", "-"), " ", "-");
    if (text_equal(name, text_lower(exercise->name)))
        return &found->named;
    if (strings_contain(exercise->course.exercises, name) || !holds_work(folder, &exercise->key))
        return NULL;
    bool is_meant = strings_contain(course_meant(name, exercise->course.exercises), exercise->name);
    return is_meant ? &found->named : &found->holding;
}

static void search(const Exercise *exercise, const char *folder, Found *found) {
    PoolMark mark = pool_mark();
    Strings *list = list_for(exercise, folder, found);
    pool_release(mark);
    if (list)
        LIST_ADD(list, folder);
    Strings paths = folder_glob(folder, "*");
    LIST_EACH (path, paths)
        if (folder_exists(*path))
            search(exercise, *path, found);
        else if (text_ends(*path, LEFT_OUT))
            LIST_ADD(&found->left_out, *path);
}

/* A spare copy lies deeper than the real one, in or beside it. */
static bool is_spare_of(const char *folder, const char *real) {
    return strlen(path_folder(folder)) > strlen(path_folder(real)) &&
           path_within(folder, path_folder(real));
}

static void choose_folder(Attempt *attempt, Found found, Strings names) {
    Strings best = found.named.count ? found.named : found.holding, rivals = {0}, others = {0};
    const char *chosen = *best.items;
    LIST_EACH (folder, best)
        chosen = is_spare_of(chosen, *folder) ? *folder : chosen;
    const char *sums = checksums_in(chosen, names);
    strings_add_all(&found.named, found.holding.items);
    LIST_EACH (folder, found.named) {
        if (text_equal(checksums_in(*folder, names), sums))
            continue;
        LIST_ADD(&others, *folder);
        if (folder < found.named.items + best.count && !is_spare_of(*folder, chosen))
            LIST_ADD(&rivals, *folder);
    }
    attempt->folder = chosen;
    attempt->state = rivals.count ? ATTEMPT_UNREADABLE : ATTEMPT_FOUND;
    if (others.count)
        LIST_ADD(&attempt->notes,
                 text_format(rivals.count
                                 ? "%s differs from %s: keep one, or grade the folder that "
                                   "holds them if they are different students'"
                                 : "%s was marked, and not %s",
                             shown_name(attempt, chosen),
                             shown_names(attempt, rivals.count ? rivals : others)));
}

static Problem doubt_of_absent(const Attempt *attempt, const char *name) {
    const char *suffix = strchrnul(name, '.');
    Strings strangers = {0}, paths = folder_glob(attempt->folder, text_format("*%s", suffix));
    LIST_EACH (path, paths)
        if (text_ends(name, ".sbatch") ||
            (*suffix && !file_exists(path_join(attempt->exercise->starters, path_name(*path)))))
            LIST_ADD(&strangers, *path);
    return strangers.count ? text_format("there is no %s, but there is %s: rename it if it is that",
                                         name, shown_names(attempt, strangers))
                           : NULL;
}

/* Gives the file its proper name. */
static Problem settle_file(Attempt *attempt, const char *name) {
    const char *proper = path_join(attempt->folder, name);
    Strings forms = forms_in(attempt->folder, name), others = {0};
    if (!forms.count)
        return doubt_of_absent(attempt, name);
    const char *chosen = file_exists(proper) ? proper : *forms.items;
    LIST_EACH (form, forms)
        if (checksum_of(*form) != checksum_of(chosen))
            LIST_ADD(&others, *form);
    if (others.count && chosen != proper)
        return text_format("%s could be any of %s: keep one", name, shown_names(attempt, forms));
    if (text_ends(chosen, LEFT_OUT))
        return why_left_out(attempt, chosen);
    if (others.count)
        LIST_ADD(&attempt->notes,
                 text_format("%s was marked, and not %s", name, shown_names(attempt, others)));
    return rename(chosen, proper) == 0 ? NULL : text_format("cannot rename %s: %m", name);
}

/* A student need not hand back the headers that came with the exercise. */
static void add_given_files(const Attempt *attempt, Strings marked) {
    Strings given = folder_glob(attempt->exercise->starters, "*");
    LIST_EACH (path, given) {
        const char *own = path_join(attempt->folder, path_name(*path));
        if (!strings_contain(marked, path_name(*path)) && !file_exists(own) &&
            pattern_find("\\.(cuh|h|hpp|inc|inl)$", *path, NULL))
            file_copy(*path, own);
    }
}

static void explain_absence(Attempt *attempt, Strings left_out) {
    Strings there = folder_glob(attempt->submitted->folder, "*");
    attempt->state = ATTEMPT_MISSING;
    LIST_EACH (path, left_out)
        if (pattern_find("(\\.(tar|t?gz|bz2|xz|zip|rar|7z)|/[^./]*)" LEFT_OUT "$",
                         text_lower(*path), NULL)) {
            attempt->state = ATTEMPT_UNREADABLE;
            LIST_ADD(&attempt->notes, why_left_out(attempt, *path));
            return;
        }
    LIST_ADD(&attempt->notes, there.count ? text_format("nothing for this exercise is among %s",
                                                        shown_names(attempt, there))
                                          : "the submission is empty");
}

Attempt attempt_find(const Submitted *submitted, const Exercise *exercise, const Site *site) {
    Attempt attempt = {.submitted = submitted, .exercise = exercise, .state = ATTEMPT_UNREADABLE};
    if (submitted->problem) {
        LIST_ADD(&attempt.notes, submitted->problem);
        return attempt;
    }
    Found found = {0};
    Strings names = marked_files(exercise, site);
    search(exercise, submitted->folder, &found);
    if (found.named.count || found.holding.count)
        choose_folder(&attempt, found, names);
    else
        explain_absence(&attempt, found.left_out);
    if (attempt.state != ATTEMPT_FOUND)
        return attempt;
    LIST_EACH (name, names) {
        Doubt doubt = {*name, settle_file(&attempt, *name)};
        LIST_ADD(&attempt.doubts, doubt);
    }
    add_given_files(&attempt, names);
    return attempt;
}
