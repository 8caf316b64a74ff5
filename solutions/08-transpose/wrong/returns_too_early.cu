// A thread outside in may still be needed for out.
// both: at rows = 1, cols = 2:
// both: hint: 
__global__ void kernel(int rows, int cols, const float *in, float *out) {
    int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    __shared__ float tile[16][17];
    int out_row = blockIdx.x * 16 + threadIdx.y, out_col = blockIdx.y * 16 + threadIdx.x;
    if (row >= rows || col >= cols)
        return;
    tile[threadIdx.y][threadIdx.x] = in[row * cols + col];
    __syncthreads();
    if (out_row < cols && out_col < rows)
        out[out_row * rows + out_col] = tile[threadIdx.x][threadIdx.y];
}

void transpose(int rows, int cols, const float *in, float *out) {
    kernel<<<dim3((cols + 15) / 16, (rows + 15) / 16), dim3(16, 16)>>>(rows, cols, in, out);
}
