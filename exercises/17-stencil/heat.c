// The program to be ported.
#include <time.h>

#include "plate.h"

int main(int argc, char **argv) {
    int rows = 256, cols = 512, steps = 3001;
    read_sizes(argc, argv, &rows, &cols, &steps);

    clock_t start = clock();
    float *u = solve_on_cpu(rows, cols, steps);
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;

    draw_plate(rows, cols, u);
    printf("%d steps of %d x %d took %.3f s\n", steps, rows, cols, seconds);
    free(u);
    return 0;
}
