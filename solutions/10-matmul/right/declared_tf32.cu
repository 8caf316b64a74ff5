// It cuts its inputs to TF32 and says so, in a file saved on Windows.
// both: right to TF32 precision
  //Precision: TF32 
__device__ float cut(float value) {
    return __uint_as_float(__float_as_uint(value) & 0xffffe000);
}

__global__ void kernel(int m, int n, int k, const float *a, const float *b, float *c) {
    int col = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    if (row >= m || col >= n)
        return;
    float total = 0;
    for (int i = 0; i < k; i++)
        total += cut(a[row * k + i]) * cut(b[i * n + col]);
    c[row * n + col] = total;
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    kernel<<<dim3((n + 15) / 16, (m + 15) / 16), dim3(16, 16)>>>(m, n, k, a, b, c);
}