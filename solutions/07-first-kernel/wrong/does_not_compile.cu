// A missing semicolon.
// model: does_not_compile.cu[:(][0-9]+
// gpu: saxpy.cu\([0-9]+\): error
// model: does not compile
__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i]
}

void saxpy(int n, float a, const float *x, float *y) {
    kernel<<<(n + 255) / 256, 256>>>(n, a, x, y);
}
