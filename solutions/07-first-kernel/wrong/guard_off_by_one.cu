// <= for <.
// both: at n = 1:
// model: guard_off_by_one.cu:[0-9]+: error: 
// gpu: wrote out of bounds, to y\[1\]
__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i <= n)
        y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float *x, float *y) {
    kernel<<<(n + 255) / 256, 256>>>(n, a, x, y);
}
