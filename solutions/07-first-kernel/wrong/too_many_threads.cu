// The launch is refused, and the error is thrown away.
// both: nothing was written to y
__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float *x, float *y) {
    kernel<<<(n + 2047) / 2048, 2048>>>(n, a, x, y);
    cudaGetLastError();
}
