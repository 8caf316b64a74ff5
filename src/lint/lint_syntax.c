/* Lint rules for whether the shell can read a script. Bash itself is the judge. */
#include <string.h>

#include "base/pattern.h"
#include "base/process.h"
#include "lint/lint_rules.h"

enum { BASH_SECONDS = 10 };

static bool is_shell(const Script *script) {
    return among(script->interpreter, "bash sh");
}

/* A backslash protects the blank after it, and the command then ends with its line. */
static void mend_continuation(Lint *lint, const Word *word) {
    const Script *script = &lint->script;
    const char *start = script->text + word->span.start, *end = script->text + word->span.end;
    const char *rest = end + strspn(end, " \t");
    bool ends_so = end - start >= 2 && end[-2] == '\\' && strchr(" \t", end[-1]);
    if (ends_so && *rest == '\n' && (end - start == 2 || strspn(rest + 1, " \t-"))) {
        edit_replace(&lint->edits, word->span.end - 1, rest - script->text, "");
        lint_mended(lint, script_span(script, word->span.end - 1, 0).line, "broken-continuation",
                    "a blank follows the backslash, so the command ends on this line",
                    "delete all that comes after the backslash");
    } else if (text_starts(start, "\\ #") || (ends_so && *rest == '#')) {
        lint_error(lint, word->span.line, "broken-continuation",
                   "a comment follows the backslash, so the command ends on this line",
                   "move the comment above the command");
    }
}

void mend_continuations(Lint *lint) {
    LIST_EACH (command, lint->script.commands)
        LIST_EACH (word, command->words)
            mend_continuation(lint, word);
}

/* The shell never reads what is below a final exit, where people keep notes. */
static size_t size_that_is_read(const Script *script) {
    LIST_EACH (command, script->commands)
        if (text_equal(command_name(command), "exit") && !command->depth && !command->optional &&
            !among(command->before, "&& || |"))
            return script_next_line(script, command->span.end);
    return script->size;
}

/* What `bash -n` says of a script that it refuses, or NULL. With -n it runs nothing. */
static const char *ask_bash(const Script *script) {
    FILE *copy = tmpfile();
    if (!copy)
        return NULL;
    size_t size = size_that_is_read(script);
    Outcome outcome;
    /* A script can turn extglob on for itself, which -n would not follow. */
    Process bash = {
        .arguments = WORDS("bash", "-O", "extglob", "-n", text_format("/dev/fd/%d", fileno(copy))),
        .environment = WORDS("BASH_ENV", "SHELLOPTS", "LC_ALL=C"),
        .mode = OUTPUT_MERGED,
        .time_limit = BASH_SECONDS};
    bool refused = fwrite(script->text, 1, size, copy) == size && !fflush(copy) &&
                   !process_run(bash, &outcome) && outcome.status;
    fclose(copy);
    return refused ? outcome.output : NULL;
}

void check_syntax(Lint *lint) {
    const Script *script = &lint->script;
    const char *said = is_shell(script) && !script->unclosed.line ? ask_bash(script) : NULL;
    Strings found;
    long line;
    if (!said ||
        !pattern_find("^/dev/fd/[0-9]+: line ([0-9]+): ((syntax|unexpected|cond).*)", said,
                      &found) ||
        !text_to_long(found.items[1], &line))
        return;
    const char *token = pattern_group("unexpected token `(.*)'", found.items[2]);
    const char *fix =
        strstr(found.items[2], "end of file")
            ? "close the if, loop, case or { above with its fi, done, esac or }"
        : among(token, "fi done esac } then do else elif")
            ? "see that the line which opens this block is there, and that no block is empty"
            : "put quotes round any ( ) < > & ; or | that is meant as text";
    while (line > 1 && (line > (long)script->lines.count ||
                        script->lines.items[line - 1].start == script->size))
        line--;
    lint_error(lint, line, "shell-syntax",
               text_format("bash refuses the script: %.100s", found.items[2]), fix);
}
