// The grid is worked out on the first call alone.
// both: at n = 257:
// both: only the first 256 elements are right
__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float *x, float *y) {
    static int blocks = (n + 255) / 256;
    kernel<<<blocks, 256>>>(n, a, x, y);
}
