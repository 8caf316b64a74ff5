// Times your histogram on bytes with 256, 4 and 1 different values.

#include "inputs.cuh"
#include "timing.cuh"

void histogram(size_t n, const unsigned char *x, unsigned *bins);

__global__ void fill(size_t n, int values, unsigned char *x) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        x[i] = random_bits(1, i) % values * (256 / values);
}

int main(void) {
    if (ON_CPU_MODEL) {
        puts("note: skew only measures speed, which the CPU model does not have");
        return 0;
    }
    const size_t N = 1 << 28; // more than any cache holds
    const int VALUES[] = {256, 4, 1};
    unsigned char *d_x;
    unsigned *d_bins;
    CHECK(cudaMalloc(&d_x, N));
    CHECK(cudaMalloc(&d_bins, 256 * sizeof *d_bins));
    for (int values : VALUES) {
        fill<<<N / 256, 256>>>(N, values, d_x);
        CHECK(cudaGetLastError());
        double milliseconds = gpu_milliseconds([&] { histogram(N, d_x, d_bins); }, 3);
        printf("Bytes with %3d of the 256 values: %.2f GB/s\n", values,
               gigabytes_per_second(N, milliseconds));
    }
    CHECK(cudaFree(d_x));
    CHECK(cudaFree(d_bins));
    return 0;
}
