#include "base/files.h"
#include "class/class_view.h"
#include "cli/command.h"

static const struct {
    const char *option;
    const char *(*render)(const Class *class);
} exports[] = {{"html", class_html}, {"csv", class_csv}};

static Problem export(const char *path, const char *text) {
    if (text_equal(path, "-") || text_equal(path, "/dev/stdout")) {
        fputs(text, stdout);
        return NULL;
    }
    TRY(file_save(path, text));
    say("wrote %s", path);
    return NULL;
}

static Problem show(const Call *call) {
    Class class;
    const char *folder = call_operand(call, 0);
    const char *named = call_option(call, "course");
    Workspace here = workspace_find(".");
    Course course;
    TRY(named ? course_read(named, &course) : course_of(&here, &course));
    TRY(class_read(folder, &course, &class));
    LIST_EACH (warning, class.warnings)
        complain(STATUS_FINE, "%s", *warning);
    for (size_t i = 0; i < COUNT_OF(exports); i++)
        if (call_option(call, exports[i].option))
            TRY(export(call_option(call, exports[i].option), exports[i].render(&class)));
    if (call_option(call, "html") || call_option(call, "csv"))
        return NULL;
    if (class.students.count)
        class_print(&class);
    else
        say("Nobody has joined yet. A student joins with: warpshop init ~/gpu-course --class %s%s",
            text_shell_word(path_real(folder)),
            text_equal(course.root, course_default())
                ? ""
                : text_format(" --course %s", text_shell_word(course.root)));
    return NULL;
}

static Status run(const Call *call) {
    Problem problem = show(call);
    return problem ? complain(STATUS_USAGE, "%s", problem) : STATUS_FINE;
}

const Command class_command = {
    .name = "class",
    .operands = "DIR",
    .summary = "who has finished what, who is stuck, and on what",
    .audience = FOR_INSTRUCTORS,
    .fewest_operands = 1,
    .most_operands = 1,
    .options = {{"html", "F", "write one self-contained page; - for standard output"},
                {"csv", "F", "write a sheet, with a row for each student and exercise"},
                {"course", "DIR", "the class's course, if it is not the one in use here"}},
    .run = run,
};
