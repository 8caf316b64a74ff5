// A double accumulator, from the last term to the first.
__global__ void kernel(int m, int n, int k, const float *a, const float *b, float *c) {
    int col = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    if (row >= m || col >= n)
        return;
    double total = 0;
    for (int i = k - 1; i >= 0; i--)
        total += (double)a[row * k + i] * b[i * n + col];
    c[row * n + col] = total;
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    kernel<<<dim3((n + 15) / 16, (m + 15) / 16), dim3(16, 16)>>>(m, n, k, a, b, c);
}
