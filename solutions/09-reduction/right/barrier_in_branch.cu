// The barrier is inside the if, and the threads that pass it by go round the loop again.
// model: warning: .*\[barrier-in-branch\]
__global__ void sum_kernel(int n, const float *x, float *result) {
    __shared__ float part[256];
    int t = threadIdx.x, i = blockIdx.x * 256 + t;
    part[t] = i < n ? x[i] : 0;
    __syncthreads();
    for (int half = 128; half > 0; half /= 2) {
        if (t < half) {
            part[t] += part[t + half];
            __syncthreads();
        }
    }
    if (t == 0)
        atomicAdd(result, part[0]);
}

void sum(int n, const float *x, float *result) {
    cudaMemsetAsync(result, 0, sizeof(float));
    sum_kernel<<<(n - 1) / 256 + 1, 256>>>(n, x, result);
}
