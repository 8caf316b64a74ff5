// The baseline for exercise 09, as a library that the kit builds once.
#include <cub/device/device_reduce.cuh>

// With no `result`, it only says whether it can run on this GPU.
extern "C" bool cub_sum(int n, const float *x, float *result) {
    static void *d_scratch;
    static size_t scratch_bytes;
    size_t bytes = 0;
    if (cub::DeviceReduce::Sum(NULL, bytes, x, result, n) != cudaSuccess)
        return false;
    if (bytes > scratch_bytes) {
        if (cudaFree(d_scratch) != cudaSuccess || cudaMalloc(&d_scratch, bytes) != cudaSuccess)
            return false;
        scratch_bytes = bytes;
    }
    return !result || cub::DeviceReduce::Sum(d_scratch, bytes, x, result, n) == cudaSuccess;
}
