// The running total is never set.
// needs: GCC 12
// model: A running total must start at 0
__global__ void kernel(int m, int n, int k, const float *a, const float *b, float *c) {
    int col = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    if (row >= m || col >= n)
        return;
    float total;
    for (int i = 0; i < k; i++)
        total += a[row * k + i] * b[i * n + col];
    c[row * n + col] = total;
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    kernel<<<dim3((n + 15) / 16, (m + 15) / 16), dim3(16, 16)>>>(m, n, k, a, b, c);
}
