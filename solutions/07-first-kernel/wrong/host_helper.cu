// A helper without __device__.
// model: calls the host function 'scaled'
// gpu: calling a __host__ function
float scaled(float a, float x) {
    return a * x;
}

__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] += scaled(a, x[i]);
}

void saxpy(int n, float a, const float *x, float *y) {
    kernel<<<(n + 255) / 256, 256>>>(n, a, x, y);
}
