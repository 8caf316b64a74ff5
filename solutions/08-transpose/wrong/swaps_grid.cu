// The grid lies the wrong way round.
// both: at rows = 1, cols = 33:
// both: same way round
__global__ void kernel(int rows, int cols, const float *in, float *out) {
    int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < rows && col < cols)
        out[col * rows + row] = in[row * cols + col];
}

void transpose(int rows, int cols, const float *in, float *out) {
    kernel<<<dim3((rows + 15) / 16, (cols + 15) / 16), dim3(16, 16)>>>(rows, cols, in, out);
}
