// A warp for each square of c, with b's tile stored transposed and read as col_major.

#include <cuda_fp16.h>
#include <mma.h>

using namespace nvcuda::wmma;

// One warp for each 16 x 16 of c.
__global__ void square(int m, int n, int k, const __half *a, const __half *b, __half *c) {
    __shared__ __align__(32) __half a_tile[256], b_tile[256];
    __shared__ __align__(32) float c_tile[256];
    size_t across = (n - 1) / 16 + 1, top = blockIdx.x / across * 16,
           left = blockIdx.x % across * 16;
    fragment<matrix_a, 16, 16, 16, __half, row_major> a_part;
    fragment<matrix_b, 16, 16, 16, __half, col_major> b_part;
    fragment<accumulator, 16, 16, 16, float> totals;
    fill_fragment(totals, 0);
    for (size_t start = 0; start < k; start += 16) {
        for (int e = threadIdx.x, x = e % 16; e < 256; e += 32) {
            int y = e / 16;
            a_tile[e] = top + y < m && start + x < k ? a[(top + y) * k + start + x] : __half(0.0f);
            b_tile[x * 16 + y] =
                start + y < k && left + x < n ? b[(start + y) * n + left + x] : __half(0.0f);
        }
        __syncwarp();
        load_matrix_sync(a_part, a_tile, 16);
        load_matrix_sync(b_part, b_tile, 16);
        mma_sync(totals, a_part, b_part, totals);
        __syncwarp();
    }
    store_matrix_sync(c_tile, totals, 16, mem_row_major);
    __syncwarp();
    for (int e = threadIdx.x; e < 256; e += 32)
        if (top + e / 16 < m && left + e % 16 < n)
            c[(top + e / 16) * n + left + e % 16] = c_tile[e];
}

void hgemm(int m, int n, int k, const __half *a, const __half *b, __half *c) {
    square<<<((m - 1) / 16 + 1) * ((n - 1) / 16 + 1), 32>>>(m, n, k, a, b, c);
}
