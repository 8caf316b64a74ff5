// Threads outside c multiply shared memory that nothing wrote, and throw the sum away.
__global__ void kernel(int m, int n, int k, const float *a, const float *b, float *c) {
    int col = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    __shared__ float as[16][16], bs[16][16];
    int x = threadIdx.x, y = threadIdx.y;
    float total = 0;
    for (int start = 0; start < k; start += 16) {
        if (row < m && start + x < k)
            as[y][x] = a[row * k + start + x];
        if (start + y < k && col < n)
            bs[y][x] = b[(start + y) * n + col];
        __syncthreads();
        for (int i = 0; i < 16 && start + i < k; i++)
            total += as[y][i] * bs[i][x];
        __syncthreads();
    }
    if (row < m && col < n)
        c[row * n + col] = total;
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    kernel<<<dim3((n + 15) / 16, (m + 15) / 16), dim3(16, 16)>>>(m, n, k, a, b, c);
}
