#include "../support.cuh"
#include <cooperative_groups.h>

struct Steps {
    int each[3];
};

template <class T, int SCALE> __global__ void add(T *out, Steps steps, char, const double extra = 0.5) {
    out[threadIdx.x] += SCALE * steps.each[threadIdx.x % 3] + extra;
}

static __global__ void nothing() {}

__global__ void mirror(int *a, int *b) {
    cooperative_groups::grid_group grid = cooperative_groups::this_grid();
    const int i = grid.thread_rank();
    a[i] += grid.is_valid() ? 3 * i : 0;
    grid.sync();
    b[i] = a[grid.size() - 1 - i];
}

int main() {
    float *out = zeros<float>(6);
    Steps steps = {{1, 2, 3}};
    char unused = 0;
    double extra = 0.25;
    void *arguments[] = {&out, &steps, &unused, &extra};
    const void *kernels[] = {(void *)add<float, 1>, (void *)add<float, 10>};
    for (const void *kernel : kernels)
        SAY(cudaLaunchKernel(kernel, 1, 6, arguments, 0, 0));
    SAY(cudaLaunchKernel(nothing, 1, 1, nullptr));
    printf("too wide: %d\n", cudaLaunchKernel(nothing, 1, 2048, nullptr) != cudaSuccess);
    cudaGetLastError();
    cudaLaunchConfig_t wanted = {};
    wanted.gridDim = 1;
    wanted.blockDim = 3;
    SAY(cudaLaunchKernelEx(&wanted, add<float, 100>, out, steps, 'x', 1));
    show("added", out, 6);

    int *a = zeros<int>(128), *b = zeros<int>(128);
    void *both[] = {&a, &b};
    SAY(cudaLaunchCooperativeKernel((void *)mirror, 4, 32, both));
    cudaLaunchAttribute together;
    together.id = cudaLaunchAttributeCooperative;
    together.val.cooperative = 1;
    wanted = {2, 64, 0, nullptr, &together, 1};
    SAY(cudaLaunchKernelEx(&wanted, mirror, a, b));
    show("mirrored", b, 128);
}
