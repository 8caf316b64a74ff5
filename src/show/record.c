#include "show/record.h"

#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/pattern.h"
#include "mark/kernel_run.h"
#include "mark/model_programs.h"

enum { RUN_SECONDS = 120 };

static Problem run_traced(Process process, const char *path, Wish wish, Trace *trace,
                          Outcome *outcome) {
    Strings environment = {0};
    strings_add_all(&environment, WORDS("WARPSHOP_CPU_PROFILE",
                                        text_format("WARPSHOP_CPU_TRACE_BLOCK=%ld", wish.block)));
    strings_add_all(&environment, process.environment);
    process.environment = environment.items;
    process.mode = OUTPUT_COLLECTED;
    process.time_limit = RUN_SECONDS;
    process.keeps_input &= !isatty(STDIN_FILENO); /* nobody would see what it asks */
    TRY(process_run(process, outcome));
    if (outcome->timed_out)
        return text_format("%s did not end in %d s: run it at a smaller size", trace->source,
                           RUN_SECONDS);
    if (!file_exists(path))
        return text_format(
            "%s gave nothing to draw.\n%s", trace->source,
            text_replace(text_format("  | %s", text_trim(text_format("%s%s", outcome->output,
                                                                     outcome->errors))),
                         "\n", "\n  | "));
    return trace_read(path, trace);
}

Status record_kernel(const Exercise *exercise, const char *file, Wish wish, Trace *trace) {
    KernelCheck check = kernel_of(exercise, file);
    KernelCopy copy;
    KernelRun built = {0};
    Problem problem = kernel_copy_read(&check, &copy);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    if ((problem = kernel_build_on_model(&check, &copy, &built)))
        return complain(STATUS_CANNOT, "%s cannot be drawn here: %s", file, problem);
    if (!built.compiled) {
        LIST_EACH (line, built.before)
            say("%s", *line);
        return complain(verdict_status(built.verdict), "%s", built.summary);
    }
    *trace = (Trace){.folder = copy.folder, .source = file, .main = kernel_source_name(&check)};
    Strings words = {0};
    strings_add_all(&words, WORDS(path_join(copy.folder, check.name), "--show", "trace"));
    LIST_EACH (size, wish.sizes)
        LIST_ADD(&words, *size);
    /* The same inputs give the same picture. No exercise computes for long on the same data. */
    const char *seed = getenv("WARPSHOP_SEED");
    const char *const *environment =
        WORDS(text_format("WARPSHOP_SEED=%s", seed && *seed ? seed : "1"),
              "WARPSHOP_CPU_STEPS=100000000", "WARPSHOP_CPU_TRACE");
    Outcome ran = {0};
    problem = run_traced(
        (Process){.arguments = words.items, .folder = copy.folder, .environment = environment},
        path_join(copy.folder, "trace"), wish, trace, &ran);
    const char *refusal =
        problem && ran.status == STATUS_USAGE ? strstr(ran.errors, "it takes a size") : NULL;
    if (refusal)
        return complain(STATUS_USAGE, "--size: %s", refusal);
    return problem
               ? complain(ran.status == STATUS_CANNOT ? STATUS_CANNOT : STATUS_WRONG, "%s", problem)
               : STATUS_FINE;
}

static Status record(Process process, Wish wish, Trace *trace) {
    const char *folder;
    Problem problem = folder_scratch(&folder);
    if (problem)
        return complain(STATUS_CANNOT, "%s", problem);
    const char *path = path_join(folder, "trace");
    Strings environment = {0};
    strings_add_all(&environment, WORDS(text_format("WARPSHOP_CPU_TRACE=%s", path)));
    if (process.environment)
        strings_add_all(&environment, process.environment);
    process.environment = environment.items;
    Outcome ran = {0};
    if ((problem = run_traced(process, path, wish, trace, &ran)))
        return complain(file_exists(path) ? STATUS_WRONG : STATUS_CANNOT, "%s", problem);
    if (ran.status && !trace->finding && !trace->lacks) {
        const char *failure = pattern_group("^FAILED:? *(.*)", ran.output);
        LIST_ADD(&trace->said,
                 failure ? failure : text_format("the program ended with status %d", ran.status));
    }
    return STATUS_FINE;
}

Status record_program(const char *source, Process process, Wish wish, Trace *trace) {
    *trace = (Trace){.folder = ".", .source = source, .main = source};
    return record(process, wish, trace);
}

Status record_exercise(const Exercise *exercise, Wish wish, Trace *trace) {
    ModelPrograms programs;
    Mark built = model_programs_build(exercise, false, &programs);
    if (built.state != MARK_PASSED)
        return complain(built.hindered ? STATUS_CANNOT : STATUS_WRONG, "%s failed:\n%s",
                        built.message, built.next);
    if (!programs.commands.count)
        return complain(STATUS_CANNOT, "%s has no CUDA C program to draw", exercise->name);
    LIST_EACH (command, programs.commands) {
        Process process = model_program(&programs, *command);
        Trace own = {.folder = exercise->folder, .source = path_name(process.arguments[0])};
        Status status = record(process, wish, &own);
        if (status != STATUS_FINE)
            return status;
        if (own.finding || own.said.count || command == programs.commands.items)
            *trace = own;
        if (own.finding || own.said.count)
            break;
    }
    return STATUS_FINE;
}
