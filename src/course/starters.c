#include "course/starters.h"

#include <string.h>
#include <unistd.h>

#include "answers/sheet_text.h"
#include "base/pattern.h"
#include "base/process.h"
#include "base/report.h"
#include "course/localise.h"

typedef struct {
    const char *path;     /* in the kit or the course */
    const char *name;     /* in the ledger */
    const char *folder;   /* that it goes into */
    const Course *course; /* with the next, NULL for what is no exercise's */
    const char *exercise;
    const char *program; /* what it is to run, if it is the standard job */
} Starter;

typedef LIST(Starter) Starters;

static const char *main_script(const char *folder) {
    return file_exists(path_join(folder, HOME_SCRIPT))      ? HOME_SCRIPT
           : file_exists(path_join(folder, NEUTRAL_SCRIPT)) ? NEUTRAL_SCRIPT
                                                            : NULL;
}

/* A checkout in which someone has worked also holds programs, outputs, other sites' scripts and
 * working copies, perhaps the very one that is being made. */
static bool is_starter(const char *path) {
    const char *name = path_name(path);
    if (pattern_find("^(build|runs|__pycache__)$|\\.(out|o|kept-[0-9]+)$|[~#]$", name, NULL) ||
        workspace_is_begun(path))
        return false;
    if (main_script(path_folder(path)) && text_ends(name, ".sbatch"))
        return text_equal(name, main_script(path_folder(path)));
    Contents contents;
    bool is_program = access(path, X_OK) == 0 && !strchr(name, '.') && !folder_exists(path);
    return !is_program || (!file_read(path, MIB, &contents) && text_starts(contents.text, "#!") &&
                           !folder_glob(path_folder(path), text_format("%s.c*", name)).count);
}

static void add_folder(Starters *starters, Starter folder) {
    Strings paths = folder_glob(folder.path, "*");
    LIST_EACH (path, paths) {
        const char *own = path_name(*path);
        if (!is_starter(*path))
            continue;
        Starter starter = folder;
        starter.path = *path;
        starter.name = path_join(folder.name, text_equal(own, NEUTRAL_SCRIPT) ? HOME_SCRIPT : own);
        if (folder_exists(*path)) {
            starter.folder = path_join(folder.folder, own);
            add_folder(starters, starter);
        } else {
            LIST_ADD(starters, starter);
        }
    }
}

/* What the standard job runs, or NULL if the key asks for no such job. */
static const char *standard_program(const Course *course, const char *name) {
    Exercise exercise;
    if (exercise_open((Workspace){0}, course, name, &exercise))
        return NULL;
    const Step *kernel = key_step(&exercise.key, STEP_KERNEL, NULL);
    LIST_EACH (run, exercise.key.runs)
        if (!run->script)
            return kernel ? kernel->name : name_topic(name);
    return NULL;
}

static void add_exercise(Starters *starters, const Course *course, const char *name,
                         const char *folder) {
    const char *from = text_format("%s/exercises/%s", course_home(course, name), name);
    add_folder(starters, (Starter){from, name, folder, course, name, NULL});
    const char *program = main_script(from) ? NULL : standard_program(course, name);
    if (program)
        LIST_ADD(starters,
                 (Starter){path_join(kit_root(), EXERCISE_TEMPLATE "/exercises/" NEUTRAL_SCRIPT),
                           path_join(name, HOME_SCRIPT), folder, course, name, program});
}

static Starters exercise_starters(const Exercise *exercise) {
    Starters starters = {0};
    add_exercise(&starters, &exercise->course, exercise->name, exercise->folder);
    return starters;
}

static Starters course_starters(const Workspace *workspace, const Course *course) {
    Starters starters = {0};
    LIST_EACH (name, course->exercises)
        add_exercise(&starters, course, *name, path_join(workspace->root, *name));
    add_folder(&starters, (Starter){.path = path_join(kit_root(), "jobs/templates"),
                                    .name = "templates",
                                    .folder = path_join(workspace->root, "templates")});
    return starters;
}

static const char *path_in_copy(const Starter *starter, const Site *site) {
    return path_join(starter->folder, localise_name(path_name(starter->name), site));
}

/* As a copy for that site is given it today. */
static Problem read_fresh(const Starter *starter, const Site *site, Contents *fresh) {
    TRY(localise_file(starter->path, site, fresh));
    const char *text = fresh->text;
    if (starter->program)
        text = text_replace(text, "NAME", text_shell_word(starter->program));
    else if (starter->course && text_ends(starter->name, ".md"))
        text = localise_order(text, starter->exercise, starter->course->exercises);
    if (text != fresh->text)
        *fresh = (Contents){text_copy(text), strlen(text)};
    return NULL;
}

/* An installed kit has no such script, and was held to a stricter rule when it was installed. */
Problem starters_check_kit(void) {
    const char *script = path_join(kit_root(), "packaging/starters");
    Outcome outcome;
    if (!file_exists(script))
        return NULL;
    TRY(process_run((Process){.arguments = WORDS(script, "unsolved"), .mode = OUTPUT_MERGED},
                    &outcome));
    return outcome.status ? text_trim(outcome.output) : NULL;
}

static bool holds(const char *path, Contents contents) {
    Contents now;
    return !file_read(path, contents.size, &now) && now.size == contents.size &&
           memcmp(now.text, contents.text, now.size) == 0;
}

static bool is_untouched(const Starter *starter, const Given *given, const char *path,
                         const Site *site) {
    Contents now, fresh;
    return (!file_read(path, LARGEST_STARTER, &now) && given_as(given, now)) ||
           (!read_fresh(starter, site, &fresh) && holds(path, fresh));
}

bool starters_untouched(const Exercise *exercise, const char *name, const char *path,
                        const Site *site) {
    Ledger ledger;
    name = path_join(exercise->name, name);
    const Given *given =
        ledger_read(&exercise->workspace, &ledger) ? NULL : ledger_find(ledger, name);
    Starters starters = exercise_starters(exercise);
    LIST_EACH (starter, starters)
        if (text_equal(starter->name, name))
            return is_untouched(starter, given, path, site);
    return false;
}

/* Whether the kit's file has changed, in a way that shows in a copy for that site. */
static bool is_corrected(const Starter *starter, const Given *given, const Site *site) {
    Contents in_kit, fresh;
    return !file_read(starter->path, LARGEST_STARTER, &in_kit) && !given_from(given, in_kit) &&
           !read_fresh(starter, site, &fresh) && !given_as(given, fresh) &&
           !holds(path_in_copy(starter, site), fresh);
}

Strings starters_outdated(const Workspace *workspace) {
    Strings names = {0};
    Ledger ledger;
    const Site *site;
    Course course;
    if (!workspace->is_copy || ledger_read(workspace, &ledger) || course_of(workspace, &course) ||
        site_read(workspace->site_file, &site))
        return names;
    Starters starters = course_starters(workspace, &course);
    LIST_EACH (starter, starters) {
        PoolMark mark = pool_mark();
        bool outdated = is_corrected(starter, ledger_find(ledger, starter->name), site);
        pool_release(mark);
        if (outdated)
            LIST_ADD(&names, path_join(path_folder(starter->name),
                                       localise_name(path_name(starter->name), site)));
    }
    return names;
}

Problem starters_replace(const char *path, const char *text, size_t size) {
    if (holds(path, (Contents){(char *)text, size}))
        return NULL;
    if (file_exists(path)) {
        const char *kept;
        TRY(file_keep(path, &kept));
        say("kept your %s as %s", path, path_name(kept));
    }
    return file_write(path, text, size, 0666);
}

/* It takes the place of an earlier offer, unless that has been edited too. */
static Problem offer(const char *path, const Given *given, Contents fresh, Laying *laying) {
    const char *beside = text_format("%s.new", path);
    Contents earlier;
    if (!file_read(beside, LARGEST_STARTER, &earlier) && given_as(given, earlier))
        unlink(beside);
    TRY(starters_replace(beside, fresh.text, fresh.size));
    say("%s may hold work of yours, so it stays. The kit's new version is beside it: %s", path,
        path_name(beside));
    laying->offered++;
    return NULL;
}

static Problem update_answers(const char *path, const Given *given, Contents fresh,
                              Laying *laying) {
    Contents own;
    if (file_read_text(path, MIB, &own))
        return offer(path, given, fresh, laying);
    SheetUpdate update = sheet_updated(own.text, fresh.text);
    if (update.added.count || update.withdrawn.count) {
        TRY(file_save(path, update.text));
        laying->replaced++;
    }
    if (update.added.count)
        say("%s has new questions at its end: %s", path, text_join(update.added, ", "));
    if (update.withdrawn.count)
        say("%s: these are not asked now, so their lines are comments: %s", path,
            text_join(update.withdrawn, ", "));
    return update.reworded ? offer(path, given, fresh, laying) : NULL;
}

static Problem port_edited(const char *path, Laying *laying) {
    Contents ported;
    TRY(localise_script(path, laying->old_site, laying->site, &ported, &laying->notes));
    laying->replaced += !holds(path, ported);
    return starters_replace(path, ported.text, ported.size);
}

static Problem update_file(const Starter *starter, const char *path, Contents fresh,
                           Laying *laying) {
    const Given *given = ledger_find(laying->ledger, starter->name);
    if (is_untouched(starter, given, path, laying->old_site)) {
        laying->replaced++;
        return file_write(path, fresh.text, fresh.size, 0666);
    }
    if (is_job_script(path))
        TRY(port_edited(path, laying));
    if (!is_corrected(starter, given, laying->site))
        return NULL;
    return (text_equal(path_name(path), "answers.txt") ? update_answers : offer)(path, given, fresh,
                                                                                 laying);
}

static Problem put_back(const char *path, Contents fresh, Laying *laying) {
    laying->replaced++;
    return starters_replace(path, fresh.text, fresh.size);
}

static Problem lay_contents(const Starter *starter, const char *path, Laying *laying) {
    Contents in_kit, fresh;
    TRY(file_read(starter->path, LARGEST_STARTER, &in_kit));
    TRY(read_fresh(starter, laying->site, &fresh));
    if (!file_exists(path)) {
        TRY(folder_make(starter->folder));
        TRY(file_write(path, fresh.text, fresh.size, 0666));
        laying->added++;
    } else if (!holds(path, fresh)) {
        TRY(laying->mode == LAY_UPDATE ? update_file(starter, path, fresh, laying)
                                       : put_back(path, fresh, laying));
    }
    ledger_note(&laying->ledger, starter->name, in_kit, fresh);
    return NULL;
}

static Problem lay_file(const Starter *starter, Laying *laying) {
    const char *path = path_in_copy(starter, laying->site);
    if (laying->mode == LAY_UPDATE) {
        const char *old = path_in_copy(starter, laying->old_site);
        if (!file_exists(path) && file_exists(old) && rename(old, path) != 0)
            return text_format("cannot rename %s: %m", old);
    }
    /* An untouched file that the ledger lacks is only noted in it. */
    if (laying->mode != LAY_MISSING || !file_exists(path) ||
        (!ledger_find(laying->ledger, starter->name) &&
         is_untouched(starter, NULL, path, laying->site)))
        TRY(lay_contents(starter, path, laying));
    return access(starter->path, X_OK) == 0 ? file_let_run(path) : NULL;
}

static Problem lay_all(Starters starters, Laying *laying) {
    LIST_EACH (starter, starters)
        TRY(lay_file(starter, laying));
    return NULL;
}

Problem starters_lay_course(const Workspace *workspace, const Course *course, Laying *laying) {
    return lay_all(course_starters(workspace, course), laying);
}

Problem starters_lay_exercise(const Exercise *exercise, Laying *laying) {
    return lay_all(exercise_starters(exercise), laying);
}

Problem starters_lay(const char *from, const char *to, Laying *laying) {
    Starters starters = {0};
    add_folder(&starters, (Starter){.path = from, .name = path_name(from), .folder = to});
    return lay_all(starters, laying);
}
