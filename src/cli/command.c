#include "cli/command.h"

#include <getopt.h>

#include "course/workspace.h"

enum { FIRST_OPTION = 256 }; /* past every short option */

static int option_count(const Command *command) {
    int count = 0;
    while (count < MOST_OPTIONS && command->options[count].name)
        count++;
    return count;
}

const char *call_option(const Call *call, const char *name) {
    for (int i = 0; i < option_count(call->command); i++)
        if (text_equal(call->command->options[i].name, name))
            return call->values[i];
    return NULL;
}

const char *call_operand(const Call *call, size_t index) {
    return index < call->operands.count ? call->operands.items[index] : NULL;
}

Problem call_site(const Call *call, const Site **site, const char **why) {
    return site_choose(call_option(call, "site"), workspace_find(".").site_file, site, why);
}

static bool is_letter(const Option *option) {
    return !option->name[1];
}

static const char *spelling(const Option *option) {
    return text_trim(text_format("%s%s %s", is_letter(option) ? "-" : "--", option->name,
                                 option->value ? option->value : ""));
}

static const char *usage(const Command *command) {
    Strings words = {0};
    strings_add_all(&words, WORDS("usage: warpshop", command->name));
    for (int i = 0; i < option_count(command); i++)
        LIST_ADD(&words, text_format("[%s]", spelling(&command->options[i])));
    strings_add_all(&words, WORDS(command->operands));
    return text_trim(text_join(words, " "));
}

static Status show_help(const Command *command) {
    say("%s\n  %s", usage(command), command->summary);
    for (int i = 0; i < option_count(command); i++)
        say("%s  %-16s %s", i ? "" : "\n", spelling(&command->options[i]),
            command->options[i].help);
    return STATUS_FINE;
}

static Status misused(const Command *command, const char *how) {
    return complain(STATUS_USAGE, "%s\n%s", how, usage(command));
}

/* Fills in getopt_long's table of long options, and returns its string of short ones. */
static const char *describe_options(const Command *command, struct option *known) {
    const char *letters = ":h";
    *known++ = (struct option){"help", no_argument, NULL, 'h'};
    for (int i = 0; i < option_count(command); i++) {
        const Option *option = &command->options[i];
        if (is_letter(option))
            letters = text_format("%s%s:", letters, option->name);
        else
            *known++ =
                (struct option){option->name, option->value ? required_argument : no_argument, NULL,
                                FIRST_OPTION + i};
    }
    return letters;
}

static size_t count_after_dashes(int count, char **arguments) {
    for (int i = 1; i < count; i++)
        if (text_equal(arguments[i], "--"))
            return count - 1 - i;
    return 0;
}

Status command_run(const Command *command, int count, char **arguments) {
    Call call = {.command = command, .after_dashes = count_after_dashes(count, arguments)};
    if (command->reads_own_options) {
        strings_add_all(&call.operands, (const char *const *)arguments + 1);
        return command->run(&call);
    }

    struct option known[MOST_OPTIONS + 2] = {0};
    const char *letters = describe_options(command, known);
    for (int found; (found = getopt_long(count, arguments, letters, known, NULL)) != -1;) {
        if (found == 'h')
            return show_help(command);
        if (found == ':')
            return misused(command, text_format("%s needs a value", arguments[optind - 1]));
        if (found == '?')
            return misused(command, optopt && optopt < FIRST_OPTION
                                        ? text_format("unknown option -%c", optopt)
                                        : text_format("unknown option %s", arguments[optind - 1]));
        if (found < FIRST_OPTION)
            strings_add_all(&call.letters, WORDS(text_format("-%c", found), optarg));
        else
            call.values[found - FIRST_OPTION] = optarg ? optarg : "";
    }
    strings_add_all(&call.operands, (const char *const *)arguments + optind);

    if (call.operands.count < command->fewest_operands)
        return misused(command, text_format("%s needs %s", command->name, command->operands));
    if (call.operands.count > command->most_operands)
        return misused(command,
                       text_format("unexpected '%s'", call_operand(&call, command->most_operands)));
    return command->run(&call);
}
