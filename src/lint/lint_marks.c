/* Lint rules for directives that sbatch skips or splits wrongly, but whose meaning is plain. */
#include <ctype.h>
#include <string.h>

#include "base/pattern.h"
#include "base/unicode.h"
#include "lint/lint_rules.h"
#include "script/options.h"

enum { MARK_LENGTH = sizeof "#SBATCH" - 1 };

/* How many bytes of blanks, pasted and invisible ones too, the text starts with. */
static size_t blank_length(const char *text) {
    size_t length = strspn(text, " \t");
    for (const Lookalike *found; lookalike_is_blank(found = lookalike_at(text + length));) {
        length += strlen(found->bytes);
        length += strspn(text + length, " \t");
    }
    return length;
}

/* For each line, whether a comment can start it: not so in a here-document or a long string. */
static bool *find_plain_lines(const Script *script) {
    bool *plain = pool_alloc(script->lines.count + 1), in_string = false;
    LIST_EACH (comment, script->comments)
        plain[comment->line] = true;
    LIST_EACH (line, script->lines) {
        plain[line->line] |= line->start <= script->header_end ||
                             (!script->comments.count && !script->commands.count && !in_string);
        const char *text = script->commands.count ? "" : script_text(script, *line);
        for (; (text = strpbrk(text, "'\"")); text += strspn(text, "'\""))
            in_string ^= text_starts(text, "'''") || text_starts(text, "\"\"\"");
    }
    return plain;
}

/* The directives in the rest of a line, or none unless that is all it has. */
static Directives read_alone(const Script *script, Span rest) {
    Words words = {0};
    Directives directives = {0};
    Findings refusals = {0};
    if (options_split(script, rest, &words) && words.count && *words.items[0].text == '-')
        options_parse(words, 0, &directives, &refusals);
    return refusals.count ? (Directives){0} : directives;
}

/* Whether the header already has its say on one of these options. */
static bool is_settled(const Script *script, Directives directives) {
    LIST_EACH (directive, directives)
        if (directives_find(script->directives, directive->option))
            return true;
    return false;
}

/* Whether these are extras that people switch off and on, and that a job runs without. */
static bool are_extras(Directives directives) {
    LIST_EACH (directive, directives)
        if (!among(directive->option,
                   "mail-type mail-user exclusive constraint nodelist exclude dependency begin "
                   "reservation qos requeue no-requeue signal nice hold test-only comment"))
            return false;
    return true;
}

static bool resembles_mark(const char *word) {
    Strings marks = {0};
    LIST_ADD(&marks, "sbatch");
    /* As in #xSBATCH and #NOSBATCH. #SSBATCH is only a slip of the finger. */
    bool switched_off = text_ends(word, "SBATCH") && toupper((unsigned char)*word) != 'S';
    return strlen(word) >= 5 && !switched_off && text_nearest(word, marks) &&
           !among(text_lower(word), "match watch patch catch scratch search");
}

/* Whether the words are a comment, though they start like a directive: "#batch - the first", or
 * "#sbatch -p gpu job.sh", which shows how to submit the script. */
static bool is_remark(const Script *script, const char *mark, Span rest) {
    static const char NAMES_SCRIPT[] = "[ \t]([^-= \t][^= \t]*\\.[[:alpha:]]+|\\$0)([ \t]|$)";
    if (read_alone(script, rest).count)
        return false;
    return text_equal(text_lower(mark), "batch") ||
           (text_equal(mark, "sbatch") &&
            pattern_find(NAMES_SCRIPT, script_text(script, rest), NULL));
}

/* A line in the header that is not quite #SBATCH. Returns whether it counts as a comment. */
static bool mend_mark(Lint *lint, Span line) {
    const Script *script = &lint->script;
    const char *text = script->text;
    size_t first = line.start + blank_length(text + line.start);
    bool hash = text[first] == '#';
    size_t word = first + hash + blank_length(text + first + hash), end = word;
    while (isalpha((unsigned char)text[end]))
        end++;
    const char *mark = text_slice(text + word, end - word);
    bool spaced = word > first + hash, exact = hash && !spaced && text_equal(mark, "SBATCH");
    end += text[end] == ':';
    if (exact && first == line.start && end == first + MARK_LENGTH)
        return true;
    if (!exact && !(hash ? resembles_mark(mark) : text_equal(mark, "SBATCH")))
        return hash || first >= line.end;
    Span rest = {end, line.end, line.line};
    if (is_remark(script, mark, rest))
        return true;
    Directives meant = read_alone(script, rest);
    bool certain = exact || !hash || (!spaced && text[end + blank_length(text + end)] == '-');
    /* "# SBATCH" is also how people switch a line off, and "# sbatch ..." how they show usage. */
    if (!certain && (are_extras(meant) || lint->for_real || is_settled(script, meant)))
        return true;
    if (lint_is_contested(lint, line.line))
        return hash;
    edit_replace(&lint->edits, line.start, end, "#SBATCH");
    bool indented = exact && first > line.start;
    const char *corrected = lint_corrected(lint, line, lint->edits.count - 1);
    lint_mended(lint, line.line, indented ? "directive-indented" : "directive-misspelt",
                indented
                    ? "Slurm ignores this line: #SBATCH must start in the first column"
                    : "Slurm does not read this as a directive: it must start with exactly #SBATCH",
                certain && !is_settled(script, meant)
                    ? corrected
                    : text_format("%s (or ##SBATCH, to switch it off)", corrected));
    return true;
}

void mend_marks(Lint *lint) {
    LIST_EACH (line, lint->script.lines)
        if (!mend_mark(lint, *line) && line->line > 1)
            return;
}

static bool names_long_option(const char *word) {
    size_t length = strcspn(word, "=");
    SbatchOptions named = options_by_name(text_slice(word, length));
    return length > 2 && named.count == 1 &&
           (word[length] || text_equal(named.items[0]->name, word));
}

static void mend_single_dash(Lint *lint, const Word *word) {
    if (word->text[0] != '-' || word->text[1] == '-' || !names_long_option(word->text + 1) ||
        lint->script.text[word->span.start] != '-')
        return;
    const SbatchOption *taken = option_by_letter(word->text[1]);
    edit_replace(&lint->edits, word->span.start, word->span.start, "-");
    lint_mended(
        lint, word->span.line, "single-dash-long-option",
        taken ? text_format("with one hyphen, sbatch reads %.60s as -%c (--%s) and then '%.60s'",
                            word->text, taken->letter, taken->name, word->text + 2)
              : text_format("%.60s needs two hyphens", word->text),
        text_format("write -%.200s", word->text));
}

/* `next` is the word after it on its line, and `last` that line's last. */
static void mend_equals(Lint *lint, const Word *word, const Word *last) {
    const Word *next = word + 1;
    const char *equals = strchr(word->text, '='), *text = lint->script.text;
    bool is_long =
        text_starts(word->text, "--") || names_long_option(word->text + (*word->text == '-'));
    bool before = !equals && text[next->span.start] == '=' && (is_long || strlen(word->text) == 2);
    bool after =
        is_long && equals && !equals[1] && text[word->span.end - 1] == '=' && *next->text != '-';
    if (*word->text != '-' || (!before && !after))
        return;
    bool alone = before && !next->text[1] && next < last && *next[1].text != '-';
    size_t value = alone ? next[1].span.start : next->span.start + before;
    edit_replace(&lint->edits, word->span.end, value, after ? "" : is_long ? "=" : " ");
    lint_mended(
        lint, word->span.line, "spaces-around-equals",
        text_format("a space beside the = parts %.60s from its value", word->text),
        lint_corrected(lint, script_line(&lint->script, word->span), lint->edits.count - 1));
}

void mend_option_spelling(Lint *lint) {
    Spans lines = lint_all_directive_lines(&lint->script);
    LIST_EACH (line, lines) {
        if (lint_is_contested(lint, line->line))
            continue;
        Words words = {0};
        options_split(&lint->script, (Span){line->start + MARK_LENGTH, line->end, line->line},
                      &words);
        LIST_EACH (word, words) {
            mend_single_dash(lint, word);
            if (word < words.items + words.count - 1)
                mend_equals(lint, word, words.items + words.count - 1);
        }
    }
}

/* Not so for "#SBATCH lines end here", which among the commands is a harmless comment. */
static bool holds_options(const char *rest) {
    const char *first = rest + strspn(rest, " \t");
    return first > rest && *first != '#' &&
           (!isalpha((unsigned char)*first) || first[strcspn(first, "= \t\n")] == '=' ||
            text_starts(first, "hetjob"));
}

/* The lines that sbatch ignores only because they come after a command. */
static Spans late_lines(const Script *script) {
    Spans late = {0};
    const bool *plain = find_plain_lines(script);
    LIST_EACH (line, script->lines) {
        size_t first = line->start + strspn(script->text + line->start, " \t");
        if (line->start > script->header_end && plain[line->line] &&
            text_starts(script->text + first, "#SBATCH") &&
            holds_options(script->text + first + MARK_LENGTH))
            LIST_ADD(&late, (Span){first, line->end, line->line});
    }
    return late;
}

Spans lint_all_directive_lines(const Script *script) {
    Spans lines = directive_lines(script), late = late_lines(script);
    LIST_EACH (line, late)
        LIST_ADD(&lines, *line);
    return lines;
}

/* Moving it up has one meaning, unless it contradicts the header or was meant to be conditional. */
static bool can_move(const Script *script, Span line) {
    Directives meant = read_alone(script, (Span){line.start + MARK_LENGTH, line.end, line.line});
    return meant.count && line.start == script_line(script, line).start &&
           !is_settled(script, meant) && !strchr(script_text(script, line), '$');
}

static bool *find_nested_lines(const Script *script) {
    bool *nested = pool_alloc(script->lines.count + 1);
    long done = 0;
    LIST_EACH (command, script->commands) {
        long first = script_span(script, command->statement, 0).line;
        for (long line = first > done ? first : done; line < command->span.line; done = line++)
            nested[line] |= command->depth > 0;
    }
    return nested;
}

void mend_late_directives(Lint *lint) {
    Script *script = &lint->script;
    Spans lines = directive_lines(script), late = late_lines(script);
    size_t place = script_next_line(script, lines.count ? lines.items[lines.count - 1].start : 0);
    const bool *nested = find_nested_lines(script);
    LIST_EACH (line, late) {
        if (lint->for_real && (nested[line->line] || lint_is_contested(lint, line->line) ||
                               !can_move(script, *line) || place > script->header_end))
            continue;
        lint_mended(
            lint, line->line, "directive-after-command",
            text_format("Slurm ignores this line: it comes after the first command (line %ld)",
                        script_span(script, script->header_end, 0).line),
            "move it up beside the other #SBATCH lines");
        LIST_ADD(&lines, *line);
        if (lint->for_real) {
            edit_add_line(&lint->edits, script, place, script_text(script, *line));
            edit_delete_lines(&lint->edits, script, *line);
        }
    }
    if (late.count && !lint->for_real)
        directives_read(script, lines);
}
