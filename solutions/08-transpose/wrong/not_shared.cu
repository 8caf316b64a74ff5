// The tile lacks __shared__, so each thread has one of its own.
// both: must be declared __shared__
__global__ void kernel(int rows, int cols, const float *in, float *out) {
    float tile[16][16];
    int x = threadIdx.x, y = threadIdx.y, top = blockIdx.y * 16, left = blockIdx.x * 16;
    if (top + y < rows && left + x < cols)
        tile[y][x] = in[(top + y) * cols + left + x];
    __syncthreads();
    if (left + y < cols && top + x < rows)
        out[(left + y) * rows + top + x] = tile[x][y];
}

void transpose(int rows, int cols, const float *in, float *out) {
    kernel<<<dim3((cols + 15) / 16, (rows + 15) / 16), dim3(16, 16)>>>(rows, cols, in, out);
}
