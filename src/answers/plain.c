#include "answers/plain.h"

#include <string.h>

#include "base/pattern.h"

const char *answer_plain(const char *typed) {
    Strings groups;
    if (pattern_find("^\\*\\*(.+)\\*\\*$", typed, &groups))
        typed = groups.items[1];
    typed = text_replace(text_plain(typed), "**", "^");
    char *plain = text_lower(text_single_spaced(typed));
    /* A # that starts the answer and has a word joined to it is an #SBATCH line. */
    if (pattern_find("^#( |$).*| (#|//).*", plain, &groups))
        plain[strlen(plain) - strlen(groups.items[0])] = '\0';
    const char *inner = plain;
    while (pattern_find("^(.+)[.,;!]$", inner, &groups) ||
           pattern_find("^[\"'`]([^\"`]+)[\"'`]$", inner, &groups))
        inner = text_trim(groups.items[1]);
    return inner;
}
