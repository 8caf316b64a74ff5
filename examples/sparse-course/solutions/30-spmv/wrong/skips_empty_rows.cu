// It stores y inside the loop, and so never for a row that has no entries.
// both: never written

__global__ void spmv_kernel(int rows, const int *row_start, const int *column, const float *value,
                            const float *x, float *y) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows)
        return;

    float sum = 0;
    for (int j = row_start[row]; j < row_start[row + 1]; j++) {
        sum += value[j] * x[column[j]];
        y[row] = sum;
    }
}

void spmv(int rows, const int *row_start, const int *column, const float *value, const float *x,
          float *y) {
    const int threads = 256;
    spmv_kernel<<<(rows - 1) / threads + 1, threads>>>(rows, row_start, column, value, x, y);
}
