#include "answers/sheet_text.h"

#include <string.h>

#include "answers/sheet.h"
#include "base/unicode.h"

/* The lines, each with its own line end. */
static Strings whole_lines(const char *text) {
    Strings lines = {0};
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        length += text[length] == '\r';
        length += text[length] == '\n';
        LIST_ADD(&lines, text_slice(text, length));
        text += length;
    }
    return lines;
}

/* What stands before the line's =, or NULL if it is a comment or has none. */
static const char *name_on(const char *line) {
    const char *plain = text_trim(line), *equals = strchr(plain, '=');
    return equals && *plain != '#' ? text_lower(text_trim(text_slice(plain, equals - plain)))
                                   : NULL;
}

SheetQuestions sheet_questions(const char *text) {
    SheetQuestions questions = {0};
    Strings lines = text_lines(text_unix_lines(text + byte_order_mark_length(text))), wording = {0};
    LIST_EACH (line, lines) {
        const char *name = name_on(*line);
        if (name)
            LIST_ADD(&questions, (SheetQuestion){name, *line, wording,
                                                 line > lines.items && name_on(line[-1])});
        if (name || !*text_trim(*line))
            wording = (Strings){0};
        else
            LIST_ADD(&wording, *line);
    }
    return questions;
}

const char *sheet_blanked(const char *text) {
    Strings lines = whole_lines(text);
    LIST_EACH (line, lines) {
        const char *equals = name_on(*line) ? strchr(*line, '=') : NULL;
        if (equals && *text_trim(equals + 1))
            *line = text_format("%s%s", text_slice(*line, equals + 1 - *line),
                                equals + strcspn(equals, "\r\n"));
    }
    return text_join(lines, "");
}

/* Makes comments of the lines for other questions than these, and gives those that have a line. */
static Strings keep_only(Strings lines, Strings questions, SheetUpdate *update) {
    Strings present = {0};
    LIST_EACH (line, lines) {
        const char *typed = name_on(*line);
        const char *name = typed ? sheet_question_meant(typed, questions) : NULL;
        if (name) {
            LIST_ADD(&present, name);
        } else if (typed) {
            LIST_ADD(&update->withdrawn, typed);
            *line = text_format("# %s", *line);
        }
    }
    return present;
}

SheetUpdate sheet_updated(const char *text, const char *fresh) {
    SheetUpdate update = {0};
    SheetQuestions questions = sheet_questions(fresh);
    Strings lines = whole_lines(text), names = {0};
    LIST_EACH (question, questions)
        LIST_ADD(&names, question->name);
    Strings present = keep_only(lines, names, &update);
    const char *end = strstr(text, "\r\n") ? "\r\n" : "\n";
    update.text = text_join(lines, "");
    LIST_EACH (question, questions) {
        if (strings_contain(present, question->name)) {
            LIST_EACH (words, question->wording)
                update.reworded = update.reworded || !strstr(text, *words);
            continue;
        }
        LIST_ADD(&question->wording, question->line);
        LIST_ADD(&update.added, question->name);
        update.text =
            text_format("%s%s%s%s%s", update.text, text_ends(update.text, "\n") ? "" : end, end,
                        text_join(question->wording, end), end);
    }
    return update;
}
