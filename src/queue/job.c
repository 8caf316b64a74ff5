#include "queue/job.h"

#include <ctype.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/among.h"
#include "base/files.h"
#include "base/pattern.h"

enum { WIDEST_PADDING = 10 };

/* The columns that queue.c asks sacct for. The name is last because it can hold anything. */
enum { ID, NUMBER, STATE, EXIT_CODE, NODES, PARTITION, TIME_LIMIT, FOLDER, NAME };

/* Fields that have a line to themselves, and whose values can hold spaces. */
static const char WHOLE_LINES[] = "Command WorkDir Comment StdErr StdOut SubmitLine";

static const char FINAL_STATES[] = "COMPLETED FAILED CANCELLED TIMEOUT OUT_OF_MEMORY NODE_FAIL "
                                   "BOOT_FAIL DEADLINE PREEMPTED REVOKED UNKNOWN";

const char *queue_field(const char *text, const char *field) {
    bool whole_line = among(field, WHOLE_LINES);
    const char *pattern =
        text_format("(%s)%s=(%s*)", whole_line ? "^ *" : "^| ", field,
                    whole_line || text_equal(field, "JobName") ? "." : "[^[:space:]]");
    Strings groups;
    if (!pattern_find(pattern, text, &groups))
        return "";
    const char *value = text_trim(groups.items[2]);
    return among(value, "(null) None Unknown") ? "" : value;
}

const char *job_detail(const Job *job, const char *field) {
    return queue_field(job->details, field);
}

bool job_is_waiting(const Job *job) {
    return text_equal(job->state, "PENDING");
}

bool job_has_ended(const Job *job) {
    return among(job->state, FINAL_STATES);
}

static const char *pattern_value(const Job *job, const char *number, char letter) {
    const char *task = strchr(job->id, '_');
    const struct passwd *user = letter == 'u' ? getpwuid(getuid()) : NULL;
    const char *values[] = {
        ['%'] = "%",
        ['A'] = task ? text_slice(job->id, task - job->id) : number,
        ['a'] = task ? task + 1 : "4294967294",
        ['J'] = number,
        ['j'] = number,
        ['N'] = *job_detail(job, "BatchHost") ? job_detail(job, "BatchHost") : job->nodes,
        ['n'] = "0",
        ['s'] = "batch",
        ['t'] = "0",
        ['u'] = user ? user->pw_name : NULL,
        ['x'] = job->name,
    };
    return (unsigned char)letter < COUNT_OF(values) ? values[(unsigned char)letter] : NULL;
}

const char *job_output_path(const Job *job, const char *number, const char *pattern) {
    /* The folder's own name is no pattern, even if it has a % in it. */
    if (text_starts(pattern, text_format("%s/", job->folder)))
        pattern += strlen(job->folder) + 1;
    TextBuffer path;
    text_open(&path);
    if (*pattern != '/')
        fprintf(path.stream, "%s/", job->folder);
    for (const char *at = pattern; *at; at++) {
        const char *letter = at + 1 + strspn(at + 1, "0123456789");
        const char *value = *at == '%' ? pattern_value(job, number, *letter) : NULL;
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

static void read_exit_code(const char *code, Job *job) {
    char *rest;
    job->status = (int)strtol(code, &rest, 10);
    job->signal = *rest == ':' ? (int)strtol(rest + 1, NULL, 10) : 0;
}

static const char *task_id(const char *array, const char *tasks) {
    bool is_one = tasks[strspn(tasks, "0123456789")] == '\0';
    return is_one ? text_format("%s_%s", array, tasks) : text_format("%s_[%s]", array, tasks);
}

static const char *scontrol_path(const Job *job, const char *number, const char *field) {
    const char *pattern = job_detail(job, field);
    return *pattern && !strchr(job->id, '[') ? job_output_path(job, number, pattern) : "";
}

/* The first line ends with the job's name, which must not be searched for other fields. */
static Job read_scontrol_record(const char *record) {
    const char *details = strchrnul(record, '\n');
    const char *heading = text_slice(record, details - record);
    const char *name = strstr(heading, " JobName=");
    const char *numbers = name ? text_slice(heading, name - heading) : heading;
    const char *number = queue_field(numbers, "JobId"), *array = queue_field(numbers, "ArrayJobId");
    Job job = {.id = *array ? task_id(array, queue_field(numbers, "ArrayTaskId")) : number,
               .name = queue_field(heading, "JobName"),
               .state = queue_field(details, "JobState"),
               .reason = queue_field(details, "Reason"),
               .nodes = queue_field(details, "NodeList"),
               .folder = queue_field(details, "WorkDir"),
               .details = details};
    read_exit_code(queue_field(details, "ExitCode"), &job);
    job.output = scontrol_path(&job, number, "StdOut");
    job.errors =
        *queue_field(details, "StdErr") ? scontrol_path(&job, number, "StdErr") : job.output;
    return job;
}

static int by_id(const void *left, const void *right) {
    const Job *a = left, *b = right;
    return strverscmp(text_replace(a->id, "[", ""), text_replace(b->id, "[", ""));
}

static Jobs sorted(Jobs jobs) {
    if (jobs.count)
        qsort(jobs.items, jobs.count, sizeof *jobs.items, by_id);
    return jobs;
}

Jobs queue_parse_scontrol(const char *text) {
    Jobs jobs = {0};
    const char *start = strstr(text_format("\n%s", text), "\nJobId=");
    while (start) {
        const char *next = strstr(++start, "\nJobId=");
        const char *record = next ? text_slice(start, next - start) : start;
        LIST_ADD(&jobs, read_scontrol_record(record));
        start = next;
    }
    return sorted(jobs);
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

static Job read_sacct_row(const char *const *cells) {
    Job job = {.id = cells[ID],
               .name = cells[NAME],
               .state = text_slice(cells[STATE], strcspn(cells[STATE], " ")), /* CANCELLED by 0 */
               .reason = "",
               .nodes = text_starts(cells[NODES], "None") ? "" : cells[NODES],
               .folder = cells[FOLDER],
               .details =
                   text_format("Partition=%s TimeLimit=%s", cells[PARTITION], cells[TIME_LIMIT])};
    read_exit_code(cells[EXIT_CODE], &job);
    /* Most versions of sacct do not know where the output went. */
    if (!job_find_outputs(&job, job.id))
        job_find_outputs(&job, cells[NUMBER]);
    return job;
}

Jobs queue_parse_sacct(const char *text) {
    Jobs jobs = {0};
    Strings lines = text_lines(text);
    LIST_EACH (line, lines) {
        const char *cells[NAME + 1];
        char *rest = text_copy(*line);
        for (int column = 0; column < NAME; column++)
            cells[column] = strsep(&rest, "|");
        cells[NAME] = rest;
        if (rest)
            LIST_ADD(&jobs, read_sacct_row(cells));
    }
    return sorted(jobs);
}
