// The guard is one short.
// both: is 0, but should be 1$
// both: the last byte is left out
__global__ void kernel(size_t n, const unsigned char *x, unsigned *bins) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i + 1 < n)
        atomicAdd(&bins[x[i]], 1);
}

void histogram(size_t n, const unsigned char *x, unsigned *bins) {
    cudaMemset(bins, 0, 256 * sizeof *bins);
    kernel<<<(n + 255) / 256, 256>>>(n, x, bins);
}
