// 1024 threads may have 64 registers each, and an 8 x 8 tile for each thread needs more, so the launch is refused.
// needs: nvcc
// model: too_many_registers.cu:[0-9]+: error: .* registers a thread.*and not 1024
// gpu: 65536 registers
__global__ void tiles(int m, int n, int k, const float *a, const float *b, float *c) {
    int across = (n + 255) / 256;
    size_t r0 = blockIdx.x / across * 256 + threadIdx.y * 8, c0 = blockIdx.x % across * 256 + threadIdx.x * 8;
    if (r0 >= m || c0 >= n) return;
    float t[8][8] = {};
    for (size_t p = 0; p < k; p++) {
        float u[8], v[8];
#pragma unroll
        for (int i = 0; i < 8; i++) {
            u[i] = r0 + i < m ? a[(r0 + i) * k + p] : 0;
            v[i] = c0 + i < n ? b[p * n + c0 + i] : 0;
        }
#pragma unroll
        for (int i = 0; i < 8; i++)
#pragma unroll
            for (int j = 0; j < 8; j++) t[i][j] += u[i] * v[j];
    }
#pragma unroll
    for (int i = 0; i < 8; i++)
#pragma unroll
        for (int j = 0; j < 8; j++)
            if (r0 + i < m && c0 + j < n) c[(r0 + i) * n + c0 + j] = t[i][j];
}
void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    tiles<<<((m + 255) / 256) * ((n + 255) / 256), dim3(32, 32)>>>(m, n, k, a, b, c);
}
