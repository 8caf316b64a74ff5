// size_t for int.
// both: cannot call saxpy\(unsigned long, 
// both: void saxpy\(int n, float a, const float \*x, float \*y\)
__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

void saxpy(size_t n, float a, const float *x, float *y) {
    kernel<<<(n + 255) / 256, 256>>>(n, a, x, y);
}
