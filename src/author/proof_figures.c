/* The figures in an exercise's pages, which src/author/figures draws again. */
#include "author/proof.h"
#include "base/files.h"
#include "base/pattern.h"
#include "base/process.h"

static void prove_page(Proof *proof, const char *page) {
    Process process = {
        .arguments =
            WORDS(path_join(kit_root(), "src/author/figures"), page, proof->solved.course.root),
        .environment = WORDS(text_format("WARPSHOP=%s", path_real("/proc/self/exe"))),
        .mode = OUTPUT_MERGED};
    Outcome outcome;
    Problem problem = process_run(process, &outcome);
    Strings lines = text_split(problem ? problem : outcome.output, "\n");
    LIST_EACH (line, lines) {
        const char *skipped = pattern_group("^[0-9]+: skipped: (.*)", *line);
        if (skipped)
            proof_skip(proof, "figure", "%s", skipped);
        else
            proof_problem(proof, page, "figure", text_format("%s:%s", page, *line));
    }
}

void prove_figures(Proof *proof) {
    const Exercise *solved = &proof->solved;
    for (const char *const *folder = WORDS(solved->starters, solved->solution); *folder; folder++)
        if (file_exists(path_join(*folder, "README.md")))
            prove_page(proof, path_join(*folder, "README.md"));
}
