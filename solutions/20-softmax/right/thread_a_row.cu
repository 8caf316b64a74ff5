// One thread for each row, which subtracts the logarithm of the total in double precision.

__global__ void rows_kernel(int rows, int cols, const float *x, float *y) {
    size_t row = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows)
        return;
    double most = -INFINITY, total = 0;
    for (size_t i = row * cols; i < (row + 1) * cols; i++)
        most = fmax(most, (double)x[i]);
    for (size_t i = row * cols; i < (row + 1) * cols; i++)
        total += exp(x[i] - most);
    double shift = most + log(total);
    for (size_t i = row * cols; i < (row + 1) * cols; i++)
        y[i] = exp(x[i] - shift);
}

void softmax(int rows, int cols, const float *x, float *y) {
    rows_kernel<<<(rows - 1) / 32 + 1, 32>>>(rows, cols, x, y);
}
