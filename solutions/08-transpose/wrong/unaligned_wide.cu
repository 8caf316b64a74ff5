// A row of odd length does not start on a float4.
// both: at rows = 4, cols = 7:
// both: align
__global__ void kernel(int rows, int cols, const float *in, float *out) {
    int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= rows || 4 * col >= cols)
        return;
    if (4 * col + 4 <= cols) {
        float4 four = *(const float4 *)&in[row * cols + 4 * col];
        float values[4] = {four.x, four.y, four.z, four.w};
        for (int i = 0; i < 4; i++)
            out[(4 * col + i) * rows + row] = values[i];
    } else {
        for (int i = 4 * col; i < cols; i++)
            out[i * rows + row] = in[row * cols + i];
    }
}

void transpose(int rows, int cols, const float *in, float *out) {
    kernel<<<dim3((cols + 15) / 16, (rows + 15) / 16), dim3(16, 16)>>>(rows, cols, in, out);
}
