// A warp for each row, with the fast __expf, which keeps the exponentials in y meanwhile.

__global__ void rows_kernel(int rows, int cols, const float *x, float *y) {
    size_t row = (size_t)blockIdx.x * blockDim.y + threadIdx.y, end = (row + 1) * cols;
    if (row >= rows)
        return;
    float most = -INFINITY, total = 0;
    for (size_t i = row * cols + threadIdx.x; i < end; i += 32)
        most = fmaxf(most, x[i]);
    for (int bit = 16; bit; bit /= 2)
        most = fmaxf(most, __shfl_xor_sync(~0U, most, bit));
    for (size_t i = row * cols + threadIdx.x; i < end; i += 32)
        total += y[i] = __expf(x[i] - most);
    for (int bit = 16; bit; bit /= 2)
        total += __shfl_xor_sync(~0U, total, bit);
    for (size_t i = row * cols + threadIdx.x; i < end; i += 32)
        y[i] = __fdividef(y[i], total);
}

void softmax(int rows, int cols, const float *x, float *y) {
    rows_kernel<<<(rows - 1) / 4 + 1, dim3(32, 4)>>>(rows, cols, x, y);
}
