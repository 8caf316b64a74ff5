#include "usage/figures.h"

#include <limits.h>
#include <string.h>

#include "base/pattern.h"
#include "script/units.h"

static double number_in(const char *text) {
    char *end;
    double number = strtod(text, &end);
    return end == text ? NAN : number;
}

/* A use with no unit is in bytes. */
static double megabytes_in(const char *text, double bare) {
    const char *units = "KMGTP", *unit = strpbrk(text, units);
    return number_in(text) * (unit ? pow(1024, (double)(strchr(units, *unit) - units - 1)) : bare);
}

/* sacct adds thousandths to a short time. */
static double seconds_in(const char *text) {
    long seconds;
    size_t whole = strcspn(text, ".");
    if (!units_seconds(text_slice(text, whole), &seconds) || seconds == LONG_MAX)
        return NAN;
    return (double)seconds + (text[whole] ? strtod(text + whole, NULL) : 0);
}

/* Where Slurm does not count GPUs as a resource, the job's record still has its request. */
static double gpus_of(const Job *job, double nodes) {
    double counted = number_in(queue_resource(job_resources(job), "gres/gpu"));
    if (!isnan(counted))
        return counted;
    const struct {
        const char *field;
        double times;
    } requests[] = {{"TresPerJob", 1},
                    {"TresPerNode", nodes},
                    {"TresPerTask", number_in(job_detail(job, "NumTasks"))}};
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        const char *request = pattern_group("(gpu[^,]*)", job_detail(job, requests[i].field));
        const char *count = request ? pattern_group("[:=]([0-9]+)$", request) : NULL;
        if (request)
            return (count ? number_in(count) : 1) * requests[i].times;
    }
    return *job_detail(job, "Priority") ? 0 : NAN;
}

static void add_step(Figures *figures, const char *row) {
    const double byte = 1.0 / (1024 * 1024);
    const char *total = queue_field(row, "TRESUsageInTot"),
               *most = queue_field(row, "TRESUsageInMax");
    double shared =
        megabytes_in(queue_resource(total, "mem"), byte) / number_in(queue_field(row, "NumNodes"));
    double memory = fmax(shared, megabytes_in(queue_field(row, "MaxRSS"), byte));
    /* Slurm writes 0 for a step that it never sampled. */
    if (!(memory > 0))
        return;
    figures->most_memory = fmax(figures->most_memory, memory);
    figures->gpu_use = fmax(figures->gpu_use, number_in(queue_resource(most, "gres/gpuutil")));
    figures->gpu_memory =
        fmax(figures->gpu_memory, megabytes_in(queue_resource(most, "gres/gpumem"), byte));
}

Figures figures_of(const Job *job, Strings steps) {
    const char *resources = job_resources(job);
    double nodes = number_in(job_detail(job, "NumNodes"));
    Figures figures = {.seconds = seconds_in(job_detail(job, "RunTime")),
                       .limit = seconds_in(job_detail(job, "TimeLimit")),
                       .cpus = number_in(job_detail(job, "NumCPUs")),
                       .memory = megabytes_in(queue_resource(resources, "mem"), 1) / nodes,
                       .nodes = nodes,
                       .gpus = gpus_of(job, nodes),
                       .busy_cpus = NAN,
                       .most_memory = NAN,
                       .gpu_use = NAN,
                       .gpu_memory = NAN};
    LIST_EACH (row, steps) {
        const char *id = queue_field(*row, "JobID");
        double busy = seconds_in(queue_field(*row, "TotalCPU"));
        /* Until a job ends, its CPU time lacks the steps that still run. */
        if (text_equal(id, job->id) && job_has_ended(job) && busy > 0 && figures.seconds > 0)
            figures.busy_cpus = busy / figures.seconds;
        if (text_starts(id, text_format("%s.", job->id)) && !text_ends(id, ".extern") &&
            job_has_ended(job))
            add_step(&figures, *row);
    }
    return figures;
}

void figures_raise(Figures *most, const Figures *task) {
    most->seconds = fmax(most->seconds, task->seconds);
    most->busy_cpus = fmax(most->busy_cpus, task->busy_cpus);
    most->most_memory = fmax(most->most_memory, task->most_memory);
    most->gpu_use = fmax(most->gpu_use, task->gpu_use);
    most->gpu_memory = fmax(most->gpu_memory, task->gpu_memory);
}
