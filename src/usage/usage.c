#include "usage/usage.h"

#include <limits.h>

#include "base/files.h"
#include "queue/queue.h"
#include "script/units.h"
#include "usage/advice.h"
#include "usage/samples.h"

enum { FEWEST_SAMPLES = 3, LOW_USE = 30, MOST_CHARTS = 8 };

static const char *size(double megabytes) {
    return megabytes < 1024 ? text_format("%.0f MB", megabytes)
                            : text_format("%.1f GB", megabytes / 1024);
}

static void show_row(const char *what, double used, const char *use, double asked,
                     const char *request) {
    if (isnan(used) && isnan(asked))
        return;
    say("  %-8s %-22s %s%s", what, isnan(used) ? "not known" : use,
        isnan(asked) ? "" : text_format("of %s", request),
        used >= 0 && asked > 0 ? text_format(" (%.0f%%)", 100 * used / asked) : "");
}

static const char *duration(double seconds) {
    return isnan(seconds) ? "" : units_time((long)seconds);
}

static void show_figures(const Figures *figures, bool has_ended) {
    show_row("time", figures->seconds, duration(figures->seconds), figures->limit,
             duration(figures->limit));
    show_row("memory", figures->most_memory, text_format("%s at most", size(figures->most_memory)),
             figures->memory,
             text_format("%s%s", size(figures->memory), figures->nodes > 1 ? " a node" : ""));
    show_row("CPUs", figures->busy_cpus, text_format("%.1f busy on average", figures->busy_cpus),
             figures->cpus, text_format("%.0f", figures->cpus));
    if (!has_ended)
        say("Slurm has the use of memory and CPUs only once the job has ended.");
    else if (isnan(figures->most_memory))
        say("Slurm has no sample of its memory: the job was too short, or this cluster keeps none.");
    else if (figures->seconds < SHORTEST_MEASURED_SECONDS)
        say("In so short a job, Slurm's samples may have missed the peak of its memory.");
}

const char *usage_samples_path(const char *folder, const char *number) {
    const char *path = path_join(folder, text_format("gpu-%s.csv", number));
    return file_exists(path) ? path : NULL;
}

static void show_gpu(const Samples *samples, const GpuSamples *gpu) {
    double use = gpu->total / (double)gpu->count;
    say("\nGPU %ld: %.0f%% busy on average, in %ld sample%s; memory %s at most, of %s", gpu->index,
        use, gpu->count, gpu->count == 1 ? "" : "s", size(gpu->most_memory), size(gpu->memory));
    if (gpu->count < FEWEST_SAMPLES) {
        say("That is too few samples to judge by.");
        return;
    }
    if (gpu->busy && gpu < samples->gpus.items + MOST_CHARTS)
        say("%s", samples_chart(samples, gpu));
    if (!samples_show_use(gpu))
        say("This GPU was never used: no sample shows any work or memory on it.");
    else if (!gpu->busy)
        say("This GPU sat idle: the job held memory on it, but no sample shows any work.");
    else if (2 * gpu->busy < gpu->count)
        say("This GPU sat idle in %ld of the %ld samples. Move what needs no GPU to a job of its own.",
            gpu->count - gpu->busy, gpu->count);
    else if (use < LOW_USE)
        say("This GPU mostly waited. Give it more work at a time, or feed it faster.");
    else
        say("This GPU was kept busy.");
}

long usage_show_samples(const char *path) {
    Samples samples;
    Problem problem = samples_read(path, &samples);
    if (problem || !samples.gpus.count) {
        say("\nGPU use is not known: %s.",
            problem ? problem
                    : text_format("%s has no sample%s", path,
                                  samples.other_line
                                      ? text_format(", but says \"%.200s\"", samples.other_line)
                                      : ""));
        return 0;
    }
    long used = 0;
    LIST_EACH (gpu, samples.gpus) {
        show_gpu(&samples, gpu);
        used += gpu->count < FEWEST_SAMPLES || samples_show_use(gpu);
    }
    return used < (long)samples.gpus.count ? used : 0;
}

static void show_accounted_gpus(const Figures *figures) {
    if (isnan(figures->gpu_use) || isnan(figures->gpu_memory)) {
        say("\nGPU use is not known: Slurm has no sample of it. To see it next time, copy the sampler's\n"
            "line from the course's templates/cuda.job into your script.");
        return;
    }
    say("\nGPU, by Slurm's samples: %.0f%% busy at most; memory %s at most", figures->gpu_use,
        size(figures->gpu_memory));
    if (figures->seconds < SHORTEST_MEASURED_SECONDS)
        say("The job was too short for those samples to judge by.");
    else if (figures->gpu_use == 0 && figures->gpu_memory == 0)
        say("The GPU was never used, unless this cluster does not measure it.");
    else if (figures->gpu_use == 0)
        say("The GPU sat idle: the job held memory on it, but no sample shows any work.");
}

static long partition_seconds(const Job *job) {
    const char *rules =
        queue_says(WORDS("scontrol", "show", "partition", job_detail(job, "Partition")));
    long seconds;
    return units_seconds(queue_field(rules, "MaxTime"), &seconds) && seconds != LONG_MAX ? seconds
                                                                                         : 0;
}

static void show_advice(const Job *job, Evidence evidence) {
    Script script = {0};
    queue_read_script(job, &script);
    evidence.script = &script;
    evidence.most_seconds = partition_seconds(job);
    Strings lines = advice_lines(&evidence);
    if (!lines.count) {
        say("\nOnly a job that ran to its end shows what to ask for next time.");
        return;
    }
    say("\nFor next time, with the same work:\n%s", text_join(lines, "\n"));
    if (text_equal(evidence.state, "TIMEOUT") &&
        evidence.figures.limit >= (double)evidence.most_seconds && evidence.most_seconds)
        say("That is all that the partition allows, so split the work, or save checkpoints.");
}

/* Of an array's tasks, one that ran out of something says the most, then any other that did not
 * finish. */
static int concern(const char *state) {
    return text_equal(state, "COMPLETED")                                       ? 0
           : text_equal(state, "TIMEOUT") || text_equal(state, "OUT_OF_MEMORY") ? 2
                                                                                : 1;
}

/* sacct gives each task's rows together, and tasks mostly in order: so look on from the last. */
static Strings rows_of(const Job *job, Strings steps, size_t *at) {
    const char *own = text_format("JobID=%s\n", job->id), *step = text_format("JobID=%s.", job->id);
    for (size_t left = steps.count; left > 0; left--, *at = (*at + 1) % steps.count)
        if (text_starts(steps.items[*at], own)) {
            Strings rows = {steps.items + *at, 1};
            while (*at + rows.count < steps.count && text_starts(rows.items[rows.count], step))
                rows.count++;
            return rows;
        }
    return (Strings){0};
}

/* Gives the task that ran longest, or NULL if none has started. */
static const Job *gather(Jobs jobs, Evidence *evidence) {
    Strings steps;
    queue_look_up_steps(jobs.count > 1 ? job_array_id(jobs.items) : jobs.items->id, FIGURE_COLUMNS,
                        &steps);
    const Job *longest = NULL;
    size_t at = 0;
    LIST_EACH (job, jobs) {
        if (!*job->nodes || job_is_waiting(job))
            continue;
        PoolMark mark = pool_mark();
        Figures figures = figures_of(job, rows_of(job, steps, &at));
        pool_release(mark);
        if (!longest)
            *evidence = (Evidence){.figures = figures, .state = job->state};
        if (!longest || figures.seconds > evidence->figures.seconds)
            longest = job;
        figures_raise(&evidence->figures, &figures);
        if (concern(job->state) > concern(evidence->state))
            evidence->state = job->state;
    }
    return longest;
}

void usage_show(Jobs jobs) {
    Evidence evidence = {0};
    const Job *job = gather(jobs, &evidence);
    if (!job) {
        say("Job %s is %s, and has not run, so it has used nothing.", jobs.items[0].id,
            jobs.items[0].state);
        return;
    }
    say("Job %s (%s) is %s, on %s.", job->id, job->name, job->state, job->nodes);
    if (jobs.count > 1)
        say("It ran longest of its array. Each figure here is the most that any task used.");
    show_figures(&evidence.figures, job_has_ended(job));
    const char *path = usage_samples_path(job->folder, job->number);
    if (path && evidence.figures.nodes > 1)
        say("\nThe sampler saw only the first of its nodes.");
    if (path)
        evidence.gpus_used = usage_show_samples(path) * (jobs.count == 1);
    else if (evidence.figures.gpus > 0)
        show_accounted_gpus(&evidence.figures);
    if (job_has_ended(job))
        show_advice(job, evidence);
}
