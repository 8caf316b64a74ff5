/* warpshop show: draws what a kernel does, from a run on the CPU model. */
#include "base/files.h"
#include "base/pattern.h"
#include "cli/program.h"
#include "show/page.h"
#include "show/question.h"
#include "show/record.h"
#include "show/scene.h"

/* What is to be drawn: a program of the user's own, or else an exercise's work. */
typedef struct {
    Call program; /* it has no operands for an exercise */
    Process process;
    Exercise exercise;
    const char *kernel; /* the file with the exercise's function, or NULL */
} Subject;

static bool has_function(const char *file, const char *name) {
    Contents source;
    return !file_read_text(file, 16 * MIB, &source) &&
           pattern_find(text_format("^[^/\"]*\\<%s\\s*\\(", name), source.text, NULL);
}

/* A kernel's file may have a main too, so one with both is a kernel's only if EX is named. */
static bool is_program(const char *file, const Step *kernel, bool is_named) {
    return !kernel ||
           (has_function(file, "main") && !(is_named && has_function(file, kernel->name)));
}

static Problem find_subject(const Call *call, Subject *subject) {
    const char *file = call_option(call, "file");
    const char *first = call->operands.count > call->after_dashes ? call_operand(call, 0) : NULL;
    *subject = (Subject){.program = *call};
    bool names_source = first && program_is_source(first);
    if (names_source && file)
        return "name the files either with --file or without it";
    const char *source = names_source ? first : file, *named = names_source ? NULL : first;
    Problem unknown = exercise_find(named, &subject->exercise);
    if (unknown && (named || !source))
        return unknown;
    const Step *step = unknown ? NULL : key_step(&subject->exercise.key, STEP_KERNEL, NULL);
    bool is_alone = call->operands.count == (first != NULL);
    if (source && (is_program(source, step, named) || (!is_alone && !named))) {
        subject->program.operands = (Strings){0};
        LIST_ADD(&subject->program.operands, source);
        for (size_t i = first != NULL; i < call->operands.count; i++)
            LIST_ADD(&subject->program.operands, call->operands.items[i]);
        return NULL;
    }
    if (!is_alone)
        return text_format(
            "unexpected '%s': an exercise takes no arguments, and --size sets its size",
            call_operand(call, first != NULL));
    subject->program.operands = (Strings){0};
    if (step)
        subject->kernel =
            source ? source : exercise_path(&subject->exercise, text_format("%s.cu", step->name));
    return NULL;
}

static Status record(Subject *subject, Wish wish, Trace *trace) {
    if (subject->kernel)
        return record_kernel(&subject->exercise, subject->kernel, wish, trace);
    if (!subject->program.operands.count)
        return record_exercise(&subject->exercise, wish, trace);
    Outcome built = {0};
    Problem problem = subject->process.arguments
                          ? NULL
                          : program_build(&subject->program, &built, &subject->process);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    if (built.status)
        return built.status == STATUS_CANNOT ? STATUS_CANNOT : STATUS_WRONG;
    return record_program(subject->program.operands.items[0], subject->process, wish, trace);
}

static void say_what_else(const Trace *trace, Picture *picture) {
    Places lines = scene_lines(trace, ANY_CHOICE);
    Strings numbers = {0};
    LIST_EACH (line, lines)
        if (!trace->main || text_equal(line->file, trace->main))
            LIST_ADD(&numbers, text_format("%ld", line->line));
    if (!numbers.count)
        return;
    picture_say(picture, "%s", "");
    picture_say(picture, "For more, add --block 0, --thread 0, --html FILE, or --line %s%s.",
                numbers.count > 1 ? "with one of " : "", text_join(numbers, " "));
}

static Status draw(const Trace *trace, Question question, Choice choice) {
    Picture picture = {0};
    if (question_is_open(question)) {
        scene_overview(trace, &picture);
        say_what_else(trace, &picture);
    } else {
        if (choice.line.file)
            picture_say(&picture, "%s  %s", trace_place_name(trace, choice.line),
                        trace_line_text(trace, choice.line));
        size_t before = picture.rows.count;
        scene_of(trace, choice, &picture);
        if (picture.rows.count == before)
            picture_say(&picture, "There, %s uses no global or shared memory.",
                        trace_who(trace, choice));
        if (!trace_has_whole_block(trace, choice.launch, choice.block))
            picture_say(
                &picture,
                "This is a window: the run is too long for all of this block's accesses to be drawn.");
    }
    picture_print(&picture);
    return scene_has_mistake(trace) ? STATUS_WRONG : trace->lacks ? STATUS_CANNOT : STATUS_FINE;
}

static Status run(const Call *call) {
    const char *size = call_option(call, "size"), *page = call_option(call, "html");
    Question question = {call_option(call, "launch"), call_option(call, "block"),
                         call_option(call, "warp"),   call_option(call, "thread"),
                         call_option(call, "step"),   call_option(call, "line")};
    Wish wish = {.sizes = text_split(size ? size : "", "x, ")};
    Subject subject;
    Problem problem = find_subject(call, &subject);
    if (!problem && size && (!subject.kernel || !wish.sizes.count))
        problem =
            "--size is for an exercise's function, as in --size 40x48. Give a program its own arguments after --";
    if (!problem && !subject.program.operands.count &&
        (call->letters.count || call_option(call, "devices")))
        problem = "-I, -D and --devices are for a program of your own, and not for an exercise";
    if (!problem && page && (program_is_source(page) || text_ends(page, ".cuh")))
        problem =
            text_format("--html would write over %s: name a page, such as picture.html", page);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);

    Trace trace;
    Choice choice = ANY_CHOICE;
    Status status = record(&subject, wish, &trace);
    if (status != STATUS_FINE)
        return status;
    if (!question_is_open(question) && (problem = question_choice(&trace, question, &choice)))
        return complain(STATUS_USAGE, "%s", problem);
    /* A block past the window needs a second run, which starts its window there. */
    Choice wanted = question_is_open(question) ? scene_culprit(&trace) : choice;
    wish.block = wanted.block;
    if (wanted.block > 0 && !trace_has_whole_block(&trace, wanted.launch, wanted.block) &&
        (status = record(&subject, wish, &trace)) != STATUS_FINE)
        return status;
    if (!question_is_open(question) && (problem = question_choice(&trace, question, &choice)))
        return complain(STATUS_USAGE, "%s", problem);

    if (page && (problem = page_write(&trace, choice, page)))
        return complain(STATUS_USAGE, "%s", problem);
    status = draw(&trace, question, choice);
    if (page)
        say("The page is in %s\nIt needs no other file, so you can copy it to your own computer.",
            page);
    return status;
}

const Command show_command = {
    .name = "show",
    .operands = "[EX | FILE...] [-- ARGS]",
    .summary = "draw what your kernel does: who wrote each element, sectors, banks, races, streams",
    .audience = FOR_STUDENTS,
    .most_operands = ANY_NUMBER,
    .options = {{"file", "F.cu", "draw that kernel file, or that whole program"},
                {"html", "F", "also write a page, with the source beside the pictures"},
                {"size", "N[xN...]", "call the exercise's function at that size"},
                {"line", "N", "one warp's addresses on that line, over the sectors or the banks"},
                {"block", "X[,Y]", "all that one block reads and writes"},
                {"warp", "N", "only that warp of the block"},
                {"thread", "X[,Y]", "only that thread of the block"},
                {"step", "N", "only what lies between the Nth barrier and the next"},
                {"launch", "N", "in the Nth launch"},
                PROGRAM_OPTIONS},
    .run = run,
};
