// The block is larger than the kernel promised.
// both: <<<1, 512>>> was refused, because its blocks have more threads than its __launch_bounds__
__global__ void __launch_bounds__(256) kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float *x, float *y) {
    kernel<<<(n + 511) / 512, 512>>>(n, a, x, y);
}
