// A block of 96 does not halve evenly.
// both: at n = 3:
// both: power of two|left out
__global__ void kernel(int n, const float *x, float *result) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    __shared__ float part[128];
    part[threadIdx.x] = i < n ? x[i] : 0;
    for (int half = blockDim.x / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half)
            part[threadIdx.x] += part[threadIdx.x + half];
    }
    if (threadIdx.x == 0)
        atomicAdd(result, part[0]);
}

void sum(int n, const float *x, float *result) {
    cudaMemset(result, 0, sizeof(float));
    kernel<<<(n + 95) / 96, 96>>>(n, x, result);
}
