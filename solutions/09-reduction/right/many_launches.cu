// Pairs in double precision, between two scratch arrays.
template <typename Real> __global__ void pairs(int n, const Real *in, double *out) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; 2 * i < n; i += gridDim.x * blockDim.x)
        out[i] = (double)in[2 * i] + (2 * i + 1 < n ? in[2 * i + 1] : 0);
}

void sum(int n, const float *x, float *result) {
    double *scratch[2], total;
    int left = n - n / 2, at = 0;
    cudaMalloc(&scratch[0], left * sizeof(double));
    cudaMalloc(&scratch[1], (left - left / 2) * sizeof(double));
    pairs<<<left / 4096 + 1, 64>>>(n, x, scratch[0]);
    for (; left > 1; left -= left / 2, at = !at)
        pairs<<<left / 4096 + 1, 64>>>(left, scratch[at], scratch[!at]);
    cudaMemcpy(&total, scratch[at], sizeof total, cudaMemcpyDeviceToHost);
    float rounded = total;
    cudaMemcpy(result, &rounded, sizeof rounded, cudaMemcpyHostToDevice);
    cudaFree(scratch[0]);
    cudaFree(scratch[1]);
}
