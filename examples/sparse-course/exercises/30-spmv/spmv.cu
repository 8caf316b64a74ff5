// y = A x, for a square sparse matrix A. To have it marked, type: warpshop check
// The entries of a row are numbers row_start[row] to row_start[row + 1] - 1.
// Entry j is value[j], in column column[j].

__global__ void spmv_kernel(int rows, const int *row_start, const int *column, const float *value,
                            const float *x, float *y) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows)
        return;

    float sum = 0;
    // TODO: add up each of this row's entries times its element of x.
    y[row] = sum;
}

// The checker calls this on the host, with every array in device memory.
void spmv(int rows, const int *row_start, const int *column, const float *value, const float *x,
          float *y) {
    const int threads = 256;
    spmv_kernel<<<(rows - 1) / threads + 1, threads>>>(rows, row_start, column, value, x, y);
}
