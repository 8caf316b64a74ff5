// Says which GPU this job has, and proves that this program can run on it.
#include "check.cuh"

enum { THREADS = 256, MEBIBYTE = 1 << 20 };

// Runs on the GPU, once for each thread.
__global__ void write_squares(int *squares) {
    squares[threadIdx.x] = (int)(threadIdx.x * threadIdx.x);
}

#ifdef WARPSHOP_CPU_MODEL
static void describe_gpu(void) {
    puts("SKIPPED memory, versions and rated bandwidth: needs a GPU");
}
#else
static void describe_gpu(void) {
    size_t free_bytes, total_bytes;
    int driver, runtime; // 12.9 is 12090
    CHECK(cudaMemGetInfo(&free_bytes, &total_bytes));
    CHECK(cudaDriverGetVersion(&driver));
    CHECK(cudaRuntimeGetVersion(&runtime));
    printf("memory:             %zu MiB, of which %zu MiB are free\n", total_bytes / MEBIBYTE,
           free_bytes / MEBIBYTE);
    printf("compute capability: %d.%d\n", device_attribute(cudaDevAttrComputeCapabilityMajor),
           device_attribute(cudaDevAttrComputeCapabilityMinor));
    printf("multiprocessors:    %d\n", device_attribute(cudaDevAttrMultiProcessorCount));
    printf("rated bandwidth:    %.0f GB/s\n", rated_bandwidth());
    printf("driver:             supports up to CUDA %d.%d\n", driver / 1000, driver % 1000 / 10);
    printf("runtime:            built with CUDA %d.%d\n", runtime / 1000, runtime % 1000 / 10);

    cudaFuncAttributes kernel;
    cudaError_t error = cudaFuncGetAttributes(&kernel, write_squares);
    if (error != cudaSuccess) {
        printf("FAILED this program cannot run on this GPU: %s (%s)\n"
               "  fix: type 'make' in a job on this GPU, which builds for it\n",
               cudaGetErrorString(error), cudaGetErrorName(error));
        exit(1);
    }
    printf("this program:       compiled for compute_%d, running as sm_%d\n", kernel.ptxVersion,
           kernel.binaryVersion);
}
#endif

int main(void) {
    print_device();
    if (getenv("SLURMD_NODENAME") && !getenv("CUDA_VISIBLE_DEVICES")) {
        puts("FAILED Slurm gave this job no GPU, so the one in sight may be someone else's\n"
             "  fix: ask for one in the job script");
        return 1;
    }
    describe_gpu();

    int h_squares[THREADS], *d_squares;
    CHECK(cudaMalloc(&d_squares, sizeof h_squares));
    CHECK(cudaMemset(d_squares, 0xff, sizeof h_squares));
    write_squares<<<1, THREADS>>>(d_squares);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(h_squares, d_squares, sizeof h_squares, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d_squares));

    for (int i = 0; i < THREADS; i++)
        if (h_squares[i] != i * i) {
            printf("FAILED thread %d wrote %d, not %d\n", i, h_squares[i], i * i);
            return 1;
        }
    printf("PASSED this program runs here: %d threads each gave the right answer\n", THREADS);
    return 0;
}
