// The last, part tile along k is left out.
// both: the last 1 of the 129 terms is left out
__global__ void kernel(int m, int n, int k, const float *a, const float *b, float *c) {
    int col = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    __shared__ float as[16][16], bs[16][16];
    int x = threadIdx.x, y = threadIdx.y;
    float total = 0;
    for (int start = 0; start == 0 || start + 16 <= k; start += 16) {
        as[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
        bs[y][x] = start + y < k && col < n ? b[(start + y) * n + col] : 0;
        __syncthreads();
        for (int i = 0; i < 16; i++)
            total += as[y][i] * bs[i][x];
        __syncthreads();
    }
    if (row < m && col < n)
        c[row * n + col] = total;
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    kernel<<<dim3((n + 15) / 16, (m + 15) / 16), dim3(16, 16)>>>(m, n, k, a, b, c);
}
