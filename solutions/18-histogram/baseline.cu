// CUB's histogram. It takes too long to compile for a job to do it, so the kit builds it once.
#include <cub/device/device_histogram.cuh>

extern "C" bool baseline(int n, const unsigned char *x, unsigned *bins) {
    static void *d_scratch;
    static size_t scratch_bytes;
    size_t bytes = 0;
    if (cub::DeviceHistogram::HistogramEven(NULL, bytes, x, bins, 257, 0, 256, n) != cudaSuccess)
        return false;
    if (bytes > scratch_bytes) {
        if (cudaFree(d_scratch) != cudaSuccess || cudaMalloc(&d_scratch, bytes) != cudaSuccess)
            return false;
        scratch_bytes = bytes;
    }
    return cub::DeviceHistogram::HistogramEven(d_scratch, bytes, x, bins, 257, 0, 256, n) ==
           cudaSuccess;
}
