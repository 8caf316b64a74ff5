// The last one to three elements are left out.
// both: only the last 3 elements are wrong
__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n / 4)
        return;
    float4 xs = ((const float4 *)x)[i], ys = ((float4 *)y)[i];
    ((float4 *)y)[i] = make_float4(a * xs.x + ys.x, a * xs.y + ys.y, a * xs.z + ys.z, a * xs.w + ys.w);
}

void saxpy(int n, float a, const float *x, float *y) {
    kernel<<<(n + 255) / 256, 256>>>(n, a, x, y);
}
