// The carry is a float, which is right only for small sums.
// both: elements of sums are wrong

#include "check.cuh"

const int WARP = 32;

// Each lane gets the sum of the values of lanes 0 up to itself. All 32 must call it.
__device__ int warp_scan(int value) {
    for (int distance = 1; distance < WARP; distance *= 2) {
        int theirs = __shfl_up_sync(0xffffffff, value, distance);
        if (threadIdx.x >= distance) // the others have no lane that far down
            value += theirs;
    }
    return value;
}

__global__ void scan_kernel(int n, const int *x, int *sums) {
    float carry = 0; // the sum of everything before `start`
    for (size_t start = 0; start < n; start += WARP) {
        size_t i = start + threadIdx.x;
        int sum = carry + warp_scan(i < n ? x[i] : 0);
        if (i < n)
            sums[i] = sum;
        carry = __shfl_sync(0xffffffff, sum, WARP - 1);
    }
}

void scan(int n, const int *x, int *sums) {
    scan_kernel<<<1, WARP>>>(n, x, sums);
    CHECK(cudaGetLastError());
}
