// The simulation of plate.h, on a GPU. To try it with no GPU, type: warpshop cpu plate.cu

#include "check.cuh"
#include "plate.h"
#include "report.cuh"

__global__ void step_kernel(int rows, int cols, const float *u, float *next) {
    // TODO: find this thread's row and col, guard them, and do what cpu_step does for one cell.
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

    // TODO: allocate d_u and d_next on the device, and copy h_u to d_u.

    float milliseconds = -1;
    // TODO: launch the kernel `steps` times, swapping the two arrays, and time that with events.

    // TODO: copy the newest array back to h_u, and free what you allocated.

    float *h_cpu = solve_on_cpu(rows, cols, steps);
    float difference = -1;
    // TODO: find the largest difference between h_u and h_cpu.

    int status = report(rows, cols, steps, h_u, difference, milliseconds);
    free(h_u);
    free(h_cpu);
    return status;
}
