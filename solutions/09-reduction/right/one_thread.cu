// One thread, from the far end.
__global__ void kernel(int n, const float *x, float *result) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float total = 0;
    while (n > i)
        total += x[--n];
    *result = total;
}

void sum(int n, const float *x, float *result) {
    kernel<<<1, 1>>>(n, x, result);
}
