/* What can be proved of an exercise by reading it. */
#include <string.h>

#include "answers/question.h"
#include "author/proof.h"
#include "base/pattern.h"
#include "base/process.h"
#include "course/localise.h"
#include "lint/lint.h"
#include "mark/marking.h"
#include "mark/sources.h"

#define KEY_FAULT(proof, line, ...) \
    proof_fault(proof, (proof)->solved.key.document->path, line, __VA_ARGS__)

/* NULL, and a fault, if it cannot be read. */
static const char *text_of(Proof *proof, const char *path) {
    Contents contents;
    Problem problem = file_read_text(path, MIB, &contents);
    if (problem)
        proof_problem(proof, path, "unreadable", problem);
    return problem ? NULL : contents.text;
}

static void prove_quotes(Proof *proof, const char *page) {
    const Exercise *exercise = &proof->solved;
    const char *const *command =
        WORDS(path_join(kit_root(), "src/author/quotes"), page, path_folder(page),
              exercise->starters, exercise->solution, exercise->course.root, kit_root());
    Outcome outcome;
    Problem problem = process_run((Process){.arguments = command, .mode = OUTPUT_MERGED}, &outcome);
    Strings lines = text_split(problem ? problem : outcome.output, "\n");
    LIST_EACH (line, lines)
        proof_problem(proof, page, "quote", text_format("%s:%s", page, *line));
}

static void prove_pages(Proof *proof) {
    const Exercise *exercise = &proof->solved;
    if (exercise->key.hints.count < 2)
        KEY_FAULT(proof, 1, "hints", "it needs at least two [hint] sections");
    const char *lesson = path_join(exercise->starters, "README.md");
    if (text_of(proof, lesson))
        prove_quotes(proof, lesson);
    const char *path = path_join(exercise->solution, "README.md"), *page = text_of(proof, path);
    if (!page)
        return;
    prove_quotes(proof, path);
    Strings names = key_names(&exercise->key, STEP_QUESTION);
    LIST_EACH (name, names)
        if (!pattern_find(text_format("`%s[` ]|^ *%s =", *name, *name), page, NULL))
            proof_fault(proof, path, 0, "question", "it does not name the question `%s`", *name);
}

/* Whether it could be read. */
static bool prove_sheet(Proof *proof, const char *path, bool blank) {
    Document sheet;
    Problem problem = keyvalue_read(path, &sheet);
    if (problem) {
        proof_problem(proof, path, "sheet", problem);
        return false;
    }
    Strings wanted = key_names(&proof->solved.key, STEP_QUESTION);
    size_t same = 0;
    const Entry *entries = sheet.top.entries.items;
    while (same < sheet.top.entries.count && same < wanted.count &&
           text_equal(entries[same].key, wanted.items[same]))
        same++;
    if (same < sheet.top.entries.count || same < wanted.count)
        proof_fault(proof, path, same < sheet.top.entries.count ? entries[same].line : 0, "sheet",
                    "it must have the key's questions, in this order: %s",
                    wanted.count ? text_join(wanted, ", ") : "none");
    LIST_EACH (entry, sheet.top.entries)
        if (blank && *entry->value)
            proof_fault(proof, path, entry->line, "sheet", "the starter has an answer to %s",
                        entry->key);
    return true;
}

static void prove_choices(Proof *proof, const char *path) {
    const char *text = text_of(proof, path);
    Strings lines = text_lines(text ? text : ""), offered = {0}, groups;
    LIST_EACH (line, lines) {
        if (pattern_find("^# +\\(?([a-z])\\) ", *line, &groups))
            LIST_ADD(&offered, groups.items[1]);
        if (!pattern_find("^([^# ]+) *=", *line, &groups))
            continue;
        const Step *step = key_step(&proof->solved.key, STEP_QUESTION, groups.items[1]);
        if (step && question_kind(step->section) == answer_kind("choice")) {
            const char *known = text_join(question_fixed(step->section, "a", NULL).choices, " ");
            if (!text_equal(text_join(offered, " "), known))
                proof_fault(proof, path, line - lines.items + 1, "choices",
                            "%s offers the choices '%s', and the key has an answer or a sentence "
                            "for '%s'",
                            step->name, text_join(offered, " "), known);
        }
        offered = (Strings){0};
    }
}

static const char *how_to_record(const Exercise *exercise) {
    if (text_starts(exercise->solution, path_join(kit_root(), "solutions/")))
        return text_format("on a GPU, type: make record EX=%s", exercise->number);
    return "solve it in a working copy, run its job on a GPU, and copy the output here";
}

/* A recording shows what the solved files do only if each of them is as its job found it. */
static void prove_fresh(Proof *proof, const Output *output) {
    Strings lines = text_lines(output->text), changed = {0};
    LIST_EACH (line, lines) {
        const char *name = pattern_group("^source: [0-9]+ [0-9]+ (.+)$", *line), *now;
        if (name && !strings_contain(changed, name) &&
            (sources_line(proof->solved.folder, name, &now) || !text_equal(now, *line)))
            LIST_ADD(&changed, name);
    }
    if (changed.count)
        proof_fault(proof, output->path, 0, "stale-recording",
                    "this job ran an earlier %s; to record it again, %s", text_join(changed, ", "),
                    how_to_record(&proof->solved));
}

static const Output *recording_of(const Marking *marking, const char *run) {
    LIST_EACH (output, marking->outputs)
        if (text_equal(path_name(output->path), text_format("%s.out", run)))
            return output;
    return NULL;
}

static void prove_recording(Proof *proof, const Marking *marking, const Run *run) {
    const Output *own = recording_of(marking, run->name);
    if (!own) {
        proof_skip(proof, run->optional ? "optional" : "no-recording",
                   "the run %s: there is no recorded/%s.out from a GPU", run->name, run->name);
        return;
    }
    const char *fault = own->on_model && !run->on_model ? "came from the CPU model"
                        : !output_fits(own, run)        ? "does not fit the run's is and is_not"
                                                        : output_judge(own, run, NULL).reason;
    if (fault)
        proof_fault(proof, own->path, 0, "recording", "this job %s", fault);
}

static void prove_lint(Proof *proof, const char *name) {
    Script script;
    if (script_read(path_join(proof->solved.folder, name), &script))
        return;
    Findings findings = lint_script(&script, proof->site, proof->solved.folder);
    LIST_EACH (finding, findings)
        if (finding->severity == SEVERITY_ERROR)
            proof_fault(proof, proof_source(proof, name), finding->line, finding->id, "%s",
                        finding->message);
}

static void prove_runs(Proof *proof, const Marking *marking) {
    const Key *key = &proof->solved.key;
    Strings linted = {0};
    LIST_EACH (run, key->runs) {
        const char *script = run->script ? run->script : HOME_SCRIPT;
        Strings files = {0};
        LIST_ADD(&files, script);
        LIST_EACH (source, run->sources)
            LIST_ADD(&files, *source);
        LIST_EACH (file, files)
            if (!file_exists(path_join(proof->starter.folder, *file)))
                KEY_FAULT(proof, key_step(key, STEP_RUN, run->name)->section->line, "run",
                          "the run %s names %s, which the exercise does not have", run->name,
                          *file);
        if (run->fails == FAILS_NO && !strings_contain(linted, script) &&
            !key_step(key, STEP_SCRIPT, run->script ? script : "job")) {
            LIST_ADD(&linted, script);
            prove_lint(proof, script);
        }
        prove_recording(proof, marking, run);
    }
}

static Mark with_answer(Marking marking, const Step *step, const char *answer) {
    marking.sheet.answers = (Section){0};
    if (answer)
        LIST_ADD(&marking.sheet.answers.entries, (Entry){step->name, answer, 1});
    return mark_question(&marking, step);
}

static void prove_wrong_answers(Proof *proof, const Marking *marking, const Step *step,
                                const char *right) {
    const int line = step->section->line;
    const char *hedged = text_format("%s or 987654321", right);
    for (const char *const *wrong = WORDS("987654321", "zz", hedged); *wrong; wrong++)
        if (with_answer(*marking, step, *wrong).state != MARK_FAILED)
            KEY_FAULT(proof, line, "question", "%s = %s does not fail", step->name, *wrong);
    if (with_answer(*marking, step, NULL).state != MARK_TO_DO)
        KEY_FAULT(proof, line, "question", "%s may be left blank", step->name);
    Strings known = question_wrong_answers(step->section);
    LIST_EACH (wrong, known) {
        const Entry *sentence = section_entry(step->section, text_format("wrong %s", *wrong));
        Mark mark = with_answer(*marking, step, *wrong);
        if (mark.state != MARK_FAILED || !text_equal(mark.next, sentence->value))
            KEY_FAULT(proof, sentence->line, "question", "%s = %s does not get this sentence",
                      step->name, *wrong);
    }
}

static void prove_question(Proof *proof, const Marking *marking, const Step *step) {
    const Entry *answer = sheet_answer(&marking->sheet, step->name);
    if (step->optional && !answer)
        return;
    const char *setting = question_missing_setting(step->section, marking->site);
    const char *run = section_value(step->section, "run");
    if (setting) {
        proof_skip(proof, "site", "the question %s: it needs a site's %s", step->name, setting);
        return;
    }
    Mark mark = mark_question(marking, step);
    if (mark.state == MARK_PASSED && answer)
        prove_wrong_answers(proof, marking, step, answer->value);
    else if (run && !recording_of(marking, run) && mark.state != MARK_FAILED)
        proof_skip(proof, "no-recording", "the question %s: its answer is in recorded/%s.out",
                   step->name, run);
    else
        proof_fault(proof, marking->sheet.path, answer ? answer->line : 0, "answer",
                    "the key does not pass this: %s",
                    mark.message ? mark.message : text_format("%s is blank", step->name));
}

static void prove_questions(Proof *proof, Marking *marking) {
    const Exercise *exercise = &proof->solved;
    const char *blank = path_join(exercise->starters, "answers.txt");
    const char *solved = path_join(exercise->solution, "answers.txt");
    if (!key_step(&exercise->key, STEP_QUESTION, NULL) && !file_exists(blank))
        return;
    if (prove_sheet(proof, blank, true))
        prove_choices(proof, blank);
    if (!prove_sheet(proof, solved, false))
        return;
    Problem problem = sheet_read(solved, key_names(&exercise->key, STEP_QUESTION), &marking->sheet);
    if (problem)
        proof_problem(proof, solved, "sheet", problem);
    LIST_EACH (step, exercise->key.steps)
        if (!problem && step->kind == STEP_QUESTION)
            prove_question(proof, marking, step);
}

static void prove_script(Proof *proof, const Marking *marking, const Step *step) {
    const char *name = text_equal(step->name, "job") ? HOME_SCRIPT : step->name;
    Mark mark = mark_script(marking, step);
    if (mark.state != MARK_PASSED)
        proof_fault(proof, proof_source(proof, name), 0, "script",
                    "the solved script does not pass\n%s", mark.next ? mark.next : "");
    if (mark_script(&(Marking){.exercise = &proof->starter}, step).state != MARK_FAILED)
        KEY_FAULT(proof, step->section->line, "script", "the starter passes this as it is");
}

void prove_texts(Proof *proof) {
    const Exercise *exercise = &proof->solved;
    const size_t earlier = proof->faults.count;
    Marking marking = {.exercise = exercise,
                       .site = proof->site,
                       .lesson_site = proof->site,
                       .outputs = outputs_in(path_join(exercise->solution, "recorded"))};
    LIST_EACH (output, marking.outputs)
        prove_fresh(proof, output);
    prove_pages(proof);
    prove_runs(proof, &marking);
    prove_questions(proof, &marking);
    LIST_EACH (step, exercise->key.steps)
        if (step->kind == STEP_SCRIPT)
            prove_script(proof, &marking, step);
    if (proof->faults.count == earlier)
        LIST_ADD(&proof->proved, "the key, pages, sheets and scripts agree");
}
