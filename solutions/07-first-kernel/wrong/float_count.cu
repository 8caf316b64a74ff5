// A float cannot hold every n past 2^24.
// needs: large sizes
// both: at n = 17000023:
__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float *x, float *y) {
    kernel<<<(n + 255) / 256, 256>>>((float)n, a, x, y);
}
