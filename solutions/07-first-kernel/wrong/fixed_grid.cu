// A fixed grid, and no stride loop.
// both: only the first 262144 elements are right
__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float *x, float *y) {
    kernel<<<min((n + 255) / 256, 1024), 256>>>(n, a, x, y);
}
