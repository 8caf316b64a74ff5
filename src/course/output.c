#include "course/output.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/pattern.h"
#include "base/report.h"

enum { LARGEST_OUTPUT = 16 * MIB, CKSUM_POLYNOMIAL = 0x04c11db7 };

/* A job may use the model for one step, as profiling does, and still have run on a GPU. */
static bool made_by_model(const char *text) {
    return pattern_find("^(GPU: |SKIPPED ).*CPU model|/cpucc ", text, NULL) &&
           !pattern_find("^GPU: ", text_replace(text, "GPU: CPU model", ""), NULL);
}

/* Without the NULs of a lagging file system, or what a trip through Windows leaves: a byte-order
 * mark, CRLF, and the further NULs of UTF-16. */
static const char *plain_text(Contents contents) {
    char *end = contents.text;
    for (size_t i = strspn(contents.text, "\xef\xbb\xbf\xfe\xff"); i < contents.size; i++) {
        if (contents.text[i] == '\n' && end > contents.text && end[-1] == '\r')
            end--;
        if (contents.text[i])
            *end++ = contents.text[i];
    }
    *end = '\0';
    return contents.text;
}

Problem output_read(const char *path, Output *output) {
    Contents contents;
    struct stat status;
    TRY(file_read(path, LARGEST_OUTPUT, &contents));
    const char *text = plain_text(contents);
    const char *job = pattern_group("-([0-9]+(_[0-9]+)?)\\.out$", path);
    const char *exit_status = pattern_group("== end of job, exit status ([0-9]{1,3}) ==", text);
    *output = (Output){
        .path = path,
        .text = text,
        .job = job ? job : pattern_group("^Job ([0-9]+) on ", text),
        .modified = stat(path, &status) == 0 ? status.st_mtime : 0,
        .ended = exit_status != NULL,
        .status = exit_status ? (int)strtol(exit_status, NULL, 10) : 0,
        .on_model = made_by_model(text),
    };
    return NULL;
}

static int newest_first(const void *left, const void *right) {
    const Output *a = left, *b = right;
    if (a->modified != b->modified)
        return a->modified > b->modified ? -1 : 1;
    return strverscmp(b->job ? b->job : "", a->job ? a->job : "");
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
    LIST_SORT(outputs, newest_first);
    return outputs;
}

const char *output_label(const Output *output) {
    const char *name = path_name(output->path);
    return output->job ? text_format("job %s (%s)", output->job, name) : name;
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

static uint32_t add_byte(uint32_t crc, unsigned char byte) {
    crc ^= (uint32_t)byte << 24;
    for (int bit = 0; bit < 8; bit++)
        crc = crc << 1 ^ (crc >> 31 ? CKSUM_POLYNOMIAL : 0);
    return crc;
}

Problem output_source_line(const char *folder, const char *name, const char **line) {
    Contents source;
    TRY(file_read(path_join(folder, name), LARGEST_OUTPUT, &source));
    uint32_t crc = 0;
    for (size_t i = 0; i < source.size; i++)
        crc = add_byte(crc, source.text[i]);
    for (size_t size = source.size; size; size >>= 8)
        crc = add_byte(crc, size & 0xff);
    *line = text_format("source: %u %zu %s", ~crc, source.size, name);
    return NULL;
}

static const char *changed_source(const Output *output, const Run *run, const char *folder) {
    LIST_EACH (name, run->sources) {
        const char *line;
        if (output_source_line(folder, *name, &line))
            return text_format("ran %s, which is no longer there", *name);
        if (strstr(output->text, text_format("%s\n", line)))
            continue;
        return pattern_find("^source: ", output->text, NULL)
                   ? text_format("ran an earlier %s: the file has changed since", *name)
                   : text_format("has no 'source:' line to say which %s it ran", *name);
    }
    return NULL;
}

static bool shows_enough(const Output *output, const Run *run) {
    if (run->shows.count || run->fails == FAILS_EITHER)
        return has_all(output, run->shows);
    bool failed = pattern_find("^FAILED", output->text, NULL);
    return run->fails == FAILS_YES ? failed
                                   : !failed && pattern_find("^PASSED", output->text, NULL);
}

static Judgement judge_result(const Output *output, const Run *run) {
    const char *failure = pattern_group("^(FAILED.{0,200})", output->text);
    const char *skip = pattern_group("^SKIPPED:? *(.{0,200})", output->text);
    /* A job that Slurm ends can still print an end marker with status 0. */
    bool cancelled = pattern_find("\\*\\*\\* JOB .* CANCELLED ", output->text, NULL);
    if (run->fails == FAILS_NO && cancelled)
        return (Judgement){RUN_WRONG, "was stopped by Slurm before its end"};
    if (run->fails == FAILS_NO && output->status)
        return (Judgement){RUN_WRONG, text_format("ended with exit status %d%s%s", output->status,
                                                  failure ? ": " : "", failure ? failure : "")};
    if (output->on_model && strings_contain(run->needs, "gpu"))
        return (Judgement){RUN_SKIPPED, "ran on the CPU model, and this step needs a GPU"};
    bool failed = output->status || cancelled;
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
    if (!output->ended)
        return (Judgement){RUN_UNFINISHED, "has no '== end of job' line"};
    Judgement judgement = judge_result(output, run);
    const char *change = changed_source(output, run, folder);
    if (change && judgement.state == RUN_DONE)
        return (Judgement){RUN_STALE, change};
    if (change && judgement.state == RUN_WRONG && pattern_find("^source: ", output->text, NULL))
        judgement.reason = text_format("%s; it %s", judgement.reason, change);
    return judgement;
}
