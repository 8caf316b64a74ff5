// gridDim.y passes 65535.
// both: at rows = 70001, cols = 2:
// both: gridDim.y
__global__ void kernel(int rows, int cols, const float *in, float *out) {
    int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < rows && col < cols)
        out[col * rows + row] = in[row * cols + col];
}

void transpose(int rows, int cols, const float *in, float *out) {
    kernel<<<dim3((cols + 31) / 32, rows), 32>>>(rows, cols, in, out);
}
