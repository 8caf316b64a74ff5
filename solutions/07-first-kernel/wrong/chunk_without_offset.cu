// The host loops over chunks of 2^21, and moves y along but not x.
// needs: large sizes
// both: at n = 2110007:
// model: launches in a new way
__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float *x, float *y) {
    for (long start = 0; start < n; start += 1 << 21) {
        int count = n - start < 1 << 21 ? n - start : 1 << 21;
        kernel<<<(count + 255) / 256, 256>>>(count, a, x, y + start);
    }
}
