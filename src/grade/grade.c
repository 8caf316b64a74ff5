#include "grade/grade.h"

#include <fcntl.h>
#include <pwd.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "course/starters.h"
#include "grade/gpu_queue.h"
#include "grade/reports.h"
#include "grade/twins.h"

#define WORK_FOLDER ".warpshop-grading"

typedef LIST(Exercise) Exercises;
typedef LIST(Attempt) Attempts;

/* A request whose paths hold wherever we go, and all that is learnt on the way. */
typedef struct {
    GradeRequest request;
    const char *work;
    FILE *sheet; /* standard output, under --csv - */
    Jail jail;
    Submissions submissions;
    Exercises exercises;
    Attempts attempts; /* each student's together */
    Scores scores;     /* likewise */
} Grading;

static Problem open_exercises(const GradeRequest *request, Exercises *exercises) {
    const Course *course = &request->course;
    Strings names = request->exercises.count ? (Strings){0}
                    : course->graded.count   ? course->graded
                                             : course->exercises;
    LIST_EACH (typed, request->exercises) {
        Strings meant = course_meant(path_name(*typed), course->exercises);
        if (meant.count != 1)
            return text_format("'%s' names no one exercise of the course in %s", *typed,
                               course->root);
        if (!strings_contain(names, *meant.items))
            LIST_ADD(&names, *meant.items);
    }
    LIST_EACH (name, names) {
        Exercise exercise;
        TRY(exercise_open((Workspace){.root = course->root}, course, *name, &exercise));
        if (exercise.key.is_withheld)
            return text_format(
                "%s is graded, so this install has no answers for it. Use the "
                "./warpshop in the kit's source folder, with --course and the folder "
                "that you installed the course from",
                *name);
        LIST_ADD(exercises, exercise);
    }
    return NULL;
}

static const char *from_root(const char *path) {
    return !path || *path == '/' ? path : path_join(path_real("."), path);
}

static Problem make_private_folder(const char *path) {
    mode_t mask = umask(S_IRWXG | S_IRWXO);
    Problem problem = folder_make(path);
    umask(mask);
    return problem;
}

static Problem settle_paths(Grading *grading) {
    GradeRequest *request = &grading->request;
    TRY(make_private_folder(path_join(request->out, WORK_FOLDER)));
    TRY(request->json ? make_private_folder(request->json) : NULL);
    if (request->csv && !grading->sheet && !folder_exists(path_folder(request->csv)))
        return text_format("cannot write %s: there is no such folder", request->csv);
    request->out = path_real(request->out);
    request->csv = from_root(request->csv);
    request->json = from_root(request->json);
    grading->work = path_join(request->out, WORK_FOLDER);
    if (request->site)
        TRY(site_read(path_real(request->site->path), &request->site));
    return NULL;
}

static JailRules rules_for(const GradeRequest *request) {
    JailRules rules = {.is_open = request->without_isolation};
    const struct passwd *user = getpwuid(getuid());
    const char *secrets[] = {getenv("HOME"),  user ? user->pw_dir : NULL,
                             kit_root(),      request->course.root,
                             request->folder, request->out};
    for (size_t i = 0; i < COUNT_OF(secrets); i++)
        if (secrets[i] && path_real(secrets[i]))
            LIST_ADD(&rules.secrets, path_real(secrets[i]));
    LIST_EACH (folder, request->allowed)
        LIST_ADD(&rules.allowed, from_root(*folder));
    return rules;
}

/* Unless they were named or are graded, exercises that nobody has handed in are left out. */
static Problem find_attempts(Grading *grading) {
    const GradeRequest *request = &grading->request;
    const Exercises all = grading->exercises;
    bool *is_handed_in = pool_alloc(all.count * sizeof *is_handed_in);
    Attempts attempts = {0};
    LIST_EACH (submitted, grading->submissions)
        for (size_t i = 0; i < all.count; i++) {
            Attempt attempt = attempt_find(submitted, &all.items[i], request->site);
            is_handed_in[i] = is_handed_in[i] || attempt.folder;
            LIST_ADD(&attempts, attempt);
        }
    LIST_EACH (attempt, attempts)
        if (request->exercises.count || request->course.graded.count ||
            is_handed_in[attempt->exercise - all.items])
            LIST_ADD(&grading->attempts, *attempt);
    return grading->attempts.count
               ? NULL
               : text_format("no submission has an exercise of the course in %s. Name one "
                             "to see what each holds, or give --course",
                             request->course.root);
}

static size_t exercises_graded(const Grading *grading) {
    return grading->attempts.count / grading->submissions.count;
}

static Problem score_all(Grading *grading) {
    JudgedKernels kernels = {0};
    LIST_EACH (attempt, grading->attempts)
        LIST_EACH (step, attempt->exercise->key.steps)
            if (score_needs_kernel(attempt, step))
                LIST_ADD(&kernels, (JudgedKernel){.attempt = attempt, .step = step});
    TRY(kernels_judge(kernels, &grading->request, &grading->jail, grading->work));
    size_t next = 0;
    LIST_EACH (attempt, grading->attempts) {
        JudgedKernels own = {0};
        for (; next < kernels.count && kernels.items[next].attempt == attempt; next++)
            LIST_ADD(&own, kernels.items[next]);
        LIST_ADD(&grading->scores, score_attempt(attempt, own, &grading->request));
    }
    twins_note(grading->scores);
    return NULL;
}

static Problem write_for_student(const GradeRequest *request, Scores own) {
    const char *student = own.items->attempt->submitted->student;
    TRY(file_save(text_format("%s/feedback/%.240s.txt", request->out, student),
                  report_feedback(own)));
    if (!request->json)
        return NULL;
    TRY(folder_make(path_join(request->json, student)));
    return file_save(text_format("%s/%s/results.json", request->json, student), report_json(own));
}

/* The instructor may have typed marks into an earlier one, which is therefore kept. */
static Problem write_sheet(const char *path, const char *text) {
    struct stat status;
    return lstat(path, &status) == 0 && !S_ISREG(status.st_mode)
               ? file_save(path, text)
               : starters_replace(path, text, strlen(text));
}

static Problem write_reports(const Grading *grading) {
    const GradeRequest *request = &grading->request;
    const size_t each = exercises_graded(grading);
    const char *csv = request->csv ? request->csv : path_join(request->out, "grades.csv");
    if (grading->sheet)
        fputs(report_csv(grading->scores), grading->sheet);
    else
        TRY(write_sheet(csv, report_csv(grading->scores)));
    TRY(write_sheet(path_join(request->out, "gradebook.csv"),
                    report_gradebook(grading->scores, each)));
    TRY(folder_make(path_join(request->out, "feedback")));
    for (size_t i = 0; i < grading->scores.count; i += each) {
        PoolMark mark = pool_mark();
        TRY(write_for_student(request, (Scores){grading->scores.items + i, each}));
        pool_release(mark);
    }
    if (!grading->sheet)
        say("Marks: %s", csv);
    say("For a gradebook: %s/gradebook.csv\nFeedback: %s/feedback", request->out, request->out);
    return NULL;
}

static void summarise(const Grading *grading) {
    enum { MOST_LISTED = 10 };
    size_t open = 0;
    LIST_EACH (score, grading->scores)
        if (!score->is_whole && open++ < MOST_LISTED)
            say("%s, %s: %s: %s", score->attempt->submitted->student,
                score->attempt->exercise->name, report_status(score), report_note(score));
    say("Students: %zu. Exercises: %zu. Graded: %zu. Left without a mark: %zu.",
        grading->submissions.count, exercises_graded(grading), grading->scores.count - open, open);
}

static Status cannot_isolate(Problem problem) {
    return complain(STATUS_CANNOT,
                    "%s\nSubmissions are other people's code, so none is run without isolation.\n"
                    "  fix: install the package bubblewrap, or ask the cluster's team for it and "
                    "for user namespaces,\n"
                    "       or grade on another Linux machine. In a throw-away container, give "
                    "--no-isolation",
                    problem);
}

static Problem begin(Grading *grading) {
    const GradeRequest *request = &grading->request;
    if (text_equal(request->csv, "-")) {
        grading->sheet = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w");
        dup2(STDERR_FILENO, STDOUT_FILENO);
    }
    Strings ours = {0};
    for (const char *const *path = WORDS(request->out, request->json); *path; path++)
        if (path_real(*path))
            LIST_ADD(&ours, path_real(*path));
    TRY(open_exercises(request, &grading->exercises));
    TRY(submissions_list(request->folder, request->course.exercises, ours, &grading->submissions));
    return settle_paths(grading);
}

static Problem gather(Grading *grading) {
    enum { PATIENCE_SECONDS = 1 };
    Lock lock;
    TRY(lock_take(path_join(grading->work, "lock"), PATIENCE_SECONDS, &lock));
    TRY(submissions_copy(grading->submissions, &grading->jail, grading->request.cores));
    return find_attempts(grading);
}

Status grade_class(const GradeRequest *request) {
    Grading grading = {.request = *request};
    Problem problem = begin(&grading);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    if ((problem = jail_make(rules_for(&grading.request), environ, &grading.jail)))
        return cannot_isolate(problem);
    if (request->on_gpu && (problem = gpu_queue_possible(request->site)))
        return complain(STATUS_CANNOT, "%s", problem);
    if ((problem = gather(&grading)))
        return complain(STATUS_USAGE, "%s", problem);
    if ((problem = score_all(&grading)))
        return complain(STATUS_CANNOT, "%s", problem);
    summarise(&grading);
    problem = write_reports(&grading);
    return problem ? complain(STATUS_USAGE, "%s", problem) : STATUS_FINE;
}
