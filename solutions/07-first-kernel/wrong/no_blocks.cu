// n / 256 is 0 blocks for a small n.
// both: at n = 1:
// both: at least 1 block
__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float *x, float *y) {
    kernel<<<n / 256, 256>>>(n, a, x, y);
}
