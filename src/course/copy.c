#include "course/copy.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/report.h"
#include "course/copy_frame.h"
#include "course/copy_site.h"
#include "course/progress.h"
#include "course/starters.h"
#include "script/commands.h"

/* Of a copy that is already there. */
static Problem choose_next_site(const CopyRequest *request, const Workspace *workspace,
                                const Settings *settings, Laying *laying) {
    TRY(copy_site_ported(workspace, &laying->old_site));
    laying->site = laying->old_site;
    const char *next = request->site ? request->site : copy_site_next(workspace, settings);
    if (request->update)
        return site_find(next, &laying->site);
    const Site *wanted;
    Problem problem = site_find(next, &wanted);
    if (problem)
        return request->site ? problem : NULL;
    if (request->site && !text_equal(wanted->name, laying->site->name))
        return text_format("%s is for the site %s; add --update to move it to %s", request->folder,
                           laying->site->name, wanted->name);
    if (copy_site_differs(workspace, wanted))
        say("%s has changed; add --update to carry that into your scripts", wanted->path);
    return NULL;
}

/* NULL if an update would bring nothing. */
static const char *update_subject(const Workspace *workspace, Strings outdated) {
    if (outdated.count > 1)
        return text_format("%s and %zu more", *outdated.items, outdated.count - 1);
    if (outdated.count)
        return *outdated.items;
    Settings settings;
    const Site *next;
    if (settings_read(workspace, &settings) ||
        site_read(copy_site_next(workspace, &settings), &next))
        return NULL;
    return copy_site_differs(workspace, next) ? "the site" : NULL;
}

void copy_mention_update(const Workspace *workspace, Strings outdated) {
    const char *what = workspace->is_copy ? update_subject(workspace, outdated) : NULL;
    if (what)
        say("note: an update is waiting, for %s. It keeps your work: %s init %s --update", what,
            workspace_command(), text_shell_word(workspace->root));
}

static const char *class_folder_for(const char *typed) {
    if (text_equal(typed, "none"))
        return NULL;
    /* Anyone may add a file, and only its owner may replace it, as in /tmp. */
    if (mkdir(typed, S_IRWXU) == 0 && chmod(typed, S_ISVTX | ACCESSPERMS) == 0)
        say("made the class folder %s; if it should have been there already, check its name",
            typed);
    const char *real = path_real(typed), *here = path_real(".");
    return real ? real : *typed == '/' || !here ? typed : path_join(here, typed);
}

static void report(const CopyRequest *request, const Laying *laying) {
    LIST_EACH (note, laying->notes)
        say("note: %s", *note);
    if (!laying->old_site)
        say("Made your working copy in %s, for the site %s. Next:\n  cd %s\n  ./warpshop list",
            request->folder, laying->site->name, text_shell_word(request->folder));
    else if (request->update)
        say("%s is up to date for the site %s. Files changed: %ld; added: %ld%s.", request->folder,
            laying->site->name, laying->replaced, laying->added,
            laying->offered ? text_format("; new versions beside yours: %ld", laying->offered)
                            : "");
    else
        say("%s was already a working copy, and your work is as it was. Files added: %ld.",
            request->folder, laying->added);
    const char *account = site_value(laying->site, "account");
    const char *help = site_value(laying->site, "account_help");
    if (account && is_placeholder(account))
        say("No job can run until you set your own account%s.\n"
            "Replace %s in .warpshop/site, then type: ./warpshop init . --update",
            help ? text_format(" (%s)", help) : "", account);
}

/* The kit, course or working copy that this folder, with the files that it holds, belongs to. */
static const char *owner_of(const char *folder) {
    if (workspace_is_begun(folder) || !folder_glob(folder, "*").count)
        return NULL;
    if (text_starts(path_join(folder, ""), path_join(kit_root(), "")))
        return "the kit's own folder";
    const char *course = workspace_course_above(folder);
    if (course)
        return text_format("part of the course in %s", course);
    const char *copy = workspace_copy_above(folder);
    return copy ? text_format("part of the working copy in %s", copy) : NULL;
}

static Problem check_class_folder(const char *typed) {
    if (typed && !text_equal(typed, "none") &&
        (!*typed || (file_exists(typed) && !folder_exists(typed))))
        return text_format("--class takes your instructor's folder, or 'none', and '%s' is neither",
                           typed);
    return NULL;
}

static Problem check_place(const CopyRequest *request, bool exists) {
    const char *real = path_real(request->folder);
    if (!*request->folder)
        return "the working copy needs a folder's name";
    if (real && !folder_exists(real))
        return text_format("%s is a file; give the name of a folder", request->folder);
    const char *owner = real ? owner_of(real) : NULL;
    if (owner)
        return text_format("%s is %s; give another, such as ~/gpu-course", request->folder, owner);
    if (request->update && !exists)
        return text_format("%s is not a working copy; leave out --update to make one",
                           request->folder);
    return NULL;
}

static Problem choose_site(const CopyRequest *request, const Workspace *workspace,
                           Settings *settings, Laying *laying) {
    const char *text;
    TRY(settings_read(workspace, settings));
    TRY(file_exists(workspace->site_file) ? choose_next_site(request, workspace, settings, laying)
                                          : copy_site_first(request->site, &laying->site));
    return copy_site_text(laying->site, &text);
}

/* A copy links to its course and its kit, where only installing takes the answers away. */
static Problem allow_trial(const Course *course) {
    struct stat folder;
    if (stat(course->root, &folder) != 0 || folder.st_uid != geteuid())
        return text_format("the course in %s has graded exercises, so your instructor must install "
                           "it, with 'make install'. Ask them how to start the installed warpshop",
                           course->root);
    say("note: this copy is your trial of a course with graded exercises. It shows what students "
        "see, but links to the answers: students need the course installed");
    return NULL;
}

/* Every key is read, so that no copy is made of a course that could not be marked. */
static Problem choose_course(const CopyRequest *request, const Workspace *workspace,
                             Course *course) {
    const char *own;
    Problem lost = course_folder(workspace, &own);
    if (lost && !request->course)
        return lost;
    TRY(course_read(request->course ? request->course : own, course));
    if (!lost && !request->update && file_exists(workspace->site_file) &&
        !text_equal(course->root, path_real(own)))
        return text_format("%s follows the course in %s; add --update to move it to %s",
                           request->folder, own, course->root);
    if (text_equal(path_folder(course->root), path_real(workspace_file(workspace, ""))))
        say("note: %s is a copy of a course, not a link to one, so corrections do not reach it. "
            "--course FOLDER --update links it again",
            course->root);
    else if (course->graded.count && !course_is_installed(course) && !request->quiet)
        TRY(allow_trial(course));
    Exercise exercise;
    LIST_EACH (name, course->exercises)
        TRY(exercise_open(*workspace, course, *name, &exercise));
    return NULL;
}

static Problem lay_copy(const CopyRequest *request, const Workspace *workspace,
                        const Course *course, Settings *settings, Laying *laying) {
    if (laying->old_site)
        TRY(ledger_read(workspace, &laying->ledger));
    TRY(frame_lay(workspace, course->root));
    Problem problem = starters_lay_course(workspace, course, laying);
    TRY(ledger_write(workspace, laying->ledger));
    TRY(problem);
    /* Last, so that an update that is interrupted can be run again. */
    if (!laying->old_site || request->update)
        TRY(copy_site_store(workspace, laying->site, settings));
    if (request->class_folder)
        settings->class_folder = class_folder_for(request->class_folder);
    return settings_write(workspace, settings);
}

Problem copy_make(CopyRequest request) {
    Workspace workspace = workspace_copy_at(request.folder);
    TRY(check_place(&request, file_exists(workspace.site_file)));
    TRY(check_class_folder(request.class_folder));
    TRY(starters_check_kit());
    Course course;
    TRY(choose_course(&request, &workspace, &course));
    Settings settings;
    Laying laying = {.mode = request.update ? LAY_UPDATE : LAY_MISSING};
    Lock lock = {-1};
    /* A new copy has nothing to lose, and no folder to lock until its site is known to be sound. */
    Problem problem = workspace_is_begun(request.folder) ? workspace_lock(&workspace, &lock) : NULL;
    problem = problem ? problem : choose_site(&request, &workspace, &settings, &laying);
    problem = problem ? problem : folder_make(workspace_file(&workspace, ""));
    problem = problem ? problem : lay_copy(&request, &workspace, &course, &settings, &laying);
    lock_release(&lock);
    TRY(problem);
    progress_begin(&workspace);
    if (!request.quiet)
        report(&request, &laying);
    Strings outdated = laying.old_site ? starters_outdated(&workspace) : (Strings){0};
    if (outdated.count)
        copy_mention_update(&workspace, outdated);
    return NULL;
}

static Problem put_back(const Exercise *exercise, Laying *laying) {
    const Workspace *workspace = &exercise->workspace;
    TRY(site_read(workspace->site_file, &laying->site));
    TRY(ledger_read(workspace, &laying->ledger));
    TRY(starters_lay_exercise(exercise, laying));
    /* The student may have made a second folder of that name, which the ledger is not about. */
    bool is_original = text_equal(path_real(exercise->folder),
                                  path_real(path_join(workspace->root, exercise->name)));
    return is_original ? ledger_write(workspace, laying->ledger) : NULL;
}

Problem copy_reset(const Exercise *exercise) {
    if (!exercise->workspace.is_copy)
        return "reset works in a working copy, and this is the kit itself, or a course; "
               "'warpshop init DIR' makes one";
    TRY(starters_check_kit());
    Laying laying = {.mode = LAY_AFRESH};
    Lock lock;
    TRY(workspace_lock(&exercise->workspace, &lock));
    Problem problem = put_back(exercise, &laying);
    lock_release(&lock);
    TRY(problem);
    progress_record(exercise, (Event){.kind = EVENT_RESET});
    say("%s has its starters again. Files put back: %ld. Job outputs are left as they are.",
        exercise->name, laying.added + laying.replaced);
    return NULL;
}
