/* Lint rules for how a file was saved, and for what a paste from a web page brings along. */
#include <ctype.h>
#include <string.h>

#include "base/pattern.h"
#include "base/unicode.h"
#include "lint/lint_rules.h"
#include "script/options.h"

void mend_byte_order_mark(Lint *lint) {
    if (!lint->script.lines.items[0].start)
        return;
    edit_replace(&lint->edits, 0, lint->script.lines.items[0].start, "");
    lint_mended(lint, 1, "byte-order-mark",
                "sbatch refuses the script: an invisible byte-order mark comes before the #!",
                "run 'warpshop lint --fix' on it, or save it as UTF-8 without a BOM");
}

void mend_line_ends(Lint *lint) {
    const Script *script = &lint->script;
    bool only_returns = script->lines.count == 1;
    for (const char *at = script->text; (at = strchr(at, '\r'));) {
        size_t start = at - script->text, length = only_returns ? 1 : strspn(at, "\r");
        at += length;
        if (only_returns || *at == '\n' || !*at)
            edit_replace(&lint->edits, start, start + length, only_returns ? "\n" : "");
    }
    if (lint->edits.count)
        lint_mended(lint, script_span(script, lint->edits.items[0].start, 0).line,
                    "dos-line-endings",
                    only_returns ? "the lines end with CR alone, so Slurm sees one long line"
                                 : "sbatch refuses the script: it has Windows line ends (CRLF)",
                    "run 'warpshop lint --fix' on it, and set your editor's line ends to LF");
}

static size_t leading_blanks(const Script *script) {
    return strspn(script->text, " \t\n");
}

static const char MISTYPED_BASH[] = "^/user/bin/|^/bash|/(bsah|bahs|bas|bassh|Bash|bash/)( |$)";

void mend_first_line(Lint *lint) {
    const Script *script = &lint->script;
    const char *text = script->text + leading_blanks(script), *slash = text + strspn(text, "#! ");
    if (text_starts(text, "#!")) {
        const char *program = text + 2 + strspn(text + 2, " \t");
        const char *line = text_slice(program, strcspn(program, "\n"));
        if (*program != '/' || pattern_find(MISTYPED_BASH, line, NULL))
            lint_error(lint, 1, "missing-shebang", "the #! line needs the full path of a shell",
                       "write: #!/bin/bash -l");
        else if (strstr(line, "#SBATCH"))
            lint_error(lint, 1, "directive-misspelt", "Slurm reads no directive on the #! line",
                       "start a new line before each #SBATCH");
    } else if (slash > text && (text_starts(slash, "/bin/") || text_starts(slash, "/usr/bin/"))) {
        edit_replace(&lint->edits, text - script->text, slash - script->text, "#!");
        Span line = script_line(script, script_span(script, text - script->text, 0));
        lint_mended(lint, line.line, "missing-shebang",
                    "sbatch refuses the script: it must start with exactly #!",
                    lint_corrected(lint, line, 0));
    } else if (!lint->for_real) {
        lint_mended(lint, 1, "missing-shebang",
                    *text ? "sbatch refuses the script: its first line does not name a shell"
                          : "sbatch refuses the script: it is empty",
                    "make this the first line: #!/bin/bash -l");
    }
}

void mend_leading_blanks(Lint *lint) {
    size_t blanks = leading_blanks(&lint->script);
    if (!blanks || !text_starts(lint->script.text + blanks, "#!"))
        return;
    if (lint->for_real)
        edit_replace(&lint->edits, 0, blanks, "");
    lint_mended(lint, 1, "missing-shebang",
                "sbatch refuses the script: the #! must be its very first two characters",
                "delete the blank space before it");
}

/* Joiners and signs may be meant, in a file's name or a message. */
static const Lookalike *pasted_at(const char *text) {
    const Lookalike *found = lookalike_at(text);
    return found && found->looks != LOOKS_JOINER && found->looks != LOOKS_SIGN ? found : NULL;
}

/* A walk along a directive or a command, outside its plain quotes. */
typedef struct {
    Lint *lint;
    bool is_directive;
    size_t word;    /* where this word starts */
    bool in_value;  /* past the option's name */
    bool free_text; /* the option takes any text, so dashes and apostrophes in it may be meant */
    bool quoted;    /* a curly quote is open */
    const Lookalike *first;
    bool unsure;
} Walk;

static bool takes_free_text(const char *option) {
    if (option[0] != '-')
        return false;
    if (option[1] != '-')
        return option[1] && strchr("JoeiD", option[1]);
    SbatchOptions named = options_by_name(text_slice(option + 2, strcspn(option + 2, "= \t\n")));
    return named.count == 1 &&
           among(named.items[0]->name, "job-name comment output error input chdir export wrap");
}

/* A word processor makes one dash of two hyphens, but also of one before a short option. */
static const char *plain_dashes(Walk *walk, size_t at, const char *after) {
    size_t letters = 0;
    while (isalpha((unsigned char)after[letters]))
        letters++;
    const Lookalike *next = pasted_at(after);
    if (at != walk->word || *after == '-' || (next && next->looks == LOOKS_DASH) || letters == 1)
        return "-";
    if (walk->is_directive)
        return options_by_name(text_slice(after, letters)).count ? "--" : "-";
    walk->unsure = true;
    return "-";
}

/* What a pasted character should be, or NULL if it may be meant. */
static const char *plain_form(Walk *walk, size_t at, const Lookalike *pasted) {
    const char *text = walk->lint->script.text, *after = text + at + strlen(pasted->bytes);
    bool starts = at == walk->word || text[at - 1] == '=';
    if (pasted->looks == LOOKS_DASH) {
        bool in_option =
            at == walk->word ? *after && !isspace((unsigned char)*after) : !walk->in_value;
        bool counts = in_option || (walk->is_directive && !walk->free_text);
        return counts && !walk->quoted ? plain_dashes(walk, at, after) : NULL;
    }
    if (pasted->looks == LOOKS_WIDE)
        return walk->is_directive && !walk->free_text ? pasted->plain : NULL;
    if (lookalike_is_blank(pasted))
        return pasted->plain;
    bool inside_word = !starts && isalpha((unsigned char)*after);
    if (walk->quoted ? inside_word : !starts)
        return NULL;
    walk->quoted = !walk->quoted;
    return pasted->plain;
}

static void start_word(Walk *walk, size_t at) {
    const char *text = walk->lint->script.text + at;
    const Lookalike *pasted = pasted_at(text);
    walk->word = at;
    walk->in_value = *text != '-' && !(pasted && pasted->looks == LOOKS_DASH);
    if (!walk->in_value && walk->is_directive)
        walk->free_text = takes_free_text(text);
}

/* Returns where the next character starts. */
static size_t walk_step(Walk *walk, size_t at, size_t end) {
    const char *text = walk->lint->script.text;
    const Lookalike *pasted = pasted_at(text + at);
    size_t next = at + (pasted ? strlen(pasted->bytes) : 1 + (text[at] == '\\'));
    const char *plain = pasted ? plain_form(walk, at, pasted) : NULL;
    if (plain) {
        edit_replace(&walk->lint->edits, at, next, plain);
        walk->first = walk->first ? walk->first : pasted;
    }
    if (!walk->quoted && strchr("'\"", text[at])) {
        while (next < end && text[next] != text[at])
            next += 1 + (text[next] == '\\' && text[at] == '"');
        return next + 1;
    }
    if (text[at] == '#' && !walk->quoted && (walk->is_directive || at == walk->word))
        return end;
    if (isspace((unsigned char)text[at]) ||
        (lookalike_is_blank(pasted) && (pasted->looks == LOOKS_SPACE || at == walk->word)))
        start_word(walk, next);
    else
        walk->in_value |= text[at] == '=' || (at == walk->word + 1 && text[at] != '-');
    return next;
}

static void mend_pasted(Lint *lint, Span span, bool is_directive) {
    Walk walk = {.lint = lint, .is_directive = is_directive};
    size_t first_edit = lint->edits.count;
    start_word(&walk, span.start);
    for (size_t at = span.start; at < span.end;)
        at = walk_step(&walk, at, span.end);
    if (!walk.first)
        return;
    Span line = script_line(&lint->script,
                            script_span(&lint->script, lint->edits.items[first_edit].start, 0));
    const char *message =
        text_format("this line has %s, probably pasted from a page, which %s takes "
                    "as a letter",
                    walk.first->name, is_directive ? "sbatch" : "the shell");
    if (walk.unsure || walk.quoted) {
        lint->edits.count = first_edit;
        lint_error(lint, line.line, "pasted-character", message, "type the line again by hand");
    } else {
        lint_mended(lint, line.line, "pasted-character", message,
                    lint_corrected(lint, line, first_edit));
    }
}

void mend_pasted_directives(Lint *lint) {
    Spans lines = lint_all_directive_lines(&lint->script);
    LIST_EACH (line, lines)
        if (!lint_is_contested(lint, line->line))
            mend_pasted(lint, (Span){line->start + 1, line->end, line->line}, true);
}

static bool has_substitution(const Script *script, Span span) {
    const char *text = script_text(script, span);
    return strstr(text, "$(") || strchr(text, '`');
}

/* Any character is fine in a message, and quotes within quotes are left to the inner command. */
void mend_pasted_commands(Lint *lint) {
    LIST_EACH (command, lint->script.commands)
        if (!among(command_name(command), "echo printf :") &&
            !has_substitution(&lint->script, command->span))
            mend_pasted(lint, command->span, false);
}
