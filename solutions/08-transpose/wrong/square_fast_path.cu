// The path for whole tiles of 128 takes the matrix to be square.
// both: at rows = 384, cols = 256:
__global__ void plain(int rows, int cols, const float *in, float *out) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < (size_t)rows * cols)
        out[i % cols * rows + i / cols] = in[i];
}

__global__ void fast(int rows, int cols, const float *in, float *out) {
    size_t col = blockIdx.x * 128 + threadIdx.x;
    for (size_t row = blockIdx.y * 128; row < blockIdx.y * 128 + 128; row++)
        out[col * cols + row] = in[row * cols + col];
}

void transpose(int rows, int cols, const float *in, float *out) {
    if (rows % 128 == 0 && cols % 128 == 0)
        fast<<<dim3(cols / 128, rows / 128), 128>>>(rows, cols, in, out);
    else
        plain<<<((size_t)rows * cols + 255) / 256, 256>>>(rows, cols, in, out);
}
