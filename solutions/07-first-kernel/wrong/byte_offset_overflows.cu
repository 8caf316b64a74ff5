// An offset in bytes passes 2^31 at 2^29 floats.
// model: at n = 536870915:
__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, offset = i * 4;
    if (i < n)
        y[i] += a * *(const float *)((const char *)x + offset);
}

void saxpy(int n, float a, const float *x, float *y) {
    kernel<<<(n + 255) / 256, 256>>>(n, a, x, y);
}
