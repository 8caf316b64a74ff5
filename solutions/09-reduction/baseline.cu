// CUB's sum. It takes too long to compile for a job to do it, so the kit builds it once.
#include <cub/device/device_reduce.cuh>

extern "C" bool baseline(int n, const float *x, float *result) {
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
    return cub::DeviceReduce::Sum(d_scratch, bytes, x, result, n) == cudaSuccess;
}
