// The guard lets through a float4 of which only the start is in bounds.
// needs: compute-sanitizer
// model: reads 16 bytes at once.*the last 12 lie past its end
// model: i \+ 4 <= n
// gpu: all four of its elements
__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    if (i >= n)
        return;
    float4 four = *(const float4 *)&x[i];
    float xs[] = {four.x, four.y, four.z, four.w};
    for (int j = 0; j < 4 && i + j < n; j++)
        y[i + j] += a * xs[j];
}

void saxpy(int n, float a, const float *x, float *y) {
    kernel<<<(n + 1023) / 1024, 256>>>(n, a, x, y);
}
