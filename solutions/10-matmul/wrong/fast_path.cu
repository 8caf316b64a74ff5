// The 128 x 128 fast path never moves b to its block's columns, so 256 x 256 x 8 is wrong; other sizes use a right plain kernel.
// needs: large sizes
// both: at m = 256, n = 384, k = 32:
__global__ void plain(int m, int n, int k, const float *a, const float *b, float *c) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= (size_t)m * n) return;
    float t = 0;
    for (size_t p = 0; p < k; p++) t += a[i / n * k + p] * b[p * n + i % n];
    c[i] = t;
}
__global__ void fast(int n, int k, const float *a, const float *b, float *c) {
    a += (size_t)blockIdx.y * 128 * k;
    c += (size_t)blockIdx.y * 128 * n + blockIdx.x * 128;
    int r0 = threadIdx.x / 16 * 8, c0 = threadIdx.x % 16 * 8;
    float t[8][8] = {};
    for (size_t p = 0; p < k; p++)
        for (int i = 0; i < 8; i++)
            for (int j = 0; j < 8; j++) t[i][j] += a[(size_t)(r0 + i) * k + p] * b[p * n + c0 + j];
    for (int i = 0; i < 8; i++)
        for (int j = 0; j < 8; j++) c[(size_t)(r0 + i) * n + c0 + j] = t[i][j];
}
void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    if (m % 128 == 0 && n % 128 == 0 && k % 8 == 0) fast<<<dim3(n / 128, m / 128), 256>>>(n, k, a, b, c);
    else plain<<<((size_t)m * n + 255) / 256, 256>>>(m, n, k, a, b, c);
}
