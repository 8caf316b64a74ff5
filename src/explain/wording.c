#include "explain/wording.h"

#include <string.h>

#include "base/among.h"
#include "base/pattern.h"

bool wording_has_key(const char *key) {
    return among(key, "name had line script") || site_has_key(key);
}

/* The site's lines that reset modules, as one, without their comments. */
static const char *module_setup(const Site *site) {
    Strings lines = site ? site_values(site, "module_setup") : (Strings){0};
    LIST_EACH (line, lines)
        *line = text_trim(text_slice(*line, strcspn(*line, "#")));
    return text_join(lines, "; ");
}

static const char *value_of(const char *key, const Filling *filling) {
    const Background *background = &filling->background;
    if (text_equal(key, "name"))
        return filling->name;
    if (text_equal(key, "had"))
        return filling->had;
    if (text_equal(key, "script"))
        return background->script ? text_shell_word(background->script) : NULL;
    if (text_equal(key, "line"))
        return filling->line ? text_format("line %ld of %s", filling->line, background->script)
                             : "the script";
    if (text_equal(key, "module_setup"))
        return module_setup(background->site);
    const char *value = site_value(background->site, key);
    /* Some sites have no module for CUDA alone: the last that they load brings it. */
    if (!value && text_equal(key, "cuda_module"))
        return pattern_group("module load ([^ ;]+)$", module_setup(background->site));
    return value;
}

static char *fill_keys(const char *text, const Filling *filling, bool *wanted) {
    TextBuffer filled;
    text_open(&filled);
    for (const char *open, *close; (open = strchr(text, '{')) && (close = strchr(open, '}'));) {
        char *key = text_slice(open + 1, close - open - 1), *fallback = strchr(key, '|');
        if (fallback)
            *fallback++ = '\0';
        const char *value = value_of(key, filling);
        if (!value || !*value)
            value = fallback;
        *wanted = *wanted && value;
        fprintf(filled.stream, "%.*s%s", (int)(open - text), text, value ? value : "");
        text = close + 1;
    }
    fputs(text, filled.stream);
    return text_close(&filled);
}

static const char *fill_clause(char *clause, const Filling *filling) {
    const char *filled = "";
    bool wanted = true;
    for (bool advised = false; clause; advised = !advised) {
        const char *part = fill_keys(strsep(&clause, "`"), filling, &wanted);
        wanted = wanted && !(advised && background_has(&filling->background, part));
        filled = text_format("%s%s", filled, part);
    }
    return wanted ? filled : "";
}

char *wording_fill(const char *sentence, const Filling *filling) {
    const char *open = strstr(sentence, "[["), *close = open ? strstr(open, "]]") : NULL;
    if (!close)
        return fill_keys(sentence, filling, &(bool){true});
    return text_format("%s%s%s", wording_fill(text_slice(sentence, open - sentence), filling),
                       fill_clause(text_slice(open + 2, close - open - 2), filling),
                       wording_fill(close + 2, filling));
}
