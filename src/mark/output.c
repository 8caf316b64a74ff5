#include "mark/output.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/pattern.h"
#include "base/report.h"
#include "base/unicode.h"
#include "mark/sources.h"
#include "mark/trouble.h"

enum { LARGEST_OUTPUT = 16 * MIB };

/* A job may use the model for one step, as profiling does, and still have run on a GPU. */
static bool made_by_model(const char *text) {
    PoolMark mark = pool_mark();
    bool made = pattern_find("^(GPU: |SKIPPED ).*CPU model|/cpucc ", text, NULL) &&
                !pattern_find("^GPU: ", text_replace(text, "GPU: CPU model", ""), NULL);
    pool_release(mark);
    return made;
}

/* Without the NULs of a lagging file system, or what a trip through Windows leaves: a byte-order
 * mark, CRLF, and the further NULs of UTF-16. */
static const char *plain_text(Contents contents) {
    char *end = contents.text;
    for (size_t i = byte_order_mark_length(contents.text); i < contents.size; i++) {
        if (contents.text[i] == '\n' && end > contents.text && end[-1] == '\r')
            end--;
        if (contents.text[i])
            *end++ = contents.text[i];
    }
    *end = '\0';
    return contents.text;
}

static const char *stop_line(const char *text) {
    return strstr(text, "*** JOB ") ? pattern_group("(\\*\\*\\* JOB .* CANCELLED .*)", text) : NULL;
}

Problem output_read(const char *path, Output *output) {
    Contents contents;
    struct stat status;
    TRY(file_read(path, LARGEST_OUTPUT, &contents));
    const char *text = plain_text(contents);
    const char *job = pattern_group("-([0-9]+(_[0-9]+)?)\\.out$", path);
    const char *task = job ? strchr(job, '_') : NULL;
    const char *exit_status = pattern_group("== end of job, exit status ([0-9]{1,3}) ==", text);
    *output = (Output){
        .path = path,
        .text = text,
        .job = job ? job : pattern_group("^Job ([0-9]+) on ", text),
        .array = task ? text_slice(job, task - job) : NULL,
        .task = task ? strtol(task + 1, NULL, 10) : 0,
        .modified = stat(path, &status) == 0 ? status.st_mtime : 0,
        .stop = stop_line(text),
        .ended = exit_status != NULL,
        .status = exit_status ? (int)strtol(exit_status, NULL, 10) : 0,
        .on_model = made_by_model(text),
    };
    return NULL;
}

/* Which keeps an array's tasks together, and in order. */
static int by_name(const void *left, const void *right) {
    return strverscmp(((const Output *)left)->path, ((const Output *)right)->path);
}

static const char *job_number(const Output *output) {
    return output->array ? output->array : output->job ? output->job : "";
}

static int newest_first(const void *left, const void *right) {
    const Output *a = left, *b = right;
    if (a->job_modified != b->job_modified)
        return a->job_modified > b->job_modified ? -1 : 1;
    int order = strverscmp(job_number(b), job_number(a));
    return order ? order : by_name(a, b);
}

static bool same_array(const Output *a, const Output *b) {
    return a->array && text_equal(a->array, b->array) &&
           strncmp(a->path, b->path, strrchr(a->path, '_') - a->path) == 0;
}

Outputs outputs_of_job(Outputs outputs, const Output *first) {
    const Output *end = first + 1;
    while (end < outputs.items + outputs.count && same_array(first, end))
        end++;
    return (Outputs){(Output *)first, end - first};
}

static void sort_outputs(Outputs outputs) {
    LIST_SORT(outputs, by_name);
    for (size_t i = 0; i < outputs.count;) {
        Outputs job = outputs_of_job(outputs, &outputs.items[i]);
        time_t newest = 0;
        LIST_EACH (task, job)
            newest = task->modified > newest ? task->modified : newest;
        LIST_EACH (task, job)
            task->job_modified = newest;
        i += job.count;
    }
    LIST_SORT(outputs, newest_first);
}

Outputs outputs_in(const char *folder) {
    Outputs outputs = {0};
    Strings paths = folder_glob(folder, "*.out");
    LIST_EACH (path, paths) {
        Output output;
        /* a.out is a compiler's, not a job's. */
        if (text_equal(path_name(*path), "a.out"))
            continue;
        Problem problem = output_read(*path, &output);
        if (problem)
            complain(STATUS_FINE, "an output is not marked: %s", problem);
        else
            LIST_ADD(&outputs, output);
    }
    sort_outputs(outputs);
    return outputs;
}

const char *output_label(const Output *output) {
    const char *name = path_name(output->path);
    return output->job ? text_format("job %s (%s)", output->job, name) : name;
}

bool output_ended_well(const Output *output) {
    return output->ended && !output->status && !output->stop;
}

static bool has_all(const Output *output, Strings patterns) {
    LIST_EACH (pattern, patterns)
        if (!pattern_find(*pattern, output->text, NULL))
            return false;
    return true;
}

bool output_fits(const Output *output, const Run *run) {
    LIST_EACH (pattern, run->is_not)
        if (pattern_find(*pattern, output->text, NULL))
            return false;
    return has_all(output, run->is);
}

static bool shows_enough(const Output *output, const Run *run) {
    if (run->shows.count || run->fails == FAILS_EITHER)
        return has_all(output, run->shows);
    bool failed = pattern_find("^FAILED", output->text, NULL);
    return run->fails == FAILS_YES ? failed
                                   : !failed && pattern_find("^PASSED", output->text, NULL);
}

static bool asks_for_stop(const Run *run, const char *stop) {
    LIST_EACH (pattern, run->shows)
        if (run->fails != FAILS_NO && pattern_find(*pattern, stop, NULL))
            return true;
    return false;
}

static Judgement judge_result(const Output *output, const Run *run) {
    const char *failure = pattern_group("^(FAILED.{0,200})", output->text);
    const char *skip = pattern_group("^SKIPPED:? *(.{0,200})", output->text);
    /* A job that Slurm ends can still print an end marker with status 0. */
    if (output->stop && !asks_for_stop(run, output->stop))
        return (Judgement){RUN_WRONG, strstr(output->stop, "TIME LIMIT")
                                          ? "was stopped by Slurm at its time limit"
                                          : "was cancelled before its end"};
    if (run->fails == FAILS_NO && output->status)
        return (Judgement){RUN_WRONG, text_format("ended with exit status %d%s%s", output->status,
                                                  failure ? ": " : "", failure ? failure : "")};
    if (output->on_model && strings_contain(run->needs, "gpu"))
        return (Judgement){RUN_SKIPPED, "ran on the CPU model, and this step needs a GPU"};
    bool failed = output->status || output->stop;
    if (shows_enough(output, run) && (run->fails != FAILS_YES || failed))
        return (Judgement){RUN_DONE, NULL};
    if (skip && !failed && !failure)
        return (Judgement){RUN_SKIPPED, text_format("skipped %s", skip)};
    if (run->fails == FAILS_YES)
        return (Judgement){RUN_WRONG, failed ? "failed, but not in the way that the lesson asks for"
                                             : "did not fail, and the lesson asks for a failure"};
    return (Judgement){RUN_WRONG, failure ? text_format("says %s", failure)
                                          : "does not show what the lesson asks for"};
}

Judgement output_judge(const Output *output, const Run *run, const char *folder) {
    bool is_over = output->ended || output->stop;
    Judgement judgement = is_over ? judge_result(output, run)
                                  : (Judgement){RUN_UNFINISHED, "has no '== end of job' line"};
    const char *trouble = judgement.state >= RUN_UNFINISHED ? trouble_in(output->text) : NULL;
    if (trouble)
        return (Judgement){RUN_HINDERED,
                           text_format("met trouble that is not your code's: %s", trouble)};
    const char *change =
        folder && is_over ? sources_change(output->text, run->sources, folder) : NULL;
    if (change && judgement.state == RUN_DONE)
        return (Judgement){RUN_STALE, change};
    if (change && judgement.state == RUN_WRONG && pattern_find("^source: ", output->text, NULL))
        judgement.reason = text_format("%s; it %s", judgement.reason, change);
    return judgement;
}

const char *outputs_alike(Outputs tasks, const Run *run) {
    Strings seen = {0}, match;
    LIST_EACH (task, tasks) {
        if (!run->differs || !pattern_find(run->differs, task->text, &match))
            continue;
        if (strings_contain(seen, match.items[0]))
            return text_format("has two tasks that do the same work: both say '%.80s'",
                               match.items[0]);
        LIST_ADD(&seen, match.items[0]);
    }
    return NULL;
}
