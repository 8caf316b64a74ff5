// Tensor cores: one instruction has a warp multiply 16 x 8 of a by 8 x 8 of b.
//
// They round their inputs to TF32, which keeps 10 of a float's 23 fraction bits, and add in FP32.
// Each product can be off by 1 part in 1000, so this is not a stand-in for FP32 everywhere.
// The first line below tells the checker to expect that error.
// precision: tf32
// needs: sm_80

#include <assert.h>
#include <cuda_pipeline_primitives.h>

#include "check.cuh"

const int TILE = 128;     // a block makes TILE x TILE of c,
const int DEPTH = 16;     // taking DEPTH steps along k at a time
const int WARP_TILE = 64; // each of its four warps makes a quarter
const int THREADS = 128;
const int DOWN = WARP_TILE / 16, ACROSS = WARP_TILE / 8; // instructions that cover a warp's part
const int MOST_ROWS = 65535 * TILE;                      // a grid has at most 65535 blocks in y

// The padding puts the 32 elements that a warp reads together in 32 different banks.
struct alignas(16) Tiles {
    float a[TILE][DEPTH + 4];
    float b[DEPTH][TILE + 8];
};

// Starts copying what lies within `rows` and `cols` of a tile's corner, and zeroes the rest.
// The copy goes straight to shared memory, and the thread does not wait for it.
template <int WIDTH, int COLS, int ROWS, int PADDED>
__device__ void start_copy(float (&tile)[ROWS][PADDED], const float *corner, size_t stride,
                           int rows, int cols) {
    int first_row = threadIdx.x * WIDTH / COLS, col = threadIdx.x * WIDTH % COLS;
#pragma unroll
    for (int step = 0; step < ROWS; step += THREADS * WIDTH / COLS) {
        int row = first_row + step;
        if (row < rows && col < cols)
            __pipeline_memcpy_async(&tile[row][col], &corner[row * stride + col], 4 * WIDTH);
        else
            for (int i = 0; i < WIDTH; i++)
                tile[row][col + i] = 0;
    }
}

// Tensor cores ignore the low 13 bits. Adding half of that first rounds instead of truncating.
__device__ unsigned to_tf32(float value) {
    return __float_as_uint(value) + (isfinite(value) ? 1 << 12 : 0);
}

// c += a * b, where each of the three matrices is spread over the warp's registers.
__device__ void warp_multiply(float (&c)[4], const unsigned (&a)[4], const unsigned (&b)[2]) {
#if __CUDA_ARCH__ >= 800
    asm("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
#else
    assert(!"TF32 needs a build for sm_80 or later");
#endif
}

template <int WIDTH>
__global__ void __launch_bounds__(THREADS, 2)
    matmul_kernel(int m, int n, int k, const float *a, const float *b, float *c) {
    __shared__ Tiles tiles[2];
    int top = blockIdx.y * TILE, left = blockIdx.x * TILE;
    int rows = m - top, cols = n - left;
    a += (size_t)top * k;
    b += left;
    c += (size_t)top * n + left;

    // The instruction fixes which elements a lane holds, by its group of four and its place there.
    int warp = threadIdx.x / 32, group = threadIdx.x % 32 / 4, place = threadIdx.x % 4;
    int warp_top = warp / 2 * WARP_TILE, warp_left = warp % 2 * WARP_TILE;

    start_copy<WIDTH, DEPTH>(tiles[0].a, a, k, rows, k);
    start_copy<WIDTH, TILE>(tiles[0].b, b, n, k, cols);
    __pipeline_commit();

    float totals[DOWN][ACROSS][4] = {};
    for (int remaining = k, now = 0; remaining > 0; now = 1 - now) {
        __pipeline_wait_prior(0);
        __syncthreads(); // these tiles are whole, and everyone has finished with the other pair
        remaining -= DEPTH;
        if (remaining > 0) {
            a += DEPTH;
            b += (size_t)DEPTH * n;
            start_copy<WIDTH, DEPTH>(tiles[1 - now].a, a, k, rows, remaining);
            start_copy<WIDTH, TILE>(tiles[1 - now].b, b, n, remaining, cols);
            __pipeline_commit();
        }
#pragma unroll
        for (int step = 0; step < DEPTH; step += 8) {
            unsigned a_parts[DOWN][4], b_parts[ACROSS][2];
            for (int i = 0; i < DOWN; i++)
                for (int e = 0; e < 4; e++)
                    a_parts[i][e] = to_tf32(tiles[now].a[warp_top + 16 * i + 8 * (e % 2) + group]
                                                        [step + 4 * (e / 2) + place]);
            for (int j = 0; j < ACROSS; j++)
                for (int e = 0; e < 2; e++)
                    b_parts[j][e] =
                        to_tf32(tiles[now].b[step + 4 * e + place][warp_left + 8 * j + group]);
            for (int i = 0; i < DOWN; i++)
                for (int j = 0; j < ACROSS; j++)
                    warp_multiply(totals[i][j], a_parts[i], b_parts[j]);
        }
    }

#pragma unroll
    for (int i = 0; i < DOWN; i++) {
#pragma unroll
        for (int j = 0; j < ACROSS; j++) {
            for (int e = 0; e < 4; e++) {
                int row = warp_top + 16 * i + 8 * (e / 2) + group;
                int col = warp_left + 8 * j + 2 * place + e % 2;
                if (row < rows && col < cols)
                    c[(size_t)row * n + col] = totals[i][j][e];
            }
        }
    }
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    for (size_t top = 0; top < m; top += MOST_ROWS) { // once, unless c is very tall
        int rows = min(m - (int)top, MOST_ROWS);
        dim3 grid((n - 1) / TILE + 1, (rows - 1) / TILE + 1);
        // A wide copy must be aligned, and every row is only if its length is a multiple of four.
        if (k % 4 == 0 && n % 4 == 0)
            matmul_kernel<4><<<grid, THREADS>>>(rows, n, k, a + top * k, b, c + top * n);
        else
            matmul_kernel<1><<<grid, THREADS>>>(rows, n, k, a + top * k, b, c + top * n);
        CHECK(cudaGetLastError());
    }
}
