// Two counters share a word, and one overflows into the other when the bytes are all equal.
// both: at n = 1060003

__global__ void count(size_t n, const unsigned char *x, unsigned *bins) {
    __shared__ unsigned pairs[128];
    pairs[threadIdx.x] = 0;
    __syncthreads();
    size_t start = (size_t)blockIdx.x * 131072;
    for (size_t i = start + threadIdx.x; i < n && i < start + 131072; i += 128)
        atomicAdd(&pairs[x[i] / 2], x[i] % 2 ? 65536 : 1);
    __syncthreads();
    atomicAdd(&bins[2 * threadIdx.x], pairs[threadIdx.x] % 65536);
    atomicAdd(&bins[2 * threadIdx.x + 1], pairs[threadIdx.x] / 65536);
}

void histogram(size_t n, const unsigned char *x, unsigned *bins) {
    cudaMemset(bins, 0, 256 * sizeof *bins);
    count<<<(n - 1) / 131072 + 1, 128>>>(n, x, bins);
}
