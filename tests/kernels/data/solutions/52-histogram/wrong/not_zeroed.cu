// The bins are never set to 0.
// both: plus what bins held before
__global__ void kernel(size_t n, const unsigned char *x, unsigned *bins) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(&bins[x[i]], 1);
}

void histogram(size_t n, const unsigned char *x, unsigned *bins) {
    kernel<<<(n + 255) / 256, 256>>>(n, x, bins);
}
