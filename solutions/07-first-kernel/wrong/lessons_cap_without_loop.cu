// The grid is capped at 16384 blocks, as lesson 07 says, but there is no grid-stride loop.
// needs: large sizes
// both: only the first 4194304 elements are right
__global__ void saxpy_kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float *x, float *y) {
    saxpy_kernel<<<min((n + 255) / 256, 16384), 256>>>(n, a, x, y);
}
