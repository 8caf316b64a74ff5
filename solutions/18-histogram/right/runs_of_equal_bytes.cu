// Each thread counts runs of equal bytes, and makes an atomic only when a run ends.

__global__ void count(size_t n, const unsigned char *x, unsigned *bins) {
    size_t start = 64 * ((size_t)blockIdx.x * blockDim.x + threadIdx.x), end = min(start + 64, n);
    for (size_t i = start, first = start; i < end; i++) {
        if (i + 1 == end || x[i + 1] != x[i]) {
            atomicAdd(&bins[x[i]], (unsigned)(i + 1 - first));
            first = i + 1;
        }
    }
}

void histogram(size_t n, const unsigned char *x, unsigned *bins) {
    cudaMemset(bins, 0, 256 * sizeof *bins);
    count<<<(n - 1) / (64 * 128) + 1, 128>>>(n, x, bins);
}
