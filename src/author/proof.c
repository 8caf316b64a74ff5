#include "author/proof.h"

#include <string.h>

#include "base/pattern.h"
#include "course/copy_frame.h"
#include "course/localise.h"
#include "course/starters.h"

static const char *with_own_paths(const Proof *proof, const char *text) {
    if (!proof->solved.folder)
        return text;
    text = text_replace(text, proof->starter.folder, proof->starter.starters);
    return text_replace(text, proof->solved.folder, proof->solved.solution);
}

void proof_fault(Proof *proof, const char *path, long line, const char *id, const char *format,
                 ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = with_own_paths(proof, text_vformat(format, arguments));
    va_end(arguments);
    LIST_ADD(&proof->faults, (Finding){path, line, SEVERITY_ERROR, id, message, NULL});
}

void proof_skip(Proof *proof, const char *id, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    LIST_ADD(
        &proof->unproved,
        (Finding){.id = id, .message = with_own_paths(proof, text_vformat(format, arguments))});
    va_end(arguments);
}

void proof_problem(Proof *proof, const char *path, const char *id, Problem problem) {
    Strings parts;
    if (text_starts(problem, path) &&
        pattern_find("^:([0-9]+): (.*)", problem + strlen(path), &parts))
        proof_fault(proof, path, strtol(parts.items[1], NULL, 10), id, "%s", parts.items[2]);
    else
        proof_fault(proof, path, 0, id, "%s", problem);
}

const char *proof_source(const Proof *proof, const char *name) {
    const char *neutral = text_equal(name, HOME_SCRIPT) ? NEUTRAL_SCRIPT : name;
    const Exercise *solved = &proof->solved;
    for (const char *const *folder = WORDS(solved->solution, solved->starters); *folder; folder++)
        for (const char *const *each = WORDS(name, neutral); *each; each++)
            if (file_exists(path_join(*folder, *each)))
                return path_join(*folder, *each);
    return path_join(solved->starters, neutral);
}

bool is_solved_file(const char *path) {
    return !folder_exists(path) &&
           !pattern_find("^(README\\.md|key\\.txt|spec[._-].*|baseline\\.cu)$", path_name(path),
                         NULL);
}

static Problem lay_starters(const Proof *proof, Exercise *exercise) {
    const char *root;
    TRY(folder_scratch(&root));
    Workspace frame = workspace_copy_at(root);
    TRY(folder_make(workspace_file(&frame, "")));
    TRY(frame_lay(&frame, exercise->course.root));
    exercise->folder = path_join(root, exercise->name);
    TRY(folder_make(exercise->folder));
    return starters_lay_exercise(exercise, &(Laying){.site = proof->site});
}

static Problem lay_solved_file(const Proof *proof, const char *path) {
    const char *name = text_equal(path_name(path), NEUTRAL_SCRIPT) ? HOME_SCRIPT : path_name(path);
    const char *to = path_join(proof->solved.folder, name);
    if (!is_job_script(name))
        return file_copy(path, to);
    Contents script;
    TRY(localise_file(path, proof->site, &script));
    return file_write(to, script.text, script.size, 0666);
}

static Problem lay_both(Proof *proof) {
    TRY(site_find(HOME_SITE, &proof->site));
    TRY(lay_starters(proof, &proof->starter));
    proof->solved = proof->starter;
    TRY(lay_starters(proof, &proof->solved));
    Strings paths = folder_glob(proof->solved.solution, "*");
    LIST_EACH (path, paths)
        if (is_solved_file(*path))
            TRY(lay_solved_file(proof, *path));
    return NULL;
}

bool proof_begin(const Course *course, const char *name, Proof *proof) {
    *proof = (Proof){0};
    Problem problem = exercise_open((Workspace){0}, course, name, &proof->starter);
    if (!problem && proof->starter.key.is_withheld)
        problem =
            "this is a graded exercise's key as students have it, with no answers or hints to "
            "prove. Check the folder that it was installed from";
    if (problem)
        proof_problem(proof, path_join(proof->starter.solution, "key.txt"), "key", problem);
    else if ((problem = lay_both(proof)))
        proof_problem(proof, proof->starter.starters, "unreadable", problem);
    return !problem;
}
