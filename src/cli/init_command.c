#include "cli/command.h"
#include "course/copy.h"
#include "course/workspace.h"

static Status run(const Call *call) {
    CopyRequest request = {.folder = call_operand(call, 0),
                           .site = call_option(call, "site"),
                           .course = call_option(call, "course"),
                           .class_folder = call_option(call, "class"),
                           .update = call_option(call, "update") != NULL};
    Workspace here = workspace_find(".");
    if (!request.folder && !here.is_copy)
        return complain(STATUS_USAGE, "init needs a folder, as in: warpshop init ~/gpu-course");
    request.folder = request.folder ? request.folder : here.root;
    Problem problem = copy_make(request);
    return problem ? complain(STATUS_USAGE, "%s", problem) : STATUS_FINE;
}

const Command init_command = {
    .name = "init",
    .operands = "DIR",
    .summary = "make your own working copy of the course, or add what one is missing",
    .audience = FOR_STUDENTS,
    .most_operands = 1,
    .options = {{"site", "S", "the cluster's name or site file, if it is not recognised"},
                {"course", "DIR", "a course's folder, in place of the one that the kit gives"},
                {"class", "DIR", "share your progress in the instructor's folder; 'none' stops"},
                {"update", NULL,
                 "take corrections, new exercises and a changed site file, keeping your work"}},
    .run = run,
};
