#include "queue/job.h"

#include <string.h>

#include "base/among.h"

/* Fields that have a line to themselves, and whose values can hold spaces. */
static const char WHOLE_LINES[] = "Command WorkDir Comment StdErr StdOut SubmitLine";

static const char FINAL_STATES[] = "COMPLETED FAILED CANCELLED TIMEOUT OUT_OF_MEMORY NODE_FAIL "
                                   "BOOT_FAIL DEADLINE PREEMPTED REVOKED UNKNOWN";

static bool starts_field(const char *text, const char *at, bool first_on_line) {
    const char *before = at;
    while (before > text && before[-1] == ' ')
        before--;
    return before == text || before[-1] == '\n' || (before < at && !first_on_line);
}

const char *queue_field(const char *text, const char *field) {
    bool whole_line = among(field, WHOLE_LINES);
    size_t length = strlen(field);
    for (const char *at = text; (at = strstr(at, field)); at++) {
        if (at[length] != '=' || !starts_field(text, at, whole_line))
            continue;
        at += length + 1;
        const char *ends = whole_line || text_equal(field, "JobName") ? "\n" : " \t\r\n";
        const char *value = text_trim(text_slice(at, strcspn(at, ends)));
        return among(value, "(null) None Unknown") ? "" : value;
    }
    return "";
}

const char *job_detail(const Job *job, const char *field) {
    return queue_field(job->details, field);
}

/* Slurm 22.05 has one field for both. */
const char *job_resources(const Job *job) {
    for (const char *const *field = WORDS("AllocTRES", "ReqTRES", "TRES"); *field; field++)
        if (*job_detail(job, *field))
            return job_detail(job, *field);
    return "";
}

const char *queue_resource(const char *resources, const char *name) {
    return queue_field(text_replace(resources, ",", " "), name);
}

const char *job_array_id(const Job *job) {
    return text_slice(job->id, strcspn(job->id, "_"));
}

bool job_is_waiting(const Job *job) {
    return text_equal(job->state, "PENDING");
}

bool job_has_ended(const Job *job) {
    return among(job->state, FINAL_STATES);
}
