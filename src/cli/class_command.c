#include <unistd.h>

#include "base/files.h"
#include "class/class_view.h"
#include "cli/command.h"
#include "queue/interrupt.h"

enum { LONGEST_REFRESH = 3600 };

typedef struct {
    const char *folder;
    Course course;
    const char *page, *sheet; /* the files to write, or NULL */
    long refresh;             /* seconds, or 0 */
} Request;

static bool is_standard_output(const char *path) {
    return text_equal(path, "-") || text_equal(path, "/dev/stdout");
}

static Problem read_request(const Call *call, Request *request) {
    *request = (Request){.folder = call_operand(call, 0),
                         .page = call_option(call, "html"),
                         .sheet = call_option(call, "csv")};
    const char *refresh = call_option(call, "refresh"), *named = call_option(call, "course");
    if (refresh && (!text_to_long(refresh, &request->refresh) || request->refresh < 1 ||
                    request->refresh > LONGEST_REFRESH))
        return text_format("--refresh takes whole seconds, from 1 to %d", LONGEST_REFRESH);
    if (refresh &&
        (!request->page || is_standard_output(request->page) || is_standard_output(request->sheet)))
        return "--refresh rewrites files, as in: --html room.html --refresh 10";
    Workspace here = workspace_find(".");
    return named ? course_read(named, &request->course) : course_of(&here, &request->course);
}

static Problem export(const char *path, const char *text, bool is_first) {
    if (is_standard_output(path)) {
        fputs(text, stdout);
        return NULL;
    }
    /* A browser may be reading it by now, so even the file behind a link is replaced whole. */
    const char *real = is_first ? NULL : path_real(path);
    TRY(file_save(real ? real : path, text));
    if (is_first)
        say("wrote %s", path);
    return NULL;
}

static Problem export_all(const Request *request, const Class *class, bool is_first) {
    if (request->page)
        TRY(export(request->page, class_html(class, request->refresh), is_first));
    return request->sheet ? export(request->sheet, class_csv(class), is_first) : NULL;
}

static void say_how_to_join(const Request *request) {
    const char *root = request->course.root;
    say("Nobody has joined yet. A student joins with: warpshop init ~/gpu-course --class %s%s",
        text_shell_word(path_real(request->folder)),
        text_equal(root, course_default()) ? ""
                                           : text_format(" --course %s", text_shell_word(root)));
}

/* The warnings come last, where they cannot push anyone off the first screen. */
static Problem show(const Request *request) {
    Class class;
    TRY(class_read(request->folder, &request->course, &class));
    if (request->page || request->sheet)
        TRY(export_all(request, &class, true));
    else if (class.students.count)
        class_print(&class);
    else
        say_how_to_join(request);
    LIST_EACH (warning, class.warnings)
        complain(STATUS_FINE, "%s", *warning);
    return NULL;
}

static Problem rewrite(const Request *request) {
    Class class;
    TRY(class_read(request->folder, &request->course, &class));
    return export_all(request, &class, false);
}

/* A shared disk can fail for a moment, so trouble is told and the next round tries again. */
static void keep_fresh(const Request *request) {
    interrupt_catch();
    say("Rewriting every %ld s, until Ctrl-C.", request->refresh);
    fflush(stdout);
    while (!interrupt_signal() && sleep(request->refresh) == 0) {
        PoolMark mark = pool_mark();
        Problem problem = rewrite(request);
        if (problem)
            complain(STATUS_FINE, "%s", problem);
        pool_release(mark);
    }
    interrupt_pass_on();
}

static Status run(const Call *call) {
    Request request;
    Problem problem = read_request(call, &request);
    if (problem || (problem = show(&request)))
        return complain(STATUS_USAGE, "%s", problem);
    if (request.refresh)
        keep_fresh(&request);
    return STATUS_FINE;
}

const Command class_command = {
    .name = "class",
    .operands = "DIR",
    .summary = "who has finished what, who is stuck, and on what",
    .audience = FOR_INSTRUCTORS,
    .fewest_operands = 1,
    .most_operands = 1,
    .options = {{"html", "F", "write one self-contained page; - for standard output"},
                {"refresh", "SECONDS", "keep rewriting that page, which reloads itself"},
                {"csv", "F", "write a sheet, with a row for each student and exercise"},
                {"course", "DIR", "the class's course, if it is not the one in use here"}},
    .run = run,
};
