// Whole blocks only, but at least one.
// both: at n = 257:
// both: y\[256\] is
// both: only the last 3 elements are wrong: is the grid rounded up
__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float *x, float *y) {
    kernel<<<n < 256 ? 1 : n / 256, 256>>>(n, a, x, y);
}
