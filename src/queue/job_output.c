/* Where a job's output is. job.h declares it. */
#include <ctype.h>
#include <pwd.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/pattern.h"
#include "queue/job.h"

enum { WIDEST_PADDING = 10 };

/* scontrol writes ada(1000). */
static const char *owner(const Job *job) {
    const char *user = job_detail(job, "UserId");
    const struct passwd *own = *user ? NULL : getpwuid(getuid());
    return own ? own->pw_name : text_slice(user, strcspn(user, "("));
}

/* Of gpu[03-05,09],cpu1 it is gpu03. */
static const char *first_node(const Job *job) {
    Strings parts;
    if (*job_detail(job, "BatchHost"))
        return job_detail(job, "BatchHost");
    if (!pattern_find("^([^[,]*)(\\[([0-9]+)[^]]*]([^,]*))?", job->nodes, &parts))
        return job->nodes;
    return text_format("%s%s%s", parts.items[1], parts.items[3], parts.items[4]);
}

static const char *pattern_value(const Job *job, char letter) {
    const char *number = job->number, *task = strchr(job->id, '_');
    const char *values[] = {
        ['%'] = "%",
        ['A'] = task ? job_array_id(job) : number,
        ['a'] = task ? task + 1 : NO_TASK,
        ['b'] = task ? task + strlen(task) - 1 : "4",
        ['J'] = number,
        ['j'] = number,
        ['N'] = letter == 'N' ? first_node(job) : NULL,
        ['n'] = "0",
        ['r'] = *job_detail(job, "Restarts") ? job_detail(job, "Restarts") : "0",
        ['s'] = "batch",
        ['t'] = "0",
        ['u'] = letter == 'u' ? owner(job) : NULL,
        ['x'] = job->name,
    };
    return (unsigned char)letter < COUNT_OF(values) ? values[(unsigned char)letter] : NULL;
}

const char *job_output_path(const Job *job, const char *pattern) {
    if (!pattern)
        pattern = strchr(job->id, '_') ? "slurm-%A_%a.out" : "slurm-%j.out";
    /* The folder's own name is no pattern, even if it has a % in it. */
    if (text_starts(pattern, text_format("%s/", job->folder)))
        pattern += strlen(job->folder) + 1;
    TextBuffer path;
    text_open(&path);
    if (*pattern != '/')
        fprintf(path.stream, "%s/", job->folder);
    /* With a backslash anywhere, Slurm fills in nothing. */
    bool is_literal = strchr(pattern, '\\') != NULL;
    pattern = text_replace(pattern, "\\", "");
    for (const char *at = pattern; *at; at++) {
        const char *letter = at + 1 + strspn(at + 1, "0123456789");
        const char *value = *at == '%' && !is_literal ? pattern_value(job, *letter) : NULL;
        if (!value) {
            fputc(*at, path.stream);
            continue;
        }
        long width = isdigit((unsigned char)*value) ? strtol(at + 1, NULL, 10) : 0;
        for (long i = (long)strlen(value); i < width && i < WIDEST_PADDING; i++)
            fputc('0', path.stream);
        fputs(value, path.stream);
        at = letter;
    }
    return text_close(&path);
}

/* Whether the id stands alone in the file's name: not so for 77 in run-177.out or run-12_77.out. */
static bool is_named_for(const char *path, const char *id, const char *endings) {
    return pattern_find(text_format("(^|[-.]|(^|[^0-9])_)%s\\.(%s)$", id, endings), path_name(path),
                        NULL);
}

static const char *file_named_for(const char *folder, const char *id, const char *endings) {
    for (const char *const *place = WORDS("", "log*/", "out*/", "slurm*/"); *place; place++) {
        Strings found = folder_glob(folder, text_format("%s*%s.*", *place, id));
        LIST_EACH (path, found)
            if (is_named_for(*path, id, endings))
                return *path + (text_starts(*path, "./") ? 2 : 0);
    }
    return NULL;
}

bool job_find_outputs(Job *job, const char *id) {
    const char *output = file_named_for(job->folder, id, "out|log|stdout");
    const char *errors = file_named_for(job->folder, id, "err|stderr");
    job->output = output ? output : errors ? errors : "";
    job->errors = errors ? errors : job->output;
    return *job->output;
}
