#include "base/among.h"

#include <string.h>

bool among(const char *word, const char *choices) {
    size_t length = word ? strlen(word) : 0;
    for (const char *at = choices; length && (at = strstr(at, word)); at++)
        if ((at == choices || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return !strchr(word, ' ');
    return false;
}
