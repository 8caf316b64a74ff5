// A cap that only 67 million elements reach. The model cannot run that, but must not pass it.
// needs: gpu
// needs: large sizes
// model: a grid that has stopped growing
// gpu: only the first 67107840 elements are right
__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float *x, float *y) {
    kernel<<<min((n + 1023) / 1024, 65535), 1024>>>(n, a, x, y);
}
