// Use the instructions beneath WMMA, ldmatrix and mma, whose layout is documented.
//
// We now say which row each lane loads, and know which elements of c it holds.
// needs: sm_80

#include "check.cuh"
#include "tensor.cuh"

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

// Adds the product of the tiles to the warp's part of c, which has its corner at (top, left).
__device__ void multiply(float (&totals)[SQUARES][2 * SQUARES][4], const Tiles &tiles, int top,
                         int left) {
    int y = threadIdx.x % 16, x = threadIdx.x % WARP / 16 * 8; // this lane's place in 16 x 16
#pragma unroll
    for (int step = 0; step < DEPTH; step += 16) {
        unsigned a_parts[SQUARES][4], b_parts[SQUARES][4];
        for (int i = 0; i < SQUARES; i++) {
            load_squares(a_parts[i], &tiles.a[top + 16 * i + y][step + x]);
            load_squares_turned(b_parts[i], &tiles.b[step + y][left + 16 * i + x]);
        }
        for (int i = 0; i < SQUARES; i++) {
            for (int j = 0; j < SQUARES; j++) {
                multiply_squares(totals[i][2 * j], a_parts[i], b_parts[j][0], b_parts[j][1]);
                multiply_squares(totals[i][2 * j + 1], a_parts[i], b_parts[j][2], b_parts[j][3]);
            }
        }
    }
}

// Each lane holds pairs of neighbours in c, and stores what lies within `rows` and `cols`.
template <bool WIDE>
__device__ void store(const float (&totals)[SQUARES][2 * SQUARES][4], __half *corner, size_t stride,
                      int rows, int cols) {
    int lane = threadIdx.x % WARP;
#pragma unroll
    for (int i = 0; i < 2 * SQUARES; i++) {
#pragma unroll
        for (int j = 0; j < 2 * SQUARES; j++) {
            const float *pair = &totals[i / 2][j][i % 2 * 2];
            int row = 8 * i + lane / 4, col = 8 * j + lane % 4 * 2;
            if (WIDE && row < rows && col < cols)
                *(__half2 *)&corner[row * stride + col] = __floats2half2_rn(pair[0], pair[1]);
            for (int e = 0; e < 2; e++)
                if (!WIDE && row < rows && col + e < cols)
                    corner[row * stride + col + e] = __float2half(pair[e]);
        }
    }
}

template <bool WIDE>
__global__ void __launch_bounds__(THREADS)
    hgemm_kernel(int m, int n, int k, const __half *a, const __half *b, __half *c) {
    __shared__ Tiles tiles[2];
    int top = blockIdx.y * TILE, left = blockIdx.x * TILE;
    int warp_top = threadIdx.x / WARP / 2 * WARP_TILE,
        warp_left = threadIdx.x / WARP % 2 * WARP_TILE;
    float totals[SQUARES][2 * SQUARES][4] = {};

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

    int row = top + warp_top, col = left + warp_left;
    store<WIDE>(totals, c + (size_t)row * n + col, n, m - row, n - col);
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
