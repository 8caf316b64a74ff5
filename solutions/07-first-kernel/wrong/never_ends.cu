// The stride is 0 for a grid of one block.
// both: at n = 1:
// model: never|did not finish
// gpu: did not finish within
__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (; i < n; i += (gridDim.x - 1) * blockDim.x)
        atomicAdd(&y[i], a * x[i]);
}

void saxpy(int n, float a, const float *x, float *y) {
    kernel<<<(n + 255) / 256, 256>>>(n, a, x, y);
}
