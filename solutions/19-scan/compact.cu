// Keeps the positive elements of an array, in their order, by way of your scan.

#include "inputs.cuh"

void scan(int n, const int *x, int *sums);

const int THREADS = 256;

__global__ void flag_kernel(int n, const float *x, int *flags) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        flags[i] = x[i] > 0;
}

__global__ void scatter_kernel(int n, const float *x, const int *sums, float *kept) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && x[i] > 0)
        kept[sums[i] - 1] = x[i]; // sums[i] counts this element too
}

// Gives how many were kept.
static int compact(int n, const float *d_x, float *d_kept) {
    int blocks = (n - 1) / THREADS + 1, count = 0, *d_flags, *d_sums;
    CHECK(cudaMalloc(&d_flags, n * sizeof(int)));
    CHECK(cudaMalloc(&d_sums, n * sizeof(int)));
    flag_kernel<<<blocks, THREADS>>>(n, d_x, d_flags);
    CHECK(cudaGetLastError());
    scan(n, d_flags, d_sums);
    scatter_kernel<<<blocks, THREADS>>>(n, d_x, d_sums, d_kept);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(&count, &d_sums[n - 1], sizeof count, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d_flags));
    CHECK(cudaFree(d_sums));
    return count;
}

static bool is_right(int n, uint64_t seed) {
    float *h_x = random_host_floats(n, seed), *d_x = copy_to_device(h_x, n);
    float *d_kept = device_floats(n);
    int count = compact(n, d_x, d_kept), wanted = 0, wrong = 0;
    float *h_kept = copy_to_host(d_kept, n);
    for (int i = 0; i < n; i++)
        if (h_x[i] > 0)
            wrong += h_kept[wanted++] != h_x[i];
    if (wrong)
        printf("FAILED compact at n = %d: %d of the first %d places of kept are wrong\n", n, wrong,
               wanted);
    else if (count != wanted)
        printf("FAILED compact at n = %d: it says that it kept %d, and not %d\n", n, count, wanted);
    free(h_x);
    free(h_kept);
    CHECK(cudaFree(d_x));
    CHECK(cudaFree(d_kept));
    return !wrong && count == wanted;
}

int main(void) {
    print_device();
    const int SIZES[] = {1, 5, 33, 1000, ON_CPU_MODEL ? 20011 : 1000003};
    for (int n : SIZES)
        for (uint64_t seed = 1; seed <= 3; seed++)
            if (!is_right(n, seed))
                return 1;
    puts("PASSED compact keeps the positive elements, in their order");
    return 0;
}
