#include "author/proof_kernels.h"

#include <string.h>

#include "base/files.h"
#include "base/pattern.h"
#include "base/process.h"
#include "mark/kernel_copy.h"

enum { REPORT_LINES = 12 };

typedef struct {
    const char *path;  /* the author's file */
    const char *laid;  /* the same among the exercise's other files, where a student's would be */
    const char *label; /* "the starter", "wrong/no_guard.cu" */
    bool must_pass;
} Subject;

static const char *start_of(const char *report) {
    Strings lines = text_split(report ? report : "", "\n");
    lines.count = lines.count < REPORT_LINES ? lines.count : REPORT_LINES;
    return text_join(lines, "\n");
}

/* What the file says that it needs, if that is not here. */
static const char *judge_lacking(const char *text) {
    if (pattern_find("^// needs: gpu *$", text, NULL))
        return "a GPU";
    return pattern_find("^// needs: nvcc *$", text, NULL) && !process_find(kernel_nvcc()) ? "nvcc"
                                                                                          : NULL;
}

/* Returns how many patterns the file states. */
static long prove_patterns(Proof *proof, Subject subject, Strings lines, const char *report) {
    long count = 0;
    LIST_EACH (line, lines) {
        Strings parts;
        if (!pattern_find("^// (both|model): (.*)", *line, &parts))
            continue;
        const char *pattern = parts.items[2];
        const long number = line - lines.items + 1;
        Problem invalid = pattern_check(pattern);
        if (invalid)
            proof_fault(proof, subject.path, number, "pattern", "%s", invalid);
        else if (!pattern_find(pattern, report, NULL))
            proof_fault(proof, subject.path, number, "pattern",
                        "no line of the checker's report matches this\n%s", start_of(report));
        count++;
    }
    return count;
}

/* False if it could not be built and run. */
static bool prove_subject(Proof *proof, const char *name, Subject subject) {
    Contents source;
    Problem problem = file_read_text(subject.path, MIB, &source);
    if (problem) {
        proof_problem(proof, subject.path, "unreadable", problem);
        return false;
    }
    const char *text = text_unix_lines(source.text);
    const char *judge = judge_lacking(text);
    if (judge) {
        proof_skip(proof, "needs-gpu", "%s: only %s can judge it", subject.label, judge);
        return true;
    }
    const char *spec = path_join(proof->solved.solution, "spec.cu");
    KernelResult result = kernel_check(&(KernelCheck){
        .name = name,
        .spec = spec,
        .file = subject.laid,
        .place = KERNEL_CPU_ONLY,
        .quiet = true,
    });
    const char *report = text_replace(result.report, subject.laid, subject.path);
    if (result.hindered) {
        proof_fault(proof, spec, 0, "spec", "it could not mark %s\n%s", subject.label,
                    start_of(report));
        return false;
    }
    if (result.status == STATUS_CANNOT) {
        const char *why = pattern_group("^SKIPPED (.*)", report);
        proof_skip(proof, "needs-gpu", "%s: %s", subject.label, why ? why : "it needs a GPU");
        return true;
    }
    const size_t earlier = proof->faults.count;
    const bool passed = result.status == STATUS_FINE;
    if (subject.must_pass && !passed)
        proof_fault(proof, subject.path, 0, "must-pass", "it must pass, and does not\n%s",
                    start_of(report));
    else if (!subject.must_pass && passed)
        proof_fault(proof, subject.path, 0, "must-fail", "it must fail, and spec.cu passes it");
    else if (!prove_patterns(proof, subject, text_lines(text), report) && !result.compiled)
        proof_fault(proof, subject.path, 0, "must-compile", "it must compile, and then fail\n%s",
                    start_of(report));
    if (proof->faults.count == earlier)
        LIST_ADD(&proof->proved,
                 text_format("%s %s on the CPU model", subject.label, passed ? "passes" : "fails"));
    return result.compiled;
}

/* A rung is {share, "file", ...} and a row {"name", "file"...}: each names a file of the solution.
 */
static void prove_named_files(Proof *proof, const char *spec) {
    Contents source = {.text = ""};
    file_read(spec, MIB, &source);
    Strings lines = text_lines(source.text), parts;
    bool in_list = false;
    LIST_EACH (line, lines) {
        in_list |= pattern_find("[.](ladder|rows) *=", *line, NULL);
        const char *rest = *line;
        while (in_list &&
               pattern_find("[{]([0-9.e-]+|\"[^\"]*\"), *\"([^\"]*)\"(.*)", rest, &parts)) {
            if (!file_exists(text_format("%s/%s.cu", path_folder(spec), parts.items[2])))
                proof_fault(proof, spec, line - lines.items + 1, "spec",
                            "the solution has no file %s.cu", parts.items[2]);
            rest = parts.items[3];
        }
    }
}

void prove_kernel(Proof *proof, const Step *step) {
    const Exercise *solved = &proof->solved;
    const char *file = text_format("%s.cu", step->name);
    const char *starter = path_join(solved->starters, file);
    const char *solution = path_join(solved->solution, file);
    const size_t earlier = proof->faults.count;
    for (const char *const *path = WORDS(path_join(solved->solution, "spec.cu"), starter, solution);
         *path; path++)
        if (!file_exists(*path))
            proof_fault(proof, solved->key.document->path, step->section->line, "kernel",
                        "this kernel needs %s", *path);
    prove_named_files(proof, path_join(solved->solution, "spec.cu"));
    /* The fault may be the spec's, and then every other kernel would only repeat it. */
    if (proof->faults.count > earlier ||
        !prove_subject(proof, step->name,
                       (Subject){solution, path_join(solved->folder, file), "the solution", true}))
        return;
    prove_subject(proof, step->name,
                  (Subject){starter, path_join(proof->starter.folder, file), "the starter", false});
    for (const char *const *kind = WORDS("[0-9]_*.cu", "right/*.cu", "wrong/*.cu"); *kind; kind++) {
        Strings paths = folder_glob(solved->solution, *kind);
        LIST_EACH (path, paths) {
            Subject subject = {*path, path_join(solved->folder, path_name(*path)),
                               *path + strlen(solved->solution) + 1, !text_starts(*kind, "wrong")};
            Problem problem = file_copy(subject.path, subject.laid);
            if (problem)
                proof_problem(proof, *path, "unreadable", problem);
            else
                prove_subject(proof, step->name, subject);
        }
    }
}
