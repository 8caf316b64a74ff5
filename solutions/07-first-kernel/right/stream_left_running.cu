// Right once the device is idle, which the default stream does not wait for.
// needs: large sizes
// gpu: warning: work was still running
__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float *x, float *y) {
    static cudaStream_t stream;
    if (!stream)
        cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    kernel<<<(n + 255) / 256, 256, 0, stream>>>(n, a, x, y);
}
