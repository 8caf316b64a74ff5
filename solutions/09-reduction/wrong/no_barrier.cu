// The levels of the tree run into each other.
// needs: compute-sanitizer
// model: no_barrier.cu:[0-9]+: error: 
// gpu: race|wrong
__global__ void kernel(int n, const float *x, float *result) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    __shared__ float part[128];
    part[threadIdx.x] = i < n ? x[i] : 0;
    for (int half = blockDim.x / 2; half > 0; half /= 2) {
        if (threadIdx.x < half)
            part[threadIdx.x] += part[threadIdx.x + half];
    }
    if (threadIdx.x == 0)
        atomicAdd(result, part[0]);
}

void sum(int n, const float *x, float *result) {
    cudaMemset(result, 0, sizeof(float));
    kernel<<<(n + 127) / 128, 128>>>(n, x, result);
}
