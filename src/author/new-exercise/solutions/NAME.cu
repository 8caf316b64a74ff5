// One thread for each element.

__global__ void NAME_kernel(int n, const float *x, float *y) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = x[i] * x[i];
}

void NAME(int n, const float *x, float *y) {
    const int threads = 256;
    NAME_kernel<<<(n - 1) / threads + 1, threads>>>(n, x, y);
}
