// Tensor cores, through WMMA: one call has a warp multiply two squares of 16 x 16.

#include <cuda_fp16.h>
#include <mma.h>

#include "check.cuh"

namespace wmma = nvcuda::wmma;

const int TILE = 128; // a block makes TILE x TILE of c,
const int DEPTH = 32; // taking DEPTH steps along k at a time
const int WARP = 32, THREADS = 4 * WARP;
const int WARP_TILE = TILE / 2, SQUARES = WARP_TILE / 16; // each warp makes a quarter
const int PAD = 8; // starts each row in other banks than the last, and keeps it aligned
const int MOST_ROWS = 65535 * TILE; // a grid has at most 65535 blocks in y

struct alignas(32) Tiles {
    __half a[TILE][DEPTH + PAD];
    __half b[DEPTH][TILE + PAD];
};

// Copies what lies within `rows` and `cols` of a tile's corner, and zeroes the rest.
template <int ROWS, int PADDED>
__device__ void load_tile(__half (&tile)[ROWS][PADDED], const __half *corner, size_t stride,
                          int rows, int cols) {
    const int COLS = PADDED - PAD;
#pragma unroll
    for (int first = 0; first < ROWS * COLS; first += THREADS) {
        int row = (first + threadIdx.x) / COLS, col = (first + threadIdx.x) % COLS;
        tile[row][col] = row < rows && col < cols ? corner[row * stride + col] : __float2half(0);
    }
}

typedef wmma::fragment<wmma::accumulator, 16, 16, 16, float> Totals;

// Adds the product of the tiles to the warp's part of c, which has its corner at (top, left).
__device__ void multiply(Totals (&totals)[SQUARES][SQUARES], const Tiles &tiles, int top,
                         int left) {
#pragma unroll
    for (int step = 0; step < DEPTH; step += 16) {
        wmma::fragment<wmma::matrix_a, 16, 16, 16, __half, wmma::row_major> a_parts[SQUARES];
        wmma::fragment<wmma::matrix_b, 16, 16, 16, __half, wmma::row_major> b_parts[SQUARES];
        for (int i = 0; i < SQUARES; i++) {
            wmma::load_matrix_sync(a_parts[i], &tiles.a[top + 16 * i][step], DEPTH + PAD);
            wmma::load_matrix_sync(b_parts[i], &tiles.b[step][left + 16 * i], TILE + PAD);
        }
        for (int i = 0; i < SQUARES; i++)
            for (int j = 0; j < SQUARES; j++)
                wmma::mma_sync(totals[i][j], a_parts[i], b_parts[j], totals[i][j]);
    }
}

// WMMA does not say which lane holds what, so the totals are rounded and guarded in shared memory.
__device__ void store(const Totals &totals, int m, int n, size_t top, size_t left, __half *c) {
    __shared__ __align__(32) float squares[THREADS / WARP][16 * 16];
    float *square = squares[threadIdx.x / WARP];
    wmma::store_matrix_sync(square, totals, 16, wmma::mem_row_major);
    __syncwarp(); // each lane now reads what others stored
    for (int e = threadIdx.x % WARP; e < 16 * 16; e += WARP)
        if (top + e / 16 < m && left + e % 16 < n)
            c[(top + e / 16) * n + left + e % 16] = __float2half(square[e]);
    __syncwarp(); // and has done so before the next square is stored
}

__global__ void __launch_bounds__(THREADS)
    hgemm_kernel(int m, int n, int k, const __half *a, const __half *b, __half *c) {
    __shared__ Tiles tiles;
    int top = blockIdx.y * TILE, left = blockIdx.x * TILE;
    int warp_top = threadIdx.x / WARP / 2 * WARP_TILE,
        warp_left = threadIdx.x / WARP % 2 * WARP_TILE;
    Totals totals[SQUARES][SQUARES];
    for (int i = 0; i < SQUARES; i++)
        for (int j = 0; j < SQUARES; j++)
            wmma::fill_fragment(totals[i][j], 0);

    for (size_t start = 0; start < k; start += DEPTH) {
        load_tile(tiles.a, &a[(size_t)top * k + start], k, m - top, k - start);
        load_tile(tiles.b, &b[start * n + left], n, k - start, n - left);
        __syncthreads(); // the tiles are whole before anyone reads them
        multiply(totals, tiles, warp_top, warp_left);
        __syncthreads(); // everyone has finished with them before they are replaced
    }

#pragma unroll
    for (int i = 0; i < SQUARES; i++)
#pragma unroll
        for (int j = 0; j < SQUARES; j++)
            store(totals[i][j], m, n, (size_t)top + warp_top + 16 * i,
                  (size_t)left + warp_left + 16 * j, c);
}

void hgemm(int m, int n, int k, const __half *a, const __half *b, __half *c) {
    for (size_t top = 0; top < m; top += MOST_ROWS) { // once, unless c is very tall
        int rows = min(m - (int)top, MOST_ROWS);
        dim3 grid((n - 1) / TILE + 1, (rows - 1) / TILE + 1);
        hgemm_kernel<<<grid, THREADS>>>(rows, n, k, a + top * k, b, c + top * n);
        CHECK(cudaGetLastError());
    }
}
