// Three blocks share each element, and add with atomics.
__global__ void kernel(int m, int n, int k, const float *a, const float *b, float *c) {
    int col = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    if (row >= m || col >= n)
        return;
    float total = 0;
    for (int i = blockIdx.z; i < k; i += 3)
        total += a[row * k + i] * b[i * n + col];
    atomicAdd(&c[row * n + col], total);
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    cudaMemsetAsync(c, 0, sizeof(float) * m * n);
    kernel<<<dim3((n + 15) / 16, (m + 15) / 16, 3), dim3(16, 16)>>>(m, n, k, a, b, c);
}
