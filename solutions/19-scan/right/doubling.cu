// Hillis and Steele: a launch for each doubling of the distance, between two arrays.

__global__ void add_from(int n, size_t distance, const int *in, int *out) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = in[i] + (i >= distance ? in[i - distance] : 0);
}

void scan(int n, const int *x, int *sums) {
    int rounds = 1, *spare;
    while (1LL << rounds < n)
        rounds++;
    cudaMalloc(&spare, n * sizeof(int));
    for (int round = 0; round < rounds; round++) {
        int *out = (rounds - round) % 2 ? sums : spare;
        add_from<<<(n - 1) / 256 + 1, 256>>>(n, (size_t)1 << round, x, out);
        x = out;
    }
    cudaFree(spare);
}
