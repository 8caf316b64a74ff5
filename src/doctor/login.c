/* What a student does on the login node: start the kit, load modules, build, use the CPU model. */
#include <sys/stat.h>

#include "base/files.h"
#include "base/pattern.h"
#include "doctor/stages.h"
#include "queue/queue.h"
#include "site/site_run.h"

static void check_is_shared(const char *root, const char *what) {
    for (const char *folder = root; !text_equal(folder, "/"); folder = path_folder(folder)) {
        struct stat status;
        if (stat(folder, &status) == 0 && !(status.st_mode & (S_IXGRP | S_IXOTH))) {
            say_finding(&(Finding){
                folder, 0, SEVERITY_WARNING, "private-kit",
                text_format("other users cannot enter this folder, and the %s is inside it", what),
                "install it in a shared one: make install PREFIX=FOLDER"});
            return;
        }
    }
}

/* Runs it in the job's folder, with the modules of `site` unless that is NULL. */
static bool fails(const Exam *exam, const Site *site, const char *const *command,
                  const char **said) {
    Outcome outcome;
    Problem problem = site_run(site, WITH_CUDA,
                               (Process){.arguments = command,
                                         .folder = exam->folder,
                                         .environment = OWN_MAKE,
                                         .mode = OUTPUT_MERGED},
                               &outcome);
    *said = problem ? problem : outcome.output;
    return problem || outcome.status;
}

static bool check_modules(Exam *exam) {
    const char *said, *module = exam->site->cuda_module;
    if (fails(exam, exam->site, WORDS("true"), &said)) {
        exam_fail(exam, "modules",
                  text_format("%s or a module_setup line fails: %s", module ? module : "a module",
                              exam_explained(exam, "modules", said, NULL).summary),
                  "correct cuda_module and module_setup in the site file; 'module avail' lists the "
                  "names, and 'warpshop site detect' drafts the lines");
        return false;
    }
    if (module || exam->site->module_setup.count)
        exam_pass(exam, "modules",
                  module ? text_format("%s loads", module) : "the module_setup lines work");
    return true;
}

/* This also leaves the job's program in the cache. */
static void check_nvcc(Exam *exam) {
    const char *said;
    Strings version;
    if (queue_on_model()) {
        exam_add(exam, (Check){"nvcc", VERDICT_SKIPPED, "BACKEND=cpu chooses the CPU model", NULL,
                               false});
    } else if (fails(exam, exam->site, WORDS("nvcc", "--version"), &said) ||
               !pattern_find("release ([0-9.]+)", said, &version)) {
        exam_fail(exam, "nvcc", "it is not in PATH, with the site's modules loaded",
                  "name the toolkit's module as cuda_module in the site file, or add its folder to "
                  "PATH in a module_setup line. BACKEND=cpu examines the CPU model instead");
    } else if (fails(exam, exam->site, WORDS("make", "INTO=build"), &said)) {
        Check check =
            exam_explained(exam, "nvcc", said, "try another cuda_module in the site file");
        exam_fail(exam, "nvcc", check.summary, check.fix);
    } else {
        exam_pass(exam, "nvcc", text_format("CUDA %s builds a kernel", version.items[1]));
    }
}

static void check_model(Exam *exam) {
    const char *said;
    if (fails(exam, NULL, WORDS("make", "BACKEND=cpu", "INTO=build/model"), &said) ||
        fails(exam, NULL, WORDS("build/model/kernel"), &said))
        exam_add(exam,
                 exam_explained(exam, "model", said,
                                "install the kit again with this node's own g++, GCC 8 or later"));
    else
        exam_add(exam, (Check){"model", VERDICT_PASSED, last_line(said), NULL, false});
}

void examine_login(Exam *exam) {
    const char *course = exam->subjects.items->exercise.course.root;
    if (exam->has_queue)
        check_is_shared(kit_root(), "kit");
    if (exam->has_queue && !text_starts(path_join(course, ""), path_join(kit_root(), "")))
        check_is_shared(course, "course");
    if (check_modules(exam))
        check_nvcc(exam);
    check_model(exam);
}
