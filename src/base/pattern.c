#include "base/pattern.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

enum { FLAGS = REG_EXTENDED | REG_NEWLINE, KEPT_PATTERNS = 64 };

Problem pattern_check(const char *pattern) {
    regex_t regex;
    int error = regcomp(&regex, pattern, FLAGS);
    if (!error) {
        regfree(&regex);
        return NULL;
    }
    char reason[128];
    regerror(error, &regex, reason, sizeof reason);
    return text_format("'%s' is not a regular expression: %s", pattern, reason);
}

/* Compiling takes far longer than matching, so the latest are kept, outside the pool. */
static const regex_t *compiled(const char *pattern) {
    static struct {
        char *pattern;
        regex_t regex;
    } kept[KEPT_PATTERNS];
    static size_t oldest;
    for (size_t i = 0; i < KEPT_PATTERNS; i++)
        if (text_equal(kept[i].pattern, pattern))
            return &kept[i].regex;
    size_t slot = oldest++ % KEPT_PATTERNS;
    if (kept[slot].pattern)
        regfree(&kept[slot].regex);
    free(kept[slot].pattern);
    kept[slot].pattern = NULL;
    if (regcomp(&kept[slot].regex, pattern, FLAGS) != 0)
        return NULL;
    kept[slot].pattern = strdup(pattern);
    return &kept[slot].regex;
}

bool pattern_find(const char *pattern, const char *text, Strings *groups) {
    const regex_t *regex = compiled(pattern);
    if (!regex)
        return false;
    size_t count = groups ? regex->re_nsub + 1 : 0;
    regmatch_t *spans = count ? pool_alloc(count * sizeof *spans) : NULL;
    bool found = regexec(regex, text, count, spans, 0) == 0;
    if (groups)
        *groups = (Strings){0};
    for (const regmatch_t *span = spans; found && span && span < spans + count; span++)
        LIST_ADD(groups,
                 span->rm_so < 0 ? "" : text_slice(text + span->rm_so, span->rm_eo - span->rm_so));
    return found;
}

const char *pattern_group(const char *pattern, const char *text) {
    Strings groups;
    return pattern_find(pattern, text, &groups) && groups.count > 1 ? groups.items[1] : NULL;
}

const char *pattern_after(const char *pattern, const char *text) {
    const regex_t *regex = compiled(pattern);
    regmatch_t span;
    return regex && regexec(regex, text, 1, &span, 0) == 0 ? strchrnul(text + span.rm_eo, '\n')
                                                           : NULL;
}
