// Another right answer, which the spec must pass too: a fixed grid that loops over the elements.

__global__ void NAME_kernel(int n, const float *x, float *y) {
    const size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        y[i] = x[i] * x[i];
}

void NAME(int n, const float *x, float *y) {
    NAME_kernel<<<64, 256>>>(n, x, y);
}
