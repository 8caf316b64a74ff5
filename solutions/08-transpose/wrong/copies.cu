// It does not transpose.
// both: at rows = 2, cols = 2:
// both: plain copy
__global__ void kernel(int rows, int cols, const float *in, float *out) {
    int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < rows && col < cols)
        out[row * cols + col] = in[row * cols + col];
}

void transpose(int rows, int cols, const float *in, float *out) {
    kernel<<<dim3((cols + 15) / 16, (rows + 15) / 16), dim3(16, 16)>>>(rows, cols, in, out);
}
