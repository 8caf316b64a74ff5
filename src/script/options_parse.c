/* From #SBATCH lines to words, and from words to directives. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/among.h"
#include "script/options.h"

/* Suggesting a name is slow, and nobody reads more than a few. */
enum { MOST_REFUSALS = 50 };

typedef struct {
    Words words;
    size_t at;
    int component;
    Directives *directives;
    Findings *refusals;
    bool stopped;
} Parser;

/* sbatch's quoting is not the shell's: a backslash also works inside single quotes but does not
 * protect a space, and # starts a comment in the middle of a word too. */
static Word take_word(const Script *script, size_t *at, size_t end, char *quote) {
    LIST(char) letters = {0};
    size_t start = *at;
    for (bool escaped = false; *at < end; ++*at) {
        char c = script->text[*at];
        if (!*quote && (isspace((unsigned char)c) || (c == '#' && !escaped)))
            break;
        if (escaped || (c != '\\' && (*quote ? c != *quote : c != '"' && c != '\'')))
            LIST_ADD(&letters, c);
        else if (c != '\\')
            *quote = *quote ? 0 : c;
        escaped = !escaped && c == '\\';
    }
    return (Word){letters.count ? letters.items : "", script_span(script, start, *at), false};
}

bool options_split(const Script *script, Span rest_of_line, Words *words) {
    char quote = 0;
    for (size_t at = rest_of_line.start;;) {
        while (at < rest_of_line.end && isspace((unsigned char)script->text[at]))
            at++;
        Word word = take_word(script, &at, rest_of_line.end, &quote);
        if (!*word.text) /* An empty word, even "", ends the line for sbatch. */
            return !quote;
        LIST_ADD(words, word);
    }
}

static void refuse(Parser *parser, const Word *word, const char *id, const char *message,
                   const char *fix) {
    parser->stopped = !parser->refusals || parser->refusals->count >= MOST_REFUSALS;
    if (!parser->stopped)
        LIST_ADD(parser->refusals,
                 (Finding){NULL, word->span.line, SEVERITY_ERROR, id, message, fix});
}

static const Word *next_on_line(const Parser *parser, const Word *word) {
    const Word *next = parser->at < parser->words.count ? &parser->words.items[parser->at] : NULL;
    return next && next->span.line == word->span.line ? next : NULL;
}

static void refuse_stray(Parser *parser, const Word *word) {
    Directives *read = parser->directives;
    const Directive *last = read->count ? &read->items[read->count - 1] : NULL;
    const char *rest = word->text, *fix = "delete it, or put # before it to make it a comment";
    for (const Word *next; (next = next_on_line(parser, word)) && *next->text != '-'; parser->at++)
        rest = text_format("%.60s %.60s", rest, next->text);
    const char *name = text_slice(word->text, strcspn(word->text, "="));
    SbatchOptions named = options_by_name(name);
    bool follows = last && last->span.line == word->span.line;
    if (named.count == 1 && text_equal(named.items[0]->name, name) && !follows)
        fix = text_format("write --%s", rest);
    else if (follows && !*last->value &&
             options_by_name(last->option).items[0]->takes == TAKES_JOINED_VALUE)
        fix = text_format("write --%s=%s", last->option, rest);
    else if (follows && *last->value &&
             (strchr(",:", last->value[strlen(last->value) - 1]) || strchr(",:%", *rest) ||
              among(text_lower(rest), "k m g t kb mb gb tb")))
        fix =
            text_format("write --%s=%s%s", last->option, last->value, text_replace(rest, " ", ""));
    else if (follows && among(last->option, "job-name comment output error chdir"))
        fix = text_format("write --%s=\"%s %s\", or put # before a comment", last->option,
                          last->value, rest);
    refuse(parser, word, "stray-text",
           text_format("sbatch refuses the script: '%.60s' is not an option or its value", rest),
           fix);
}

/* What other schedulers, older releases and plain English call sbatch's options. */
static const char *option_meant(const char *name, Strings names) {
    static const char *const synonyms[][2] = {
        {"walltime wall-time timelimit time-limit runtime", "time"},
        {"memory ram", "mem"},
        {"queue", "partition"},
        {"name", "job-name"},
        {"project", "account"},
        {"cpu cpus cores ncpus threads", "cpus-per-task"},
        {"ngpus num-gpus gpu-count", "gpus"},
        {"workdir", "chdir"},
        {"email", "mail-user"},
    };
    const char *plain = text_replace(text_lower(name), "_", "-");
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (among(plain, synonyms[i][0]))
            return synonyms[i][1];
    return text_nearest(plain, names);
}

/* srun has options that sbatch lacks. These are the common ones that take a value. */
static void pass_over(Parser *parser, const Word *word) {
    parser->at += among(word->text, "--cpu-bind --cpu_bind --mpi --het-group");
}

static void refuse_unknown(Parser *parser, const Word *word, const char *name) {
    if (!parser->refusals) {
        pass_over(parser, word);
        return;
    }
    SbatchOptions meant = options_by_name(name), all = options_all();
    Strings names = {0};
    LIST_EACH (option, meant.count ? meant : all)
        LIST_ADD(&names, (*option)->name);
    const char *nearest = option_meant(name, names);
    const char *value = strchrnul(word->text, '=');
    const char *fix = "delete it, or find its name in 'man sbatch'";
    if (strlen(name) == 1 && option_by_letter(*name))
        fix = text_format("write --%s%s", option_by_letter(*name)->name, value);
    else if (nearest)
        fix = text_format("write --%s%s", nearest, value);
    else if (meant.count)
        fix = text_format("write one of --%s", text_join(names, ", --"));
    refuse(parser, word, "unknown-option",
           text_format(meant.count ? "%.*s is short for several of sbatch's options"
                                   : "sbatch has no option %.*s",
                       (int)(value - word->text > 60 ? 60 : value - word->text), word->text),
           fix);
}

/* `joined` is the value that is in the option's own word, or NULL. */
static void add(Parser *parser, const Word *word, const SbatchOption *option, const char *joined) {
    Directive directive = {option->name, joined ? joined : "", word->span, parser->component, NULL};
    if (!joined && option->takes == TAKES_VALUE) {
        const Word *next =
            parser->at < parser->words.count ? parser->words.items + parser->at : NULL;
        /* sbatch would take the next option as the value, which nobody means. */
        if (!next || (next->span.line != word->span.line && *next->text == '-')) {
            refuse(parser, word, "missing-value", text_format("%.60s needs a value", word->text),
                   text_format("write --%s=VALUE, or delete it", option->name));
            return;
        }
        directive.value = next->text;
        directive.span.end = next->span.end;
        parser->at++;
    }
    if (text_equal(directive.option, "tasks-per-node"))
        directive.option = "ntasks-per-node";
    LIST_ADD(parser->directives, directive);
}

static void parse_long(Parser *parser, const Word *word) {
    const char *equals = strchr(word->text, '=');
    const char *name = text_slice(word->text + 2, strcspn(word->text + 2, "="));
    SbatchOptions options = options_by_name(name);
    if (options.count != 1)
        refuse_unknown(parser, word, name);
    else if (equals && options.items[0]->takes == TAKES_NOTHING)
        refuse(parser, word, "invalid-value",
               text_format("--%s takes no value", options.items[0]->name),
               text_format("write just --%s", options.items[0]->name));
    else
        add(parser, word, options.items[0], equals ? equals + 1 : NULL);
}

static void parse_short(Parser *parser, const Word *word) {
    for (const char *letter = word->text + 1; *letter; letter++) {
        const SbatchOption *option = option_by_letter(*letter);
        if (!option) {
            refuse_unknown(parser, word, text_slice(letter, strcspn(letter, "=")));
            return;
        }
        bool takes = option->takes != TAKES_NOTHING;
        add(parser, word, option, takes && letter[1] ? letter + 1 : NULL);
        if (takes)
            return;
    }
}

void options_parse(Words words, int component, Directives *directives, Findings *refusals) {
    Parser parser = {words, 0, component, directives, refusals, false};
    while (parser.at < words.count && !parser.stopped) {
        const Word *word = &words.items[parser.at++];
        bool last = parser.at == words.count;
        if (word->text[0] != '-' || !word->text[1] || (text_equal(word->text, "--") && !last))
            refuse_stray(&parser, word);
        else if (word->text[1] != '-')
            parse_short(&parser, word);
        else if (word->text[2])
            parse_long(&parser, word);
    }
}

/* How much of the line is the mark of a directive. Slurm still takes its old one, #SLURM. */
static size_t mark_length(const char *line) {
    return text_starts(line, "#SBATCH") ? 7 : text_starts(line, "#SLURM") ? 6 : 0;
}

Spans directive_lines(const Script *script) {
    Spans lines = {0};
    LIST_EACH (line, script->lines)
        if (line->start < script->header_end && mark_length(script->text + line->start))
            LIST_ADD(&lines, *line);
    return lines;
}

/* A component's lines make one list of words, so a value can be on its option's next line. */
void directives_read(Script *script, Spans lines) {
    script->directives = (Directives){0};
    script->refusals = (Findings){0};
    Words words = {0};
    int component = 0;
    LIST_EACH (line, lines) {
        Span rest = {line->start + mark_length(script->text + line->start), line->end, line->line};
        Words found = {0};
        if (!options_split(script, rest, &found))
            LIST_ADD(&script->refusals,
                     (Finding){NULL, line->line, SEVERITY_ERROR, "unclosed-quote",
                               "sbatch refuses the script: a quote on this line is never closed",
                               "close it or delete it; a comment must start with #"});
        LIST_EACH (word, found) {
            if (!strcasecmp(word->text, "hetjob") || !strcasecmp(word->text, "packjob")) {
                options_parse(words, component++, &script->directives, &script->refusals);
                words = (Words){0};
                break;
            }
            LIST_ADD(&words, *word);
        }
    }
    options_parse(words, component, &script->directives, &script->refusals);
    LIST_EACH (refusal, script->refusals)
        refusal->file = script->path;
}
