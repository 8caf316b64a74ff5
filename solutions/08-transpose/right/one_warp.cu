// A single warp, which walks the output backwards.
__global__ void kernel(int rows, int cols, const float *in, float *out) {
    int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    for (long i = (long)rows * cols - 1 - col - row; i >= 0; i -= 32)
        out[i] = in[i % rows * cols + i / rows];
}

void transpose(int rows, int cols, const float *in, float *out) {
    kernel<<<1, 32>>>(rows, cols, in, out);
}
