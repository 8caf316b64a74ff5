// A lane that has returned gives no 0. Some GPUs make it look as if it did.
// model: a shuffle read a lane that has returned
__global__ void kernel(int n, const float *x, float *result) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float mine = x[i];
    for (int step = 16; step > 0; step /= 2)
        mine += __shfl_down_sync(0xffffffff, mine, step);
    if (threadIdx.x % 32 == 0)
        atomicAdd(result, mine);
}

void sum(int n, const float *x, float *result) {
    cudaMemset(result, 0, sizeof(float));
    kernel<<<(n + 127) / 128, 128>>>(n, x, result);
}
