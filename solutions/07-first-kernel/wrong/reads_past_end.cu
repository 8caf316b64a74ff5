// The read comes before the guard. Every value is right.
// needs: compute-sanitizer
// model: reads_past_end.cu:[0-9]+: error: 
// gpu: memcheck found
__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float scaled = a * ((const volatile float *)x)[i];
    if (i < n)
        y[i] += scaled;
}

void saxpy(int n, float a, const float *x, float *y) {
    kernel<<<(n + 255) / 256, 256>>>(n, a, x, y);
}
