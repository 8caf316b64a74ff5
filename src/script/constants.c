#include "script/constants.h"

#include <ctype.h>
#include <string.h>

#include "script/commands.h"

enum { MOST_CONSTANTS = 50, LONGEST_WORD = 500 };

static bool in_name(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

/* Any other mention, as in `read NAME` or ${NAME:=x}, may change it. */
static bool is_set_once(const Script *script, const char *name) {
    size_t mentions = 0, length = strlen(name);
    for (const char *at = script->text; (at = strstr(at, name)); at += length) {
        char before = at > script->text ? at[-1] : ' ';
        bool is_option = before == '-' && at - 1 > script->text && at[-2] == ' ';
        mentions += !in_name(before) && !in_name(at[length]) && before != '$' && !is_option &&
                    !(before == '{' && at[length] == '}');
    }
    return mentions == 1;
}

static const Constant *constant_at(Constants constants, const char *text, size_t *length) {
    bool braced = text[1] == '{';
    LIST_EACH (constant, constants) {
        size_t end = 1 + braced + strlen(constant->name);
        *length = end + braced;
        if (text_starts(text + 1 + braced, constant->name) &&
            (braced ? text[end] == '}' : !in_name(text[end])))
            return constant;
    }
    return NULL;
}

/* The word as the shell will see it, or NULL if that is not known. */
static const char *expansion(Constants constants, const char *text) {
    const char *done = "";
    for (const char *dollar; (dollar = strchr(text, '$'));) {
        size_t length;
        const Constant *constant = constant_at(constants, dollar, &length);
        if (!constant || strlen(done) + strlen(text) > LONGEST_WORD)
            return NULL;
        done = text_format("%s%.*s%s", done, (int)(dollar - text), text, constant->value);
        text = dollar + length;
    }
    return *done && !strchr(text, '`') ? text_format("%s%s", done, text) : NULL;
}

static Words expand_words(const Script *script, Constants constants, Words words) {
    bool any = false;
    LIST_EACH (word, words)
        any |= word->expands;
    if (!any)
        return words;
    Words expanded = {0};
    LIST_EACH (word, words) {
        const char *text = word->expands ? expansion(constants, word->text) : NULL;
        Strings parts = text ? text_split(text, " \t\n") : (Strings){0};
        if (!parts.count)
            LIST_ADD(&expanded, *word);
        else if (script->text[word->span.start] != '$')
            LIST_ADD(&expanded, (Word){text, word->span, false});
        else
            LIST_EACH (part, parts)
                LIST_ADD(&expanded, (Word){*part, word->span, false});
    }
    return expanded;
}

Constants script_constants(const Script *script) {
    Constants constants = {0};
    size_t tried = 0;
    LIST_EACH (command, script->commands) {
        if (command->depth || *command->before || tried == MOST_CONSTANTS ||
            (command->words.count && !text_equal(command_name(command), "export")))
            continue;
        Words settings = command_settings(command);
        LIST_EACH (setting, settings) {
            const char *text =
                setting->expands ? expansion(constants, setting->text) : setting->text;
            size_t length = 0;
            while (text && in_name(text[length]))
                length++;
            if (!length || text[length] != '=' || strpbrk(text, "($`") || tried == MOST_CONSTANTS)
                continue;
            tried++;
            const char *name = text_slice(text, length);
            if (is_set_once(script, name))
                LIST_ADD(&constants, (Constant){name, text + length + 1, *setting});
        }
    }
    return constants;
}

const Constant *constant_named(Constants constants, const char *text) {
    size_t length;
    const Constant *constant = *text == '$' ? constant_at(constants, text, &length) : NULL;
    return constant && !text[length] ? constant : NULL;
}

void script_expand_constants(Script *script) {
    Constants constants = script_constants(script);
    if (!constants.count)
        return;
    /* Copies of the script share its list. */
    ShellCommands own = {0};
    LIST_EACH (command, script->commands)
        LIST_ADD(&own, *command);
    script->commands = own;
    LIST_EACH (command, script->commands) {
        command->assignments = expand_words(script, constants, command->assignments);
        command->words = expand_words(script, constants, command->words);
    }
}
