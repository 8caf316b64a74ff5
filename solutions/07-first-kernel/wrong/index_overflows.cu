// i * n passes 2^31 at ordinary sizes.
// both: at n = 1060003:
__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int j = i * n / 4096; j >= 0 && j < (i + 1) * n / 4096; j++)
        y[j] += a * x[j];
}

void saxpy(int n, float a, const float *x, float *y) {
    kernel<<<16, 256>>>(n, a, x, y);
}
