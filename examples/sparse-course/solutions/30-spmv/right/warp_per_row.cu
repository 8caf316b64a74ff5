// One warp for each row, which adds in another order.

__global__ void spmv_kernel(int rows, const int *row_start, const int *column, const float *value,
                            const float *x, float *y) {
    size_t row = ((size_t)blockIdx.x * blockDim.x + threadIdx.x) / warpSize;
    int lane = threadIdx.x % warpSize;
    if (row >= rows)
        return; // the whole warp leaves together

    float sum = 0;
    for (int j = row_start[row] + lane; j < row_start[row + 1]; j += warpSize)
        sum += value[j] * x[column[j]];
    for (int distance = warpSize / 2; distance > 0; distance /= 2)
        sum += __shfl_down_sync(0xffffffff, sum, distance);
    if (lane == 0)
        y[row] = sum;
}

void spmv(int rows, const int *row_start, const int *column, const float *value, const float *x,
          float *y) {
    const int threads = 256, warps = threads / 32;
    spmv_kernel<<<(rows - 1) / warps + 1, threads>>>(rows, row_start, column, value, x, y);
}
