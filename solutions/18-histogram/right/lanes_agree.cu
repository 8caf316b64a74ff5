// Lanes with the same byte find each other, and the lowest adds for them all.

__global__ void zero(unsigned *bins) {
    bins[threadIdx.x] = 0;
}

__global__ void count(size_t n, const unsigned char *x, unsigned *bins) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    int byte = i < n ? x[i] : -1;
    unsigned same = __match_any_sync(0xffffffff, byte);
    if (byte >= 0 && threadIdx.x % 32 == __ffs(same) - 1)
        atomicAdd(&bins[byte], __popc(same));
}

void histogram(size_t n, const unsigned char *x, unsigned *bins) {
    zero<<<1, 256>>>(bins);
    count<<<(n - 1) / 128 + 1, 128>>>(n, x, bins);
}
