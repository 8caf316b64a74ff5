// Most of its results are too small for a float, and come out as 0.
// both: right within its tolerance
__global__ void kernel(int rows, int cols, const float *x, float *y) {
    size_t row = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows)
        return;
    x += row * cols, y += row * cols;
    float most = x[0], total = 0;
    for (int i = 1; i < cols; i++)
        most = fmaxf(most, x[i]);
    for (int i = 0; i < cols; i++)
        total += expf(x[i] - most);
    for (int i = 0; i < cols; i++)
        y[i] = expf(x[i] - most) / total;
}

void softmax(int rows, int cols, const float *x, float *y) {
    kernel<<<(rows - 1) / 64 + 1, 64>>>(rows, cols, x, y);
}
