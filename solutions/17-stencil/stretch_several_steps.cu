// Several steps a launch. A block loads its cells with a halo that is as deep as the steps are
// many. Each step spoils one more ring from the outside, and at the end just the block's own cells
// are right.

#include "check.cuh"
#include "plate.h"
#include "report.cuh"

const int SIDE = 32, HALO = 4;     // the block's threads each way, and the most steps a launch
const int INNER = SIDE - 2 * HALO; // the cells each way that it finishes

__global__ void steps_kernel(int rows, int cols, int steps, const float *u, float *next) {
    __shared__ float tiles[2][SIDE][SIDE];
    int y = threadIdx.y, x = threadIdx.x;
    int row = (int)blockIdx.y * INNER + y - HALO, col = (int)blockIdx.x * INNER + x - HALO;
    bool on_plate = row >= 0 && row < rows && col >= 0 && col < cols;
    bool is_inner = row > 0 && row < rows - 1 && col > 0 && col < cols - 1;
    int depth = min(min(y, SIDE - 1 - y), min(x, SIDE - 1 - x)); // rings outside this thread's

    float value = on_plate ? u[(size_t)row * cols + col] : 0;
    for (int step = 0; step < steps; step++) {
        float(*tile)[SIDE] = tiles[step % 2]; // slower warps may still be reading the other
        tile[y][x] = value;
        __syncthreads(); // each thread now reads cells that others wrote
        if (is_inner && depth > step)
            value += RATE * (tile[y - 1][x] + tile[y + 1][x] + tile[y][x - 1] + tile[y][x + 1] -
                             4 * value);
    }
    if (on_plate && depth >= HALO)
        next[(size_t)row * cols + col] = value;
}

int main(int argc, char **argv) {
    int rows = 256, cols = 512, steps = 3001;
    if (ON_CPU_MODEL) // which is slow, since it checks every access
        rows = 35, cols = 70, steps = 51;
    read_sizes(argc, argv, &rows, &cols, &steps);
    print_device();
    size_t cells = (size_t)rows * cols, bytes = cells * sizeof(float);
    float *h_u = new_plate(rows, cols);
    printf("Each array takes %zu bytes.\n", bytes);

    float *d_u, *d_next;
    CHECK(cudaMalloc(&d_u, bytes));
    CHECK(cudaMalloc(&d_next, bytes));
    CHECK(cudaMemcpy(d_u, h_u, bytes, cudaMemcpyHostToDevice));

    dim3 block(SIDE, SIDE);
    dim3 grid((cols - 1) / INNER + 1, (rows - 1) / INNER + 1);
    cudaEvent_t start, stop;
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreate(&stop));
    CHECK(cudaEventRecord(start));
    for (int step = 0; step < steps; step += HALO) {
        steps_kernel<<<grid, block>>>(rows, cols, min(HALO, steps - step), d_u, d_next);
        CHECK(cudaGetLastError());
        float *d_newest = d_next;
        d_next = d_u;
        d_u = d_newest;
    }
    CHECK(cudaEventRecord(stop));
    CHECK(cudaEventSynchronize(stop));
    float milliseconds;
    CHECK(cudaEventElapsedTime(&milliseconds, start, stop));

    CHECK(cudaMemcpy(h_u, d_u, bytes, cudaMemcpyDeviceToHost));
    CHECK(cudaEventDestroy(start));
    CHECK(cudaEventDestroy(stop));
    CHECK(cudaFree(d_u));
    CHECK(cudaFree(d_next));

    float *h_cpu = solve_on_cpu(rows, cols, steps);
    float difference = 0;
    for (size_t i = 0; i < cells; i++) {
        float gap = fabsf(h_u[i] - h_cpu[i]);
        if (gap > difference || isnan(gap)) // fmaxf would pass over a NaN
            difference = gap;
    }

    int status = report(rows, cols, steps, h_u, difference, milliseconds);
    free(h_u);
    free(h_cpu);
    return status;
}
