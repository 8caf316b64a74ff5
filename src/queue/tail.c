#include "queue/tail.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/files.h"
#include "base/pattern.h"
#include "base/report.h"

enum { CHUNK = 64 * KIB, PAUSE_NANOSECONDS = 100 * 1000 * 1000 };

/* A shared file system can show NULs where the text has not arrived, so we stop short of them. */
static size_t showable(char *chunk, size_t size, bool to_end) {
    if (to_end) {
        for (size_t i = 0; i < size; i++)
            chunk[i] = (char)(chunk[i] ? chunk[i] : '?');
    }
    size_t arrived = strnlen(chunk, size);
    const char *last_line_end = memrchr(chunk, '\n', arrived);
    if (last_line_end)
        return last_line_end + 1 - chunk;
    return to_end ? size : 0;
}

/* A progress bar draws itself again after each carriage return, and only its last state is shown.
 * The checksums that an exercise's make prints are for marking, and are not shown at all. */
static void say_lines(const char *text) {
    Strings lines = text_lines(text_format("%s\n", text)), shown = {0};
    LIST_EACH (line, lines) {
        Strings states = text_split(*line, "\r");
        if (!text_starts(*line, "source: ") ||
            !pattern_find("^source: [0-9]+ [0-9]+ ", *line, NULL))
            LIST_ADD(&shown, states.count ? states.items[states.count - 1] : "");
    }
    if (shown.count)
        say("%s", text_join(shown, "\n"));
}

static void show_lines(Tail *tail, const char *chunk, size_t size) {
    PoolMark mark = pool_mark();
    const char *text = text_slice(chunk, size - (chunk[size - 1] == '\n'));
    if (tail->marker && strstr(text, tail->marker))
        tail->saw_marker = true;
    if (!tail->quiet)
        say_lines(text);
    tail->shown += (off_t)size;
    pool_release(mark);
}

void tail_show(Tail *tail, const char *path, bool to_end) {
    /* Opened afresh each time: that is what makes NFS look for another machine's writes. */
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return;
    struct stat about;
    if (fstat(file, &about) != 0 || !S_ISREG(about.st_mode) ||
        (about.st_mtime < tail->not_before && !to_end)) {
        close(file);
        return;
    }
    if (about.st_size < tail->shown)
        tail->shown = 0;
    char chunk[CHUNK];
    ssize_t got;
    while (!interrupt_signal() && (got = pread(file, chunk, sizeof chunk, tail->shown)) > 0) {
        /* NULs that have the marker after them are the job's own. */
        bool whole = tail->marker && memmem(chunk, got, tail->marker, strlen(tail->marker)) &&
                     chunk[got - 1] == '\n';
        size_t size = showable(chunk, got, to_end || whole || got == CHUNK);
        if (!size)
            break;
        show_lines(tail, chunk, size);
    }
    close(file);
}

void tail_pause(void) {
    nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
}
