// One atomicAdd for each byte.
// both: exactly right at
__global__ void kernel(size_t n, const unsigned char *x, unsigned *bins) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(&bins[x[i]], 1);
}

void histogram(size_t n, const unsigned char *x, unsigned *bins) {
    cudaMemset(bins, 0, 256 * sizeof *bins);
    kernel<<<(n + 255) / 256, 256>>>(n, x, bins);
}
