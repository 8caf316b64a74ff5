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

static const char *spelling(const Option *option) {
    return text_trim(text_format("--%s %s", option->name, option->value ? option->value : ""));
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

Status command_run(const Command *command, int count, char **arguments) {
    struct option known[MOST_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    for (int i = 0; i < option_count(command); i++) {
        const Option *option = &command->options[i];
        known[i + 1] = (struct option){
            option->name, option->value ? required_argument : no_argument, NULL, FIRST_OPTION + i};
    }

    Call call = {.command = command};
    for (int found; (found = getopt_long(count, arguments, ":h", known, NULL)) != -1;) {
        if (found == 'h')
            return show_help(command);
        if (found == ':')
            return misused(command, text_format("%s needs a value", arguments[optind - 1]));
        if (found == '?')
            return misused(command, optopt && optopt < FIRST_OPTION
                                        ? text_format("unknown option -%c", optopt)
                                        : text_format("unknown option %s", arguments[optind - 1]));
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
