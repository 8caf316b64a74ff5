// A block for each row, but no more than 4096, and no loop over the rest.
// both: at rows = 8209, cols = 2:
// model: the grid has stopped growing
__global__ void kernel(int rows, int cols, const float *in, float *out) {
    size_t row = blockIdx.x;
    for (size_t col = threadIdx.x; col < cols; col += blockDim.x)
        out[col * rows + row] = in[row * cols + col];
}

void transpose(int rows, int cols, const float *in, float *out) {
    kernel<<<min(rows, 4096), 64>>>(rows, cols, in, out);
}
