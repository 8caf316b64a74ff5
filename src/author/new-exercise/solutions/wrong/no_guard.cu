// The last block's spare threads run past the end. The checker's report must match the next line.
// model: out-of-bounds

__global__ void NAME_kernel(const float *x, float *y) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    y[i] = x[i] * x[i];
}

void NAME(int n, const float *x, float *y) {
    const int threads = 256;
    NAME_kernel<<<(n - 1) / threads + 1, threads>>>(x, y);
}
