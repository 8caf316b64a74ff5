#include "author/review.h"
#include "author/scaffold.h"
#include "base/files.h"
#include "cli/command.h"
#include "course/copy.h"
#include "course/localise.h"
#include "course/withhold.h"

static Status ended(Problem problem) {
    return problem ? complain(STATUS_USAGE, "%s", problem) : STATUS_FINE;
}

static Problem read_named(Strings operands, Course *course) {
    const char *folder = operands.count ? *operands.items : workspace_course_above(".");
    return folder ? course_read(folder, course)
                  : "this folder is in no course; give a course's folder";
}

static Status start(Strings operands) {
    return ended(scaffold_course(operands.items[0]));
}

static Status add(Strings operands) {
    return ended(scaffold_exercise(operands.items[0], operands.items[1]));
}

static Status check(Strings operands) {
    Course course;
    Problem problem = read_named(operands, &course);
    Strings named = operands.count ? (Strings){operands.items + 1, operands.count - 1} : operands;
    return problem ? ended(problem) : review_course(&course, named);
}

/* Installing and the pages read this. */
static Status list(Strings operands) {
    Course course;
    Problem problem = read_named(operands, &course);
    if (problem)
        return ended(problem);
    say("%s", course.title);
    LIST_EACH (name, course.exercises)
        say("%s/exercises/%s", course_home(&course, *name), *name);
    return STATUS_FINE;
}

/* Installing and the pages read this. */
static Status graded(Strings operands) {
    Course course;
    Problem problem = read_named(operands, &course);
    if (problem)
        return ended(problem);
    LIST_EACH (name, course.graded)
        say("%s", *name);
    return STATUS_FINE;
}

/* Installing reads this. Its patterns must arrive byte for byte, so it is not made printable. */
static Status withhold(Strings operands) {
    Key key;
    Problem problem = key_read(operands.items[0], &key);
    if (!problem)
        fputs(withheld_text(&key), stdout);
    return ended(problem);
}

/* For installing, figures and the pages, which may be run by others than the course's owner. */
static Status scratch(Strings operands) {
    return ended(copy_make((CopyRequest){.course = operands.items[0],
                                         .folder = operands.items[1],
                                         .site = operands.items[2],
                                         .quiet = true}));
}

/* The pages read this. */
static Status show(Strings operands) {
    const char *path = operands.items[0], *name = path_name(path);
    const Site *site;
    Contents contents;
    Problem problem = site_find(operands.items[1], &site);
    problem = problem ? problem : localise_solved(path, site, &contents);
    if (problem)
        return ended(problem);
    say("%s", localise_name(text_equal(name, NEUTRAL_SCRIPT) ? HOME_SCRIPT : name, site));
    fputs(text_printable(contents.text), stdout);
    return STATUS_FINE;
}

static const struct {
    const char *name, *operands;
    size_t fewest, most;
    Status (*run)(Strings operands);
} actions[] = {
    {"new", "DIR", 1, 1, start},
    {"add", "DIR NAME", 2, 2, add},
    {"check", "[DIR [EX...]]", 0, ANY_NUMBER, check},
    {"list", "[DIR]", 0, 1, list},
    {"graded", "[DIR]", 0, 1, graded},
    {"withhold", "KEY", 1, 1, withhold},
    {"scratch", "DIR COPY SITE", 3, 3, scratch},
    {"show", "FILE SITE", 2, 2, show},
};

static Status run(const Call *call) {
    Strings operands = {call->operands.items + 1, call->operands.count - 1};
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        if (!text_equal(call_operand(call, 0), actions[i].name))
            continue;
        if (operands.count < actions[i].fewest || operands.count > actions[i].most)
            return complain(STATUS_USAGE, "usage: warpshop course %s %s", actions[i].name,
                            actions[i].operands);
        return actions[i].run(operands);
    }
    return complain(STATUS_USAGE, "course has no '%s'\nusage: warpshop course %s",
                    call_operand(call, 0), call->command->operands);
}

const Command course_command = {
    .name = "course",
    .operands = "new DIR | add DIR NAME | check [DIR [EX...]] | list [DIR] | graded [DIR] | "
                "withhold KEY | scratch DIR COPY SITE | show FILE SITE",
    .summary = "start a course of your own, add an exercise to it, and prove it",
    .audience = FOR_INSTRUCTORS,
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run,
};
