#include "show/picture.h"

#include <ctype.h>
#include <string.h>

#include "base/report.h"

enum { COLUMNS = 80 };

char lane_mark(int lane) {
    return "0123456789abcdefghijklmnopqrstuv"[lane];
}

void picture_heading(Picture *picture, const char *format, ...) {
    if (picture->rows.count)
        LIST_ADD(&picture->rows, (Row){.label = ""});
    va_list arguments;
    va_start(arguments, format);
    LIST_ADD(&picture->rows, (Row){.label = text_vformat(format, arguments), .is_heading = true});
    va_end(arguments);
}

void picture_say(Picture *picture, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    LIST_ADD(&picture->rows, (Row){.label = text_vformat(format, arguments)});
    va_end(arguments);
}

void picture_marks(Picture *picture, const char *label, const char *marks, const char *note) {
    LIST_ADD(&picture->rows, (Row){.label = label, .marks = marks, .note = note});
}

/* Blue beside yellow, which few eyes confuse. A mistake is inverted, whatever its hue. */
static const char *style_of(char mark) {
    static const char *const letters[] = {"36", "33", "34;1", "35"};
    if (strchr((char[]){MARK_WRONG, MARK_CLASH, MARK_STRAY, MARK_GARBAGE, '\0'}, mark))
        return "1;7;31";
    if (isupper((unsigned char)mark))
        return mark == 'W' ? "33" : mark == 'R' ? "36" : letters[(mark - 'A') % COUNT_OF(letters)];
    return mark == MARK_NOBODY ? "2" : "0";
}

static void print_marks(const char *marks, int box) {
    for (size_t run; *marks; marks += run) {
        run = box ? (size_t)box : strspn(marks, (char[]){*marks, '\0'});
        print_styled(style_of(marks[box && *marks != MARK_CLASH]), text_slice(marks, run));
    }
}

void picture_print(const Picture *picture) {
    LIST_EACH (row, picture->rows) {
        if (row->marks) {
            fputs(text_printable(row->label), stdout);
            print_marks(row->marks, row->box);
            say("%s%s", row->note ? "  " : "", row->note ? row->note : "");
            continue;
        }
        Strings lines = text_wrap(text_printable(row->label), COLUMNS);
        LIST_EACH (line, lines) {
            print_styled(row->is_heading ? "1" : "0", *line);
            putchar('\n');
        }
    }
}
