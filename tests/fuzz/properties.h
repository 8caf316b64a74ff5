/* What must hold for any bytes at all given to the three parsers. Each returns what did not. */
#pragma once

#include <string.h>

#include "explain/verdict.h"
#include "lint/lint.h"
#include "port/port.h"

#define HOLDS(condition)       \
    do {                       \
        if (!(condition))      \
            return #condition; \
    } while (0)

typedef struct {
    Sites sites;
    Catalogue catalogue;
} Kit;

static inline Problem kit_read(Kit *kit) {
    TRY(site_list(&kit->sites));
    return catalogue_read(NULL, &kit->catalogue);
}

static inline bool lies_within(const Script *script, Span span) {
    return span.start <= span.end && span.end <= script->size && span.line >= 1 &&
           (size_t)span.line <= script->lines.count;
}

static inline Problem spans_lie_within(const Script *script) {
    LIST_EACH (directive, script->directives)
        HOLDS(lies_within(script, directive->span) && directive->span.end <= script->header_end);
    LIST_EACH (command, script->commands) {
        HOLDS(lies_within(script, command->span));
        LIST_EACH (word, command->words)
            HOLDS(lies_within(script, word->span));
    }
    return NULL;
}

static inline bool is_unchanged(const Script *script, const char *data, size_t size) {
    return script->size == size && !memcmp(script->text, data, size);
}

/* --fix changes a file only if it says what it mended, and never one that has no error. */
static inline Problem script_properties(Kit *kit, const char *data, size_t size) {
    size_t choice = size % (kit->sites.count + 1);
    const Site *site = choice < kit->sites.count ? kit->sites.items[choice] : NULL;
    Script script;
    script_parse("job", data, size, &script);
    TRY(spans_lie_within(&script));
    HOLDS(script_gpus(&script) >= 0 && script_seconds(&script) >= 0);
    Findings findings = lint_script(&script, site, "/nowhere");
    LIST_EACH (finding, findings)
        HOLDS(finding->line >= 0 && *finding->id && *finding->message && finding->fix);
    Ported ported;
    HOLDS(!site || !port_script(&script, NULL, site, &ported) || memchr(data, '\0', size));
    Findings mended = lint_mend(&script);
    HOLDS(mended.count || is_unchanged(&script, data, size));
    HOLDS(lint_has_error(findings) || !mended.count);
    return NULL;
}

static inline const char *entries_as_text(const Section *section) {
    TextBuffer buffer;
    text_open(&buffer);
    LIST_EACH (entry, section->entries)
        keyvalue_print(buffer.stream, entry->key, entry->value);
    return text_close(&buffer);
}

/* A refusal names its place, and what was read is read the same once it has been written out. */
static inline Problem keyvalue_properties(Kit *kit, const char *data, size_t size) {
    (void)kit;
    const Site *site;
    Problem refusal = site_parse("file", data, size, &site);
    HOLDS(refusal ? text_starts(refusal, "file:") : !site->has_slurm || site->gpu_request);
    Document document, again;
    if (keyvalue_parse("file", data, size, &document))
        return refusal ? NULL : "a site was read from a file that cannot be";
    LIST_ADD(&document.sections, document.top);
    LIST_EACH (section, document.sections) {
        const char *written = text_format("\n%s", entries_as_text(section));
        HOLDS(!keyvalue_parse("file", written, strlen(written), &again));
        HOLDS(text_equal(entries_as_text(&again.top), written + 1));
    }
    return NULL;
}

static inline const char *log_findings(Kit *kit, const char *log, size_t size, size_t cut) {
    Scan *scan = scan_start(&kit->catalogue);
    scan_begin(scan, "log", true);
    lines_feed(&scan->reader, log, cut);
    lines_feed(&scan->reader, log + cut, size - cut);
    scan_finish(scan);
    Findings findings = verdict_findings(scan, NULL);
    const char *text = "";
    LIST_EACH (finding, findings)
        text = text_format("%s%ld %s %s %s\n", text, finding->line, finding->id, finding->message,
                           finding->fix ? finding->fix : "");
    return text_printable(text);
}

/* The findings are the same wherever the reads happen to end, and are safe to print. */
static inline Problem log_properties(Kit *kit, const char *data, size_t size) {
    const char *whole = log_findings(kit, data, size, 0);
    HOLDS(text_equal(whole, log_findings(kit, data, size, size / 2)));
    HOLDS(!strpbrk(whole, "\a\b\r\033\177"));
    return NULL;
}
