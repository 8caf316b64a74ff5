// The simulation, in plain C: heat spreads through a plate whose edges keep their temperatures.
#pragma once

#include <stdio.h>
#include <stdlib.h>

static const float RATE = 0.2f; // how far a cell moves towards each neighbour in one step

// A cold plate with a hot left edge, and a hot disc that is left to cool.
static inline float *new_plate(int rows, int cols) {
    float *u = (float *)malloc((size_t)rows * cols * sizeof(float));
    if (!u) {
        printf("FAILED out of host memory for a plate of %d x %d\n", rows, cols);
        exit(1);
    }
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            double down = row - 0.4 * rows, across = col - 0.65 * cols, radius = 0.3 * rows;
            int in_disc = down * down + across * across < radius * radius;
            u[(size_t)row * cols + col] = col == 0 || in_disc ? 100 : 0;
        }
    }
    return u;
}

static inline void cpu_step(int rows, int cols, const float *u, float *next) {
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            size_t i = (size_t)row * cols + col;
            if (row == 0 || row == rows - 1 || col == 0 || col == cols - 1)
                next[i] = u[i];
            else
                next[i] =
                    u[i] + RATE * (u[i - cols] + u[i + cols] + u[i - 1] + u[i + 1] - 4 * u[i]);
        }
    }
}

// The caller frees the result.
static inline float *solve_on_cpu(int rows, int cols, int steps) {
    float *u = new_plate(rows, cols), *next = new_plate(rows, cols);
    for (int step = 0; step < steps; step++) {
        cpu_step(rows, cols, u, next);
        float *newest = next; // swap the pointers, and copy nothing
        next = u;
        u = newest;
    }
    free(next);
    return u;
}

// A character for each ten degrees, and ? for what is no temperature.
static inline void draw_plate(int rows, int cols, const float *u) {
    const int LINES = 16, WIDTH = 64;
    for (size_t y = 0; y < (size_t)LINES; y++) {
        putchar('|');
        for (size_t x = 0; x < (size_t)WIDTH; x++) {
            float degrees = u[(2 * y + 1) * rows / 2 / LINES * cols + x * cols / WIDTH];
            putchar(degrees >= 0 && degrees < 110 ? " .:-=+*#%@@"[(int)(degrees / 10)] : '?');
        }
        puts("|");
    }
}

// From the command line, where it has them: rows, columns and steps.
static inline void read_sizes(int argc, char **argv, int *rows, int *cols, int *steps) {
    int *sizes[] = {rows, cols, steps};
    for (int i = 1; i < argc; i++) {
        char *end;
        long size = strtol(argv[i], &end, 10);
        if (argc != 4 || *end || size < 1 || size > 100000) {
            fprintf(stderr, "usage: %s [ROWS COLUMNS STEPS], each from 1 to 100000\n", argv[0]);
            exit(2);
        }
        *sizes[i - 1] = (int)size;
    }
}
