#include "usage/samples.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <time.h>

#include "base/pattern.h"
#include "script/units.h"

/* A CUDA context alone takes more than EMPTY_MEGABYTES. */
enum { MOST_GPUS = 64, EMPTY_MEGABYTES = 100, CHART_ROWS = 5, LONGEST_LINE = 512 };

typedef struct {
    double time, use, used, memory;
    long index;
} Sample;

/* 2027/01/20 10:15:02.123, 0, 97 %, 1234 MiB, 81559 MiB */
static bool read_sample(const char *line, Sample *sample) {
    struct tm date = {.tm_isdst = -1};
    const char *rest = strptime(line, "%Y/%m/%d %H:%M:%S", &date);
    Strings cells;
    if (!rest ||
        !pattern_find(
            "^[.0-9]*, *([0-9]{1,3}), *([0-9]{1,3}) *%?, *([0-9]{1,9}) *(MiB)?, *([0-9]{1,9}) *MiB",
            rest, &cells))
        return false;
    *sample =
        (Sample){(double)mktime(&date), strtod(cells.items[2], NULL), strtod(cells.items[3], NULL),
                 strtod(cells.items[5], NULL), strtol(cells.items[1], NULL, 10)};
    return sample->use <= 100;
}

static GpuSamples *gpu_for(Samples *samples, long index) {
    LIST_EACH (gpu, samples->gpus)
        if (gpu->index == index)
            return gpu;
    if (samples->gpus.count == MOST_GPUS)
        return NULL;
    LIST_ADD(&samples->gpus, (GpuSamples){.index = index});
    return &samples->gpus.items[samples->gpus.count - 1];
}

/* Makes room for as much time again, by joining each pair of columns. */
static void widen_columns(Samples *samples) {
    samples->column_seconds *= 2;
    LIST_EACH (gpu, samples->gpus)
        for (int i = 1; i < CHART_COLUMNS; i++) {
            gpu->columns[i / 2].total += gpu->columns[i].total;
            gpu->columns[i / 2].count += gpu->columns[i].count;
            gpu->columns[i].total = 0;
            gpu->columns[i].count = 0;
        }
}

static void add_sample(Samples *samples, Sample sample, double start) {
    GpuSamples *gpu = gpu_for(samples, sample.index);
    if (!gpu)
        return;
    /* The clock may have been put back. */
    samples->seconds = fmax(samples->seconds, sample.time - start);
    while (samples->seconds >= CHART_COLUMNS * samples->column_seconds)
        widen_columns(samples);
    int column = (int)(samples->seconds / samples->column_seconds);
    gpu->columns[column].total += sample.use;
    gpu->columns[column].count++;
    gpu->count++;
    gpu->busy += sample.use > 0;
    gpu->total += sample.use;
    gpu->most_memory = fmax(gpu->most_memory, sample.used);
    gpu->memory = sample.memory;
}

Problem samples_read(const char *path, Samples *samples) {
    *samples = (Samples){.column_seconds = 1};
    FILE *file = fopen(path, "r");
    if (!file)
        return text_format("cannot read %s: %s", path, strerror(errno));
    double start = 0;
    for (char line[LONGEST_LINE]; fgets(line, sizeof line, file);) {
        PoolMark mark = pool_mark();
        Sample sample;
        bool is_sample = read_sample(line, &sample);
        pool_release(mark);
        if (is_sample && !samples->gpus.count)
            start = sample.time;
        if (is_sample)
            add_sample(samples, sample, start);
        else if (!samples->other_line && *line != '\n')
            samples->other_line = text_trim(line);
    }
    fclose(file);
    return NULL;
}

bool samples_show_use(const GpuSamples *gpu) {
    return gpu->busy || gpu->most_memory > EMPTY_MEGABYTES;
}

/* A column between two samples repeats the one before it. */
static double column_use(const GpuSamples *gpu, int column) {
    while (column > 0 && !gpu->columns[column].count)
        column--;
    return gpu->columns[column].count
               ? gpu->columns[column].total / (double)gpu->columns[column].count
               : 0;
}

char *samples_chart(const Samples *samples, const GpuSamples *gpu) {
    int columns = (int)(samples->seconds / samples->column_seconds) + 1;
    TextBuffer chart;
    text_open(&chart);
    for (int row = CHART_ROWS; row > 0; row--) {
        char line[CHART_COLUMNS + 1] = {0};
        for (int column = 0; column < columns; column++) {
            double filled = column_use(gpu, column) * CHART_ROWS / 100 - (row - 1);
            line[column] = (char)(filled >= 0.5 ? '#' : filled > 0 ? '.' : ' ');
        }
        fprintf(
            chart.stream, "  %s\n",
            text_format("%3d%% %s", row * 100 / CHART_ROWS, text_trim(text_format("|%s", line))));
    }
    fputs("       +", chart.stream);
    for (int column = 0; column < columns; column++)
        fputc('-', chart.stream);
    fprintf(chart.stream, " %s", units_time((long)samples->seconds));
    return text_close(&chart);
}
