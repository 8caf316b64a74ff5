/* What must hold of every exercise in the kit. Each case lists all the faults that it finds. */
#include <string.h>

#include "../lib/test.h"
#include "answers/question.h"
#include "base/pattern.h"
#include "course/localise.h"
#include "mark/mark.h"
#include "mark/sources.h"

static Strings faults;

#define FAULT(exercise, ...) \
    LIST_ADD(&faults, text_format("%s: %s", (exercise)->name, text_format(__VA_ARGS__)))

static void for_each_exercise(void (*check)(const Exercise *)) {
    Strings folders = folder_glob(kit_root(), "exercises/[0-9]*");
    EXPECT(folders.count > 0 && folders.count == exercise_names().count);
    faults = (Strings){0};
    LIST_EACH (folder, folders) {
        Exercise exercise;
        Problem problem = exercise_open((Workspace){.root = "."}, path_name(*folder), &exercise);
        if (problem)
            LIST_ADD(&faults, problem);
        else
            check(&exercise);
    }
    if (faults.count)
        FAIL("\n    %s", text_join(faults, "\n    "));
}

static const char *text_of(const Exercise *exercise, const char *folder, const char *name) {
    Contents contents = {.text = ""};
    Problem problem = file_read(path_join(folder, name), MIB, &contents);
    if (problem)
        FAULT(exercise, "%s", problem);
    return contents.text;
}

static void check_parts(const Exercise *exercise) {
    if (exercise->key.hints.count < 2)
        FAULT(exercise, "it has fewer than two hints");
    text_of(exercise, exercise->starters, "README.md");
    LIST_EACH (run, exercise->key.runs) {
        text_of(exercise, exercise->starters, run->script ? run->script : HOME_SCRIPT);
        LIST_EACH (source, run->sources)
            text_of(exercise, exercise->starters, *source);
    }
}

TEST(each_has_a_valid_key_a_lesson_two_hints_and_the_files_that_its_runs_name) {
    for_each_exercise(check_parts);
}

static void check_sheet_names(const Exercise *exercise, const char *folder, bool blank) {
    const char *path = path_join(folder, "answers.txt");
    Document sheet = {0};
    Problem problem = keyvalue_read(path, &sheet);
    Strings names = {0};
    LIST_EACH (entry, sheet.top.entries) {
        LIST_ADD(&names, entry->key);
        if (blank && *entry->value)
            FAULT(exercise, "the starter has an answer to %s", entry->key);
    }
    const char *wanted = text_join(key_names(&exercise->key, STEP_QUESTION), " ");
    if (problem || !text_equal(text_join(names, " "), wanted))
        FAULT(exercise, "%s should have, in this order: %s", path, wanted);
}

static void check_names(const Exercise *exercise) {
    check_sheet_names(exercise, exercise->starters, true);
    check_sheet_names(exercise, exercise->solution, false);
    const char *page = text_of(exercise, exercise->solution, "README.md");
    Strings names = key_names(&exercise->key, STEP_QUESTION);
    LIST_EACH (name, names)
        if (*page && !pattern_find(text_format("`%s[` ]|^ *%s =", *name, *name), page, NULL))
            FAULT(exercise, "the solution page does not name `%s`", *name);
}

TEST(the_key_both_answer_files_and_the_page_name_the_same_questions) {
    for_each_exercise(check_names);
}

static void check_choices(const Exercise *exercise) {
    Strings lines = text_lines(text_of(exercise, exercise->starters, "answers.txt"));
    Strings offered = {0}, groups;
    LIST_EACH (line, lines) {
        if (pattern_find("^# +\\(?([a-z])\\) ", *line, &groups))
            LIST_ADD(&offered, groups.items[1]);
        if (!pattern_find("^([^# ]+) *=", *line, &groups))
            continue;
        const Step *step = key_step(&exercise->key, STEP_QUESTION, groups.items[1]);
        if (step && question_kind(step->section) == answer_kind("choice") &&
            !text_equal(text_join(offered, ""),
                        text_join(question_fixed(step->section, "a", NULL).choices, "")))
            FAULT(exercise, "%s offers other choices than the key has sentences for", step->name);
        offered = (Strings){0};
    }
}

TEST(every_wrong_choice_has_its_sentence) {
    for_each_exercise(check_choices);
}

static void lay_over(const char *from, const Exercise *exercise) {
    EXPECT_FINE(folder_make(exercise->folder));
    Strings paths = folder_glob(from, "*");
    LIST_EACH (path, paths)
        if (!folder_exists(*path) && !text_ends(*path, ".out"))
            EXPECT_FINE(file_copy(*path, path_join(exercise->folder, path_name(*path))));
}

/* A recording stays a fair example when a comment in its source is reworded. */
static void stamp_sources(const Exercise *exercise, Output *output) {
    const char *line;
    output->text = text_replace(output->text, "\nsource: ", "\nrecorded source: ");
    LIST_EACH (run, exercise->key.runs)
        LIST_EACH (source, run->sources)
            if (!sources_line(exercise->folder, *source, &line))
                output->text = text_format("%s\n%s\n", output->text, line);
}

static Marking solved(const Exercise *exercise) {
    lay_over(exercise->starters, exercise);
    lay_over(exercise->solution, exercise);
    Marking marking;
    EXPECT_FINE(marking_begin(exercise, KERNEL_HERE, &marking));
    EXPECT_FINE(site_find(HOME_SITE, &marking.site));
    marking.outputs = outputs_in(path_join(exercise->solution, "recorded"));
    LIST_EACH (output, marking.outputs)
        stamp_sources(exercise, output);
    return marking;
}

static void check_recordings(const Exercise *exercise) {
    Marking marking = solved(exercise);
    LIST_EACH (run, exercise->key.runs) {
        const Output *own = NULL;
        LIST_EACH (output, marking.outputs)
            if (text_equal(path_name(output->path), text_format("%s.out", run->name)))
                own = output;
        const char *fault = !own                              ? "is missing"
                            : own->on_model && !run->on_model ? "came from the CPU model"
                            : !output_fits(own, run)
                                ? "does not fit its run"
                                : output_judge(own, run, exercise->folder).reason;
        if (fault && (own || !run->optional))
            FAULT(exercise, "recorded/%s.out %s", run->name, fault);
    }
}

TEST(each_run_has_a_recording_from_a_gpu_that_completes_it) {
    for_each_exercise(check_recordings);
}

static Mark with_answer(Marking marking, const Step *step, const char *answer) {
    marking.sheet.answers = (Section){0};
    if (answer)
        LIST_ADD(&marking.sheet.answers.entries, (Entry){step->name, answer, 1});
    return mark_question(&marking, step);
}

static void check_wrong_answers(const Marking *marking, const Step *step, const char *right) {
    const char *hedged = text_format("%s or 987654321", right);
    for (const char *const *wrong = WORDS("987654321", "zz", hedged); *wrong; wrong++)
        if (with_answer(*marking, step, *wrong).state != MARK_FAILED)
            FAULT(marking->exercise, "%s = %s does not fail", step->name, *wrong);
    if (with_answer(*marking, step, NULL).state != MARK_TO_DO)
        FAULT(marking->exercise, "%s may be left blank", step->name);
    Strings known = question_wrong_answers(step->section);
    LIST_EACH (wrong, known) {
        Mark mark = with_answer(*marking, step, *wrong);
        if (mark.state != MARK_FAILED ||
            !text_equal(mark.next, section_value(step->section, text_format("wrong %s", *wrong))))
            FAULT(marking->exercise, "%s = %s does not get its sentence", step->name, *wrong);
    }
}

static void check_answers(const Exercise *exercise) {
    Marking marking = solved(exercise);
    LIST_EACH (step, exercise->key.steps) {
        const Entry *answer = sheet_answer(&marking.sheet, step->name);
        if (step->kind != STEP_QUESTION || (step->optional && !answer))
            continue;
        if (question_missing_setting(step->section, marking.site))
            continue;
        Mark mark = mark_question(&marking, step);
        if (mark.state == MARK_PASSED && answer)
            check_wrong_answers(&marking, step, answer->value);
        else
            FAULT(exercise, "%s",
                  mark.message ? mark.message : text_format("%s is blank", step->name));
    }
}

TEST(solved_answers_pass_and_blank_or_wrong_ones_fail) {
    for_each_exercise(check_answers);
}

static void check_scripts(const Exercise *exercise) {
    Marking marking = solved(exercise);
    Exercise starter = *exercise;
    starter.folder = exercise->starters;
    LIST_EACH (step, exercise->key.steps) {
        if (step->kind != STEP_SCRIPT)
            continue;
        Mark mark = mark_script(&marking, step);
        if (mark.state != MARK_PASSED)
            FAULT(exercise, "the solved %s fails: %s", step->name, mark.next);
        if (mark_script(&(Marking){.exercise = &starter}, step).state != MARK_FAILED)
            FAULT(exercise, "the starter %s passes", step->name);
    }
}

TEST(solved_scripts_pass_and_starters_do_not) {
    for_each_exercise(check_scripts);
}
