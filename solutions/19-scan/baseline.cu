// CUB's scan. It takes too long to compile for a job to do it, so the kit builds it once.
#include <cub/device/device_scan.cuh>

extern "C" bool baseline(int n, const int *x, int *sums) {
    static void *d_scratch;
    static size_t scratch_bytes;
    size_t bytes = 0;
    if (cub::DeviceScan::InclusiveSum(NULL, bytes, x, sums, n) != cudaSuccess)
        return false;
    if (bytes > scratch_bytes) {
        if (cudaFree(d_scratch) != cudaSuccess || cudaMalloc(&d_scratch, bytes) != cudaSuccess)
            return false;
        scratch_bytes = bytes;
    }
    return cub::DeviceScan::InclusiveSum(d_scratch, bytes, x, sums, n) == cudaSuccess;
}
