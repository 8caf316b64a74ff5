#include "lint/lint_rules.h"

enum { MOST_OF_A_KIND = 20 };

static void add(Lint *lint, Finding finding) {
    size_t same_kind = 0;
    LIST_EACH (earlier, lint->findings)
        if (text_equal(earlier->id, finding.id) &&
            ((finding.line && earlier->line == finding.line) || ++same_kind == MOST_OF_A_KIND))
            return;
    finding.file = lint->script.path;
    LIST_ADD(&lint->findings, finding);
}

void lint_mended(Lint *lint, long line, const char *id, const char *message, const char *fix) {
    add(lint, (Finding){NULL, line, SEVERITY_ERROR, id, message, fix});
}

static void add_unless_faulty(Lint *lint, Finding finding) {
    if (lint->for_real || lint->faulty[finding.line])
        return;
    add(lint, finding);
    lint->faulty[finding.line] = finding.line && finding.severity == SEVERITY_ERROR;
}

void lint_error(Lint *lint, long line, const char *id, const char *message, const char *fix) {
    add_unless_faulty(lint, (Finding){NULL, line, SEVERITY_ERROR, id, message, fix});
}

void lint_warning(Lint *lint, long line, const char *id, const char *message, const char *fix) {
    add_unless_faulty(lint, (Finding){NULL, line, SEVERITY_WARNING, id, message, fix});
}

void lint_directive(Lint *lint, const Directive *directive, Severity severity, const char *id,
                    const char *message, const char *fix) {
    if (directive->origin) {
        message = text_format("%s (it comes from $%s)", message, directive->origin);
        fix = text_format("unset %s", directive->origin);
    }
    add_unless_faulty(lint, (Finding){NULL, directive->span.line, severity, id, message, fix});
}

bool lint_is_contested(const Lint *lint, long line) {
    return lint->for_real && lint->contested[line];
}

const char *lint_corrected(const Lint *lint, Span line, size_t first) {
    enum { LONGEST_SHOWN = 300 };
    if (line.end - line.start > LONGEST_SHOWN)
        return "run 'warpshop lint --fix' on it";
    const char *text = "";
    for (const Edit *edit = lint->edits.items + first; edit < lint->edits.items + lint->edits.count;
         edit++) {
        if (edit->start < line.start || edit->end > line.end)
            continue;
        text =
            text_format("%s%s%s", text,
                        script_text(&lint->script, (Span){line.start, edit->start, 0}), edit->text);
        line.start = edit->end;
    }
    return text_format("write: %s%s", text, script_text(&lint->script, line));
}
