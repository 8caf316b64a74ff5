/* An exercise's own programs on the CPU model: for `check --cpu`, and for `model_required`. */
#include <string.h>

#include "base/files.h"
#include "base/pattern.h"
#include "mark/model_programs.h"
#include "mark/trouble.h"

enum { RUN_SECONDS = 120 };

static Mark mark_program(const Marking *marking, const ModelPrograms *programs, const char *line) {
    bool may_leak = !key_flag(&marking->exercise->key.document->top, "model_required");
    Process process = model_program(programs, line);
    process.mode = OUTPUT_MERGED;
    process.time_limit = RUN_SECONDS;
    process.announce = !marking->is_watched;
    Outcome outcome;
    Problem problem = process_run(process, &outcome);
    const char *command = process_command_line(process.arguments) + strlen("./");
    const char *label = text_format("%s, on the CPU model", command);
    if (problem && !file_exists(path_join(programs->folder, *process.arguments)))
        return (Mark){.state = MARK_FAILED, .message = label, .next = problem};
    const char *trouble = problem ? problem : outcome.status ? trouble_in(outcome.output) : NULL;
    if (trouble)
        return mark_hindered(label, trouble);
    Strings skip;
    bool passed = pattern_find("^PASSED", outcome.output, NULL);
    bool skipped = pattern_find("^SKIPPED:? *(.*)", outcome.output, &skip);
    bool failed = pattern_find("^FAILED", outcome.output, NULL) ||
                  (!may_leak && pattern_find(" \\[leak\\]$", outcome.output, NULL));
    if (outcome.timed_out)
        return (Mark){.state = MARK_FAILED,
                      .message = text_format("%s, did not end in %d s", label, RUN_SECONDS)};
    if (!failed && !outcome.status && passed)
        return (Mark){.state = MARK_ON_MODEL, .message = label};
    if (!failed && (outcome.status == STATUS_CANNOT || !outcome.status))
        return (Mark){.state = MARK_SKIPPED,
                      .message = label,
                      .next = skipped ? skip.items[1] : model_last_lines(outcome.output)};
    const char *next = model_last_lines(outcome.output);
    if (pattern_find(" \\[(out-of-bounds|(shared|global|stream)-race)\\]$", outcome.output, NULL))
        next = text_format("%s\nTo see it as a picture: %s show %s", next, workspace_command(),
                           marking->exercise->number);
    return (Mark){.state = MARK_FAILED, .message = label, .next = next};
}

Marks mark_on_model(const Marking *marking) {
    Marks marks = {0};
    ModelPrograms programs;
    if (!marking->is_watched)
        say("Building and running on the CPU model, which checks results and measures no speed.");
    Mark built = model_programs_build(marking->exercise, !marking->is_watched, &programs);
    if (built.state != MARK_PASSED) {
        LIST_ADD(&marks, built);
        return marks;
    }
    LIST_EACH (command, programs.commands)
        LIST_ADD(&marks, mark_program(marking, &programs, *command));
    return marks;
}
