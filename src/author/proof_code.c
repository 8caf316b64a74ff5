/* What can be proved of an exercise by running its code on the CPU model. */
#include "author/proof_kernels.h"
#include "base/files.h"
#include "base/pattern.h"
#include "mark/marking.h"

/* The first source file that the solution replaces, or NULL. */
static const char *first_to_solve(const Exercise *exercise) {
    Strings paths = folder_glob(exercise->solution, "*");
    LIST_EACH (path, paths) {
        const char *starter = path_join(exercise->starters, path_name(*path));
        if (pattern_find("\\.(cu|cuh|c|cc|cpp|h|hpp|cl)$", *path, NULL) && file_exists(starter))
            return starter;
    }
    return NULL;
}

static void prove_solved_programs(Proof *proof) {
    Marks marks = mark_on_model(&(Marking){.exercise = &proof->solved});
    LIST_EACH (mark, marks) {
        const char *why = mark->next ? mark->next : "";
        if (mark->state == MARK_FAILED)
            proof_fault(proof, proof->solved.solution, 0, "solution", "the solution fails: %s\n%s",
                        mark->message, why);
        else if (mark->state == MARK_SKIPPED)
            proof_skip(proof, "needs-gpu", "the solved %s: %s", mark->message, why);
        else
            LIST_ADD(&proof->proved, text_format("the solved %s", mark->message));
    }
}

static void prove_starter_programs(Proof *proof, const char *file) {
    long counts[MARK_FAILED + 1] = {0};
    Marks marks = mark_on_model(&(Marking){.exercise = &proof->starter});
    LIST_EACH (mark, marks) {
        if (text_equal(mark->cause, "build")) {
            proof_fault(proof, file, 0, "starter", "the starter must compile\n%s", mark->next);
            return;
        }
        counts[mark->state]++;
    }
    if (counts[MARK_FAILED])
        LIST_ADD(&proof->proved, "the starter compiles, and fails");
    else if (counts[MARK_SKIPPED] || !marks.count)
        proof_skip(proof, "needs-gpu", "that the starter fails: the CPU model cannot run it all");
    else
        proof_fault(proof, file, 0, "starter", "the starter passes, so there is nothing to solve");
}

/* An exercise whose programs are whole as they are given has no starter to fail. */
static void prove_programs(Proof *proof) {
    const char *to_solve = first_to_solve(&proof->solved);
    if (to_solve)
        prove_starter_programs(proof, to_solve);
    prove_solved_programs(proof);
}

void prove_code(Proof *proof) {
    const Exercise *exercise = &proof->solved;
    LIST_EACH (step, exercise->key.steps)
        if (step->kind == STEP_KERNEL)
            prove_kernel(proof, step);
    if (!key_step(&exercise->key, STEP_KERNEL, NULL) &&
        file_exists(path_join(exercise->folder, "Makefile")))
        prove_programs(proof);
}
