// sums[i] = x[0] + x[1] + ... + x[i]. To have it marked, type: warpshop check

#include "check.cuh"

const int WARP = 32;

// Each lane gets the sum of the values of lanes 0 up to itself. All 32 must call it.
__device__ int warp_scan(int value) {
    // TODO: add the values of the lanes below.
    return value;
}

// One warp walks along the array, 32 elements at a time.
__global__ void scan_kernel(int n, const int *x, int *sums) {
    for (size_t start = 0; start < n; start += WARP) {
        size_t i = start + threadIdx.x;
        // TODO: add the sum of everything before `start`.
        int sum = warp_scan(i < n ? x[i] : 0);
        if (i < n)
            sums[i] = sum;
    }
}

// The checker calls this on the host, with x and sums in device memory.
void scan(int n, const int *x, int *sums) {
    scan_kernel<<<1, WARP>>>(n, x, sums);
    CHECK(cudaGetLastError());
}
