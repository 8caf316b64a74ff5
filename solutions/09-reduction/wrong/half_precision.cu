// The inputs pass through half.
// both: short of FP32 precision
#include <cuda_fp16.h>

__global__ void kernel(int n, const float *x, float *result) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(result, __half2float(__float2half(x[i])));
}

void sum(int n, const float *x, float *result) {
    cudaMemset(result, 0, sizeof(float));
    kernel<<<(n + 127) / 128, 128>>>(n, x, result);
}
