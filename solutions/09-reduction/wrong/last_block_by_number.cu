// The block with the last number need not be the last to add.
// model: right only if the blocks run in order
__device__ float total;

__global__ void kernel(int n, const float *x, float *result) {
    float mine = 0;
    for (size_t i = blockIdx.x; i < n; i += gridDim.x)
        mine += x[i];
    const float before = atomicAdd(&total, mine);
    if (blockIdx.x == gridDim.x - 1)
        *result = before + mine;
}

void sum(int n, const float *x, float *result) {
    const float zero = 0;
    cudaMemcpyToSymbol(total, &zero, sizeof zero);
    kernel<<<n / 256 + 1, 1>>>(n, x, result);
}
