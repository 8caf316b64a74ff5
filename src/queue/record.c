#include "queue/record.h"

#include <string.h>

#include "base/files.h"
#include "script/options.h"

/* sacct's columns that scontrol has under another name. */
static const char *const RENAMED[][2] = {
    {"State", "JobState"},  {"User", "UserId"}, {"Timelimit", "TimeLimit"}, {"Elapsed", "RunTime"},
    {"Start", "StartTime"}, {"End", "EndTime"}, {"NCPUS", "NumCPUs"},       {"NNodes", "NumNodes"},
};

/* The most words that the path of a script is taken to have. */
enum { LONGEST_PATH_WORDS = 16 };

/* Those that can hold anything come last, so that they cannot pose as another. */
const char *queue_sacct_columns(bool with_outputs) {
    return text_format(
        "JobID,JobIDRaw,State,ExitCode,NodeList,Partition,Account,QOS,User,Timelimit,"
        "Elapsed,Start,End,NCPUS,NNodes,ReqTRES,AllocTRES,JobName,WorkDir,%sSubmitLine",
        with_outputs ? "StdOut,StdErr," : "");
}

static const char *in_folder(const Job *job, const char *path) {
    return *path == '/' ? path : path_join(job->folder, path);
}

/* Slurm joins a script's path and its arguments with spaces, and a path can hold spaces too. */
static const char *script_among(const Job *job, Strings words) {
    for (size_t count = 1; count <= words.count && count <= LONGEST_PATH_WORDS; count++) {
        const char *path = in_folder(job, text_join((Strings){words.items, count}, " "));
        if (file_exists(path) && !folder_exists(path))
            return path;
    }
    return "";
}

/* What both commands say alike. */
static Job read_details(const char *details) {
    Job job = {.state = queue_field(details, "JobState"),
               .reason = queue_field(details, "Reason"),
               .nodes = queue_field(details, "NodeList"),
               .folder = queue_field(details, "WorkDir"),
               .output = "",
               .errors = "",
               .details = details};
    char *rest;
    job.status = (int)strtol(queue_field(details, "ExitCode"), &rest, 10);
    job.signal = *rest == ':' ? (int)strtol(rest + 1, NULL, 10) : 0;
    return job;
}

/* An output of NULL is Slurm's usual one, and "" is not known. */
static void set_outputs(Job *job, const char *output, const char *errors) {
    job->output = !output || *output ? job_output_path(job, output) : "";
    job->errors = errors && *errors ? job_output_path(job, errors) : job->output;
}

static bool is_one_task(const char *tasks) {
    return !tasks[strspn(tasks, "0123456789")] && !text_equal(tasks, NO_TASK);
}

static const char *task_id(const char *array, const char *tasks) {
    if (text_equal(tasks, NO_TASK))
        return array;
    return text_format(is_one_task(tasks) ? "%s_%s" : "%s_[%s]", array, tasks);
}

/* The first line ends with the job's name, which must not be searched for other fields. */
static Job read_scontrol_record(const char *record) {
    const char *details = strchrnul(record, '\n');
    const char *heading = text_slice(record, details - record);
    const char *name = strstr(heading, " JobName=");
    const char *numbers = name ? text_slice(heading, name - heading) : heading;
    const char *array = queue_field(numbers, "ArrayJobId");
    const char *tasks = queue_field(numbers, "ArrayTaskId");
    Job job = read_details(details);
    job.number = queue_field(numbers, "JobId");
    job.id = *array ? task_id(array, tasks) : job.number;
    job.name = queue_field(heading, "JobName");
    job.script = script_among(&job, text_split(job_detail(&job, "Command"), " "));
    if (!*array || is_one_task(tasks))
        set_outputs(&job, job_detail(&job, "StdOut"), job_detail(&job, "StdErr"));
    return job;
}

/* What is left of an array comes after its tasks. */
static const char *sorting_key(const Job *job) {
    return strchr(job->id, '_') ? text_replace(job->id, "[", "") : text_format("%s_~", job->id);
}

static int by_id(const void *left, const void *right) {
    PoolMark mark = pool_mark();
    int order = strverscmp(sorting_key(left), sorting_key(right));
    pool_release(mark);
    return order;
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
    LIST_SORT(jobs, by_id);
    return jobs;
}

/* The options in a line such as "sbatch -o x.out my.job 7". `rest` gets the words after them. */
static Directives read_submit_line(const char *line, Strings *rest) {
    Strings typed = text_split(line, " ");
    Words words = {0};
    Directives options = {0};
    for (size_t i = 1; i < typed.count; i++)
        LIST_ADD(&words, (Word){typed.items[i], {i, i + 1, 1}, false});
    options_parse(words, 0, &options, NULL);
    size_t first = options.count ? options.items[options.count - 1].span.end : 1;
    if (first < typed.count && text_equal(path_name(typed.items[0]), "sbatch"))
        *rest = (Strings){typed.items + first, typed.count - first};
    return options;
}

static const char *option_value(Directives typed, const Script *script, const char *option) {
    const Directive *given = directives_find(typed, option);
    return given ? given->value : script_value(script, option);
}

/* The script may have changed since, so what it says counts only if that file is there. */
static void guess_outputs(Job *job, Directives typed, const Script *script) {
    const char *output = option_value(typed, script, "output");
    set_outputs(job, output, option_value(typed, script, "error"));
    if (!file_exists(job->output) && !job_find_outputs(job, job->id))
        job_find_outputs(job, job->number);
}

/* An array's tasks share a script, which is read once, into `script`. */
static Job read_sacct_row(const char *row, Script *script) {
    Job job = read_details(row);
    const char *id = job_detail(&job, "JobID");
    job.id = text_replace(id, "_" NO_TASK, "");
    job.number = job_detail(&job, "JobIDRaw");
    job.name = job_detail(&job, "JobName");
    Strings rest = {0};
    Directives typed = read_submit_line(job_detail(&job, "SubmitLine"), &rest);
    job.script = script_among(&job, rest);
    if (strchr(id, '[') || !text_equal(id, job.id))
        return job;
    const char *output = job_detail(&job, "StdOut");
    if (*output) {
        set_outputs(&job, output, job_detail(&job, "StdErr"));
        return job;
    }
    if (!text_equal(script->path, job.script) && script_read(job.script, script))
        *script = (Script){.path = job.script};
    guess_outputs(&job, typed, script);
    if (*job_detail(&job, "StdErr"))
        job.errors = job_output_path(&job, job_detail(&job, "StdErr"));
    return job;
}

static const char *field_name(const char *heading) {
    for (size_t i = 0; i < COUNT_OF(RENAMED); i++)
        if (text_equal(RENAMED[i][0], heading))
            return RENAMED[i][1];
    return heading;
}

Strings queue_sacct_rows(const char *text) {
    Strings lines = text_lines(text), rows = {0};
    Strings headings = text_split(lines.count ? lines.items[0] : "", SACCT_DELIMITER);
    for (size_t i = 1; i < lines.count && headings.count; i++) {
        Strings fields = {0};
        for (char *rest = text_copy(lines.items[i]); rest && fields.count < headings.count;) {
            const char *name = field_name(headings.items[fields.count]);
            LIST_ADD(&fields, text_format("%s=%s", name, strsep(&rest, SACCT_DELIMITER)));
        }
        if (fields.count == headings.count)
            LIST_ADD(&rows, text_join(fields, "\n"));
    }
    return rows;
}

Jobs queue_parse_sacct(const char *text) {
    Jobs jobs = {0};
    Script script = {0};
    Strings rows = queue_sacct_rows(text);
    LIST_EACH (row, rows)
        LIST_ADD(&jobs, read_sacct_row(*row, &script));
    LIST_SORT(jobs, by_id);
    return jobs;
}
