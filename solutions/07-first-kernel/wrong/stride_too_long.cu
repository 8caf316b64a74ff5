// The stride is twice the capped grid's threads.
// needs: large sizes
// both: at n = 4210001:
__global__ void kernel(int n, float a, const float *x, float *y) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += 512 * gridDim.x)
        y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float *x, float *y) {
    kernel<<<min((n + 255) / 256, 16384), 256>>>(n, a, x, y);
}
