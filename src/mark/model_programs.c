#include "mark/model_programs.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/pattern.h"
#include "mark/trouble.h"

enum { BUILD_SECONDS = 600, LINES_SHOWN = 12 };

const char *model_last_lines(const char *text) {
    Strings all = text_split(text, "\n"), lines = {0};
    LIST_EACH (line, all)
        if (!text_starts(*line, "source: "))
            LIST_ADD(&lines, *line);
    size_t skipped = lines.count > LINES_SHOWN ? lines.count - LINES_SHOWN : 0;
    return lines.count ? text_join((Strings){lines.items + skipped, lines.count - skipped}, "\n")
                       : NULL;
}

Mark mark_hindered(const char *label, const char *trouble) {
    return (Mark){.state = MARK_SKIPPED, .message = label, .next = trouble, .hindered = true};
}

static Mark build(const Exercise *exercise, bool announce, const char **into) {
    const char *label = "building for the CPU model";
    Problem problem = folder_scratch(into);
    if (problem)
        return mark_hindered(label, problem);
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
                                    .announce = announce},
                          &outcome);
    if (!outcome.status)
        return (Mark){.state = MARK_PASSED};
    if (problem || (problem = trouble_in(outcome.output)))
        return mark_hindered(label, problem);
    return (Mark){
        .state = MARK_FAILED,
        .message = label,
        .cause = "build",
        .next = text_format("%s%s", outcome.timed_out ? "It took too long.\n" : "",
                            model_last_lines(text_format("%s\nmake failed", outcome.output)))};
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

Mark model_programs_build(const Exercise *exercise, bool announce, ModelPrograms *programs) {
    Mark built = build(exercise, announce, &programs->folder);
    programs->commands = section_values(&exercise->key.document->top, "model_run");
    if (built.state == MARK_PASSED && !programs->commands.count)
        programs->commands = programs_in(programs->folder);
    return built;
}

/* The command can start with NAME=VALUE settings, as in a shell. It is no job, wherever we are. */
Process model_program(const ModelPrograms *programs, const char *command) {
    Strings environment = {0}, words = text_split(command, " ");
    strings_add_all(&environment, WORDS("BACKEND=cpu", "SLURMD_NODENAME"));
    for (; words.count > 1 && strchr(*words.items, '='); words.items++, words.count--)
        LIST_ADD(&environment, *words.items);
    words = text_split(text_format("./%s", text_join(words, " ")), " ");
    return (Process){
        .arguments = words.items, .folder = programs->folder, .environment = environment.items};
}
