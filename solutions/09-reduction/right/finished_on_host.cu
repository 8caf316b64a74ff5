// A textbook's fixed grid and tree, whose partial sums the host adds up.
// model: at (3[5-9]|4[0-9]) sizes
const int BLOCKS = 640, THREADS = 256;

__global__ void kernel(int n, const float *x, float *partial) {
    __shared__ float totals[THREADS];
    float mine = 0;
    for (size_t i = blockIdx.x * THREADS + threadIdx.x; i < n; i += BLOCKS * THREADS)
        mine += x[i];
    totals[threadIdx.x] = mine;
    for (int half = THREADS / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half)
            totals[threadIdx.x] += totals[threadIdx.x + half];
    }
    if (threadIdx.x == 0)
        partial[blockIdx.x] = totals[0];
}

void sum(int n, const float *x, float *result) {
    float *d_partial, h_partial[BLOCKS], total = 0;
    cudaMalloc(&d_partial, sizeof h_partial);
    kernel<<<BLOCKS, THREADS>>>(n, x, d_partial);
    cudaMemcpy(h_partial, d_partial, sizeof h_partial, cudaMemcpyDeviceToHost);
    for (float part : h_partial)
        total += part;
    cudaMemcpy(result, &total, sizeof total, cudaMemcpyHostToDevice);
    cudaFree(d_partial);
}
