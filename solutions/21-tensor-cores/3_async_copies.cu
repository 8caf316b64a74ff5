// Copy the next tiles straight into shared memory, 16 bytes at a time, while multiplying these.
// needs: sm_80

#include <mma.h>

#include "check.cuh"
#include "tensor.cuh"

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

// Starts copying what lies within `rows` and `cols` of a tile's corner, and zeroes the rest.
template <bool WIDE, int ROWS, int PADDED>
__device__ void start_tile(__half (&tile)[ROWS][PADDED], const __half *corner, size_t stride,
                           int rows, int cols) {
    const int ACROSS = (PADDED - PAD) / 8; // threads along a row
    int col = threadIdx.x % ACROSS * 8;
#pragma unroll
    for (int first = 0; first < ROWS; first += THREADS / ACROSS) {
        int row = first + threadIdx.x / ACROSS;
        const __half *from = &corner[row * stride + col];
        if (WIDE)
            start_copy(&tile[row][col], from, row < rows && col < cols);
        else
            for (int i = 0; i < 8; i++)
                tile[row][col + i] = row < rows && col + i < cols ? from[i] : __float2half(0);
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

template <bool WIDE>
__global__ void __launch_bounds__(THREADS)
    hgemm_kernel(int m, int n, int k, const __half *a, const __half *b, __half *c) {
    __shared__ Tiles tiles[2];
    int top = blockIdx.y * TILE, left = blockIdx.x * TILE;
    int warp_top = threadIdx.x / WARP / 2 * WARP_TILE,
        warp_left = threadIdx.x / WARP % 2 * WARP_TILE;
    Totals totals[SQUARES][SQUARES];
    for (int i = 0; i < SQUARES; i++)
        for (int j = 0; j < SQUARES; j++)
            wmma::fill_fragment(totals[i][j], 0);

    a += (size_t)top * k;
    b += left;
    start_tile<WIDE>(tiles[0].a, a, k, m - top, k);
    start_tile<WIDE>(tiles[0].b, b, n, k, n - left);
    commit_copies();
    for (int remaining = k, now = 0; remaining > 0; now = 1 - now) {
        wait_for_copies<0>();
        __syncthreads(); // these tiles are whole, and everyone has finished with the other pair
        remaining -= DEPTH;
        if (remaining > 0) {
            a += DEPTH;
            b += (size_t)DEPTH * n;
            start_tile<WIDE>(tiles[1 - now].a, a, k, m - top, remaining);
            start_tile<WIDE>(tiles[1 - now].b, b, n, remaining, n - left);
            commit_copies();
        }
        multiply(totals, tiles[now], warp_top, warp_left);
    }

#pragma unroll
    for (int i = 0; i < SQUARES; i++)
#pragma unroll
        for (int j = 0; j < SQUARES; j++)
            store(totals[i][j], m, n, (size_t)top + warp_top + 16 * i,
                  (size_t)left + warp_left + 16 * j, c);
}

void hgemm(int m, int n, int k, const __half *a, const __half *b, __half *c) {
    // A wide copy must be aligned, and every row is only if its length is a multiple of eight.
    auto kernel = k % 8 == 0 && n % 8 == 0 ? hgemm_kernel<true> : hgemm_kernel<false>;
    for (size_t top = 0; top < m; top += MOST_ROWS) { // once, unless c is very tall
        int rows = min(m - (int)top, MOST_ROWS);
        dim3 grid((n - 1) / TILE + 1, (rows - 1) / TILE + 1);
        kernel<<<grid, THREADS>>>(rows, n, k, a + top * k, b, c + top * n);
        CHECK(cudaGetLastError());
    }
}
