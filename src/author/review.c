#include "author/review.h"

#include <string.h>

#include "author/proof.h"
#include "base/files.h"

typedef struct {
    size_t faults, unproved;
} Tally;

/* As the author would name things from where they are. */
static const char *from_here(const char *text) {
    const char *here = path_real(".");
    return here && here[1] ? text_replace(text, path_join(here, ""), "") : text;
}

static void say_fault(Finding fault) {
    Strings lines = text_split(from_here(fault.message), "\n");
    fault.file = from_here(fault.file);
    fault.message = *lines.items;
    say_finding(&fault);
    for (size_t i = 1; i < lines.count; i++)
        say("    %s", lines.items[i]);
}

static void report(const char *name, Proof *proof, Tally *tally) {
    LIST_EACH (proved, proof->proved)
        say_verdict(VERDICT_PASSED, "%s: %s", name, *proved);
    LIST_EACH (unproved, proof->unproved)
        say_verdict(VERDICT_SKIPPED, "%s: %s", name, from_here(unproved->message));
    LIST_EACH (fault, proof->faults)
        say_fault(*fault);
    tally->faults += proof->faults.count;
    tally->unproved += proof->unproved.count;
    proof->proved = (Strings){0};
    proof->faults = proof->unproved = (Findings){0};
}

static void review_exercise(const Course *course, const char *name, Tally *tally) {
    Proof proof;
    if (proof_begin(course, name, &proof)) {
        prove_texts(&proof);
        report(name, &proof, tally);
        prove_code(&proof);
        prove_figures(&proof);
    }
    report(name, &proof, tally);
}

static void note_unlisted(const Course *course) {
    Strings folders = folder_glob(course->root, "exercises/*");
    LIST_EACH (folder, folders)
        if (folder_exists(*folder) && !strings_contain(course->exercises, path_name(*folder)))
            say_finding(&(Finding){
                from_here(*folder), 0, SEVERITY_NOTE, "unlisted",
                COURSE_FILE " does not list it, so it is not checked or given out", NULL});
}

Status review_course(const Course *course, Strings named) {
    Strings own = {0}, chosen = {0};
    LIST_EACH (name, course->exercises)
        if (text_equal(course_home(course, *name), course->root))
            LIST_ADD(&own, *name);
    LIST_EACH (word, named) {
        Strings meant = course_meant(path_name(*word), own);
        if (!meant.count)
            return complain(STATUS_USAGE, "'%s' is none of the course's own exercises: %s", *word,
                            own.count ? text_join(own, ", ") : "it lists none");
        strings_add_all(&chosen, meant.items);
    }
    chosen = named.count ? chosen : own;
    note_unlisted(course);
    Tally tally = {0};
    LIST_EACH (name, chosen)
        review_exercise(course, *name, &tally);
    say_verdict(
        tally.faults ? VERDICT_FAILED : VERDICT_PASSED,
        "%s. Own exercises checked: %zu of %zu; from the kit: %zu; errors: %zu; skipped: %zu",
        course->title, chosen.count, own.count, course->exercises.count - own.count, tally.faults,
        tally.unproved);
    return tally.faults ? STATUS_WRONG : STATUS_FINE;
}
