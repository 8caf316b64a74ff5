#include "site/toolkits.h"

#include <stdlib.h>

#include "base/pattern.h"

static const struct {
    int architecture, toolkit;
} firsts[] = {{121, 1209}, {120, 1208}, {103, 1209}, {100, 1208},
              {89, 1108},  {86, 1101},  {80, 1100}};

int toolkit_first_for(long architecture) {
    for (size_t i = 0; i < COUNT_OF(firsts); i++)
        if (architecture >= firsts[i].architecture)
            return firsts[i].toolkit;
    return 0;
}

int toolkit_version(const char *text) {
    Strings parts;
    if (!pattern_find("([0-9]{1,4})\\.([0-9]{1,2})", text, &parts))
        return 0;
    return (int)(100 * strtol(parts.items[1], NULL, 10) + strtol(parts.items[2], NULL, 10));
}
