// The threads and the blocks are the wrong way round.
// both: at n = 270001:
// both: kernel<<<256, 1055>>> was refused.*are they swapped
// model: swapped_launch.cu:12: the launch
__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float *x, float *y) {
    kernel<<<256, (n + 255) / 256>>>(n, a, x, y);
}
