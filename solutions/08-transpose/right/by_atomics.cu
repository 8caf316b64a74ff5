// It clears the output, and adds each element to it.
// gpu: warning: beyond the marked sizes|untried
__global__ void kernel(int rows, int cols, const float *in, float *out) {
    int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < rows && col < cols)
        atomicAdd(&out[col * rows + row], in[row * cols + col]);
}

void transpose(int rows, int cols, const float *in, float *out) {
    cudaMemset(out, 0, sizeof(float) * rows * cols);
    kernel<<<dim3((cols + 15) / 16, (rows + 15) / 16), dim3(16, 16)>>>(rows, cols, in, out);
}
