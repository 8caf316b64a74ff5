/* An exercise's own programs on the CPU model: for `check --cpu`, and for `model_required`. */
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/pattern.h"
#include "base/process.h"
#include "mark/marking.h"
#include "mark/trouble.h"

enum { BUILD_SECONDS = 600, RUN_SECONDS = 120, LINES_SHOWN = 12 };

static const char *last_lines(const char *text) {
    Strings all = text_split(text, "\n"), lines = {0};
    LIST_EACH (line, all)
        if (!text_starts(*line, "source: "))
            LIST_ADD(&lines, *line);
    size_t skipped = lines.count > LINES_SHOWN ? lines.count - LINES_SHOWN : 0;
    return lines.count ? text_join((Strings){lines.items + skipped, lines.count - skipped}, "\n")
                       : NULL;
}

static Mark hindered(const char *label, const char *trouble) {
    return (Mark){.state = MARK_SKIPPED, .message = label, .next = trouble, .hindered = true};
}

/* The command can start with NAME=VALUE settings, as in a shell. It is no job, wherever we are. */
static Mark mark_program(const char *folder, const char *line, bool may_leak) {
    Strings environment = {0}, words = text_split(line, " ");
    strings_add_all(&environment, WORDS("BACKEND=cpu", "SLURMD_NODENAME"));
    for (; words.count > 1 && strchr(*words.items, '='); words.items++, words.count--)
        LIST_ADD(&environment, *words.items);
    const char *command = text_join(words, " ");
    words = text_split(text_format("./%s", command), " ");
    Outcome outcome;
    Problem problem = process_run((Process){.arguments = words.items,
                                            .folder = folder,
                                            .environment = environment.items,
                                            .mode = OUTPUT_MERGED,
                                            .time_limit = RUN_SECONDS,
                                            .announce = true},
                                  &outcome);
    const char *label = text_format("%s, on the CPU model", command);
    if (problem && !file_exists(path_join(folder, *words.items)))
        return (Mark){.state = MARK_FAILED, .message = label, .next = problem};
    const char *trouble = problem ? problem : outcome.status ? trouble_in(outcome.output) : NULL;
    if (trouble)
        return hindered(label, trouble);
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
                      .next = skipped ? skip.items[1] : last_lines(outcome.output)};
    return (Mark){.state = MARK_FAILED, .message = label, .next = last_lines(outcome.output)};
}

static Mark build(const Exercise *exercise, const char **into) {
    const char *label = "building for the CPU model";
    Problem problem = folder_scratch(into);
    if (problem)
        return hindered(label, problem);
    Strings words = {0};
    strings_add_all(&words, WORDS("make", "-k", "BACKEND=cpu", text_format("INTO=%s", *into)));
    if (access(exercise->folder, W_OK) != 0)
        LIST_ADD(&words, text_format("CACHE=%s/cache", *into));
    Outcome outcome;
    problem = process_run((Process){.arguments = words.items,
                                    .folder = exercise->folder,
                                    .environment = OWN_MAKE,
                                    .mode = OUTPUT_MERGED,
                                    .time_limit = BUILD_SECONDS,
                                    .announce = true},
                          &outcome);
    if (!outcome.status)
        return (Mark){.state = MARK_PASSED};
    if (problem || (problem = trouble_in(outcome.output)))
        return hindered(label, problem);
    return (Mark){.state = MARK_FAILED,
                  .message = label,
                  .cause = "build",
                  .next = text_format("%s%s", outcome.timed_out ? "It took too long.\n" : "",
                                      last_lines(text_format("%s\nmake failed", outcome.output)))};
}

static Strings programs_in(const char *folder) {
    Strings names = {0}, paths = folder_glob(folder, "*");
    struct stat status;
    LIST_EACH (path, paths)
        if (pattern_find("/[^./]+$", *path, NULL) && stat(*path, &status) == 0 &&
            S_ISREG(status.st_mode) && status.st_mode & S_IXUSR)
            LIST_ADD(&names, path_name(*path));
    return names;
}

Marks mark_on_model(const Marking *marking) {
    Marks marks = {0};
    const char *folder;
    say("Building and running on the CPU model, which checks results and measures no speed.");
    Mark built = build(marking->exercise, &folder);
    if (built.state != MARK_PASSED) {
        LIST_ADD(&marks, built);
        return marks;
    }
    const Section *top = &marking->exercise->key.document->top;
    Strings commands = section_values(top, "model_run");
    commands = commands.count ? commands : programs_in(folder);
    LIST_EACH (command, commands)
        LIST_ADD(&marks, mark_program(folder, *command, !key_flag(top, "model_required")));
    return marks;
}
