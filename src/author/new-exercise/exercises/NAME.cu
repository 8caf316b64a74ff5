// y[i] is the square of x[i], for each i below n. To have it marked, type: warpshop check

__global__ void NAME_kernel(int n, const float *x, float *y) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;

    // TODO: this copies x. Make it store the square.
    if (i < n)
        y[i] = x[i];
}

// The checker calls this on the host, with both arrays in device memory.
void NAME(int n, const float *x, float *y) {
    const int threads = 256;
    NAME_kernel<<<(n - 1) / threads + 1, threads>>>(n, x, y);
}
