#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/process.h"
#include "cli/command.h"

/* The script reads plain text alone. This gives the setting that leads it to a plain copy. */
static Problem copy_layout(const char *layout, const char **setting) {
    Contents contents;
    const char *folder;
    TRY(file_read_text(layout, 64 * KIB, &contents));
    TRY(folder_scratch(&folder));
    const char *copy = path_join(folder, "layout");
    const char *plain = text_plain(text_unix_lines(contents.text));
    *setting = text_format("SANDBOX_PLAIN_LAYOUT=%s", copy);
    return file_write(copy, plain, strlen(plain), 0600);
}

static Status run(const Call *call) {
    const char *layout = getenv("SANDBOX_LAYOUT"), *setting = "SANDBOX_PLAIN_LAYOUT";
    if (layout && *layout && text_equal(call_operand(call, 0), "start")) {
        Problem unread = copy_layout(layout, &setting);
        if (unread)
            return complain(STATUS_USAGE, "SANDBOX_LAYOUT: %s", unread);
    }
    const char *script = path_join(kit_root(), "src/sandbox/sandbox");
    Outcome outcome;
    /* Without DIR, the list ends one word early. */
    const char *const *arguments = WORDS(script, call_operand(call, 0), call_operand(call, 1));
    Problem problem =
        process_run((Process){.arguments = arguments, .environment = WORDS(setting)}, &outcome);
    return problem ? complain(STATUS_CANNOT, "%s", problem) : (Status)outcome.status;
}

const Command sandbox_command = {
    .name = "sandbox",
    .operands = "start|stop [DIR]",
    .summary = "a real Slurm and Lmod on this machine alone, to rehearse on",
    .audience = FOR_INSTRUCTORS,
    .fewest_operands = 1,
    .most_operands = 2,
    .run = run,
};
