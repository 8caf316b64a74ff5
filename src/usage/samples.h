/* A job's GPU samples, as the sampler in jobs/templates writes them. */
#pragma once

#include "base/status.h"
#include "base/text.h"

enum { CHART_COLUMNS = 60 };

/* One GPU. Its columns each cover Samples.column_seconds. */
typedef struct {
    long index;
    long count, busy;           /* samples; those in which a kernel ran */
    double total;               /* of their utilisations, in per cent */
    double most_memory, memory; /* MiB: the most in use, and all that it has */
    struct {
        double total;
        long count;
    } columns[CHART_COLUMNS];
} GpuSamples;

typedef struct {
    LIST(GpuSamples) gpus;
    double seconds; /* from the first sample to the last */
    double column_seconds;
    const char
        *other_line; /* the first that is no sample, such as nvidia-smi's complaint; or NULL */
} Samples;

/* Streams a file of any size. */
Problem samples_read(const char *path, Samples *samples);

/* Whether any sample shows work, or more memory in use than an empty card has. */
bool samples_show_use(const GpuSamples *gpu);

/* Its utilisation over time, as lines of text. */
char *samples_chart(const Samples *samples, const GpuSamples *gpu);
