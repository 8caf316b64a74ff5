// The loop assigns where it should add, which shows only once it takes a second step.
// needs: large sizes
// both: at n = 2110007:
__global__ void sum_kernel(int n, const float *x, float *result) {
    size_t first = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    float mine = 0;
    for (size_t i = first; i < n / 4; i += (size_t)blockDim.x * gridDim.x) {
        float4 four = ((const float4 *)x)[i];
        mine = four.x + four.y + four.z + four.w;
    }
    if (first < n % 4)
        mine += x[n / 4 * 4 + first];
    for (int step = 16; step > 0; step /= 2)
        mine += __shfl_down_sync(0xffffffff, mine, step);
    if (threadIdx.x % 32 == 0)
        atomicAdd(result, mine);
}

void sum(int n, const float *x, float *result) {
    cudaMemsetAsync(result, 0, sizeof(float));
    sum_kernel<<<2048, 256>>>(n, x, result);
}
