// Read each step's squares a step ahead, so that the tensor cores work through the barrier.
//
// One block can then keep a multiprocessor busy, and have a tile twice as wide.
// needs: sm_80

#include "check.cuh"
#include "tensor.cuh"

const int TILE_M = 128, TILE_N = 256; // a block makes TILE_M x TILE_N of c,
const int DEPTH = 32;                 // taking DEPTH steps along k at a time
const int STAGES = 4;                 // 96 KB, of the 99 that sm_86 and sm_120 give a block
const int WARP_TILE = 64, SQUARES = WARP_TILE / 16, WARPS_ACROSS = TILE_N / WARP_TILE;
const int WARP = 32, THREADS = TILE_M / WARP_TILE * WARPS_ACROSS * WARP;
const int MOST_ROWS = 65535 * TILE_M; // a grid has at most 65535 blocks in y

struct Tiles {
    __half a[TILE_M * DEPTH];
    __half b[DEPTH * TILE_N];
};

// Where (row, col) of a tile is kept. The 8 rows of a square then lie in 8 different sets of banks.
template <int COLS> __device__ int swizzled(int row, int col) {
    int turn = COLS < 64 ? row / 2 % 4 : row % 8; // two short rows cover the banks once
    return row * COLS + (col ^ 8 * turn);
}

// Starts copying what lies within `rows` and `cols` of a tile's corner, and zeroes the rest.
template <bool WIDE, int ROWS, int COLS>
__device__ void start_tile(__half *tile, const __half *corner, size_t stride, int rows, int cols) {
    const int ACROSS = COLS / 8; // threads along a row
    int row = threadIdx.x / ACROSS, col = threadIdx.x % ACROSS * 8;
    const __half *from = &corner[row * stride + col];
#pragma unroll
    for (int down = 0; down < ROWS; down += THREADS / ACROSS, from += THREADS / ACROSS * stride) {
        __half *to = &tile[swizzled<COLS>(row + down, col)];
        if (WIDE)
            start_copy(to, from, row + down < rows && col < cols);
        else
            for (int i = 0; i < 8; i++)
                to[i] = row + down < rows && col + i < cols ? from[i] : __float2half(0);
    }
}

// What a warp multiplies in 16 steps along k.
struct Parts {
    unsigned a[SQUARES][4], b[SQUARES][4];
};

__device__ void read_parts(Parts &parts, const Tiles &tiles, int step, int top, int left) {
    int y = threadIdx.x % 16, x = threadIdx.x % WARP / 16 * 8; // this lane's place in 16 x 16
    for (int i = 0; i < SQUARES; i++) {
        load_squares(parts.a[i], &tiles.a[(top + 16 * i) * DEPTH + swizzled<DEPTH>(y, step + x)]);
        load_squares_turned(parts.b[i],
                            &tiles.b[step * TILE_N + swizzled<TILE_N>(y, left + 16 * i + x)]);
    }
}

// Back and forth, so that each instruction shares an operand with the last and can reuse it.
__device__ void multiply(float (&totals)[SQUARES][2 * SQUARES][4], const Parts &parts) {
    for (int i = 0; i < SQUARES; i++) {
        for (int turn = 0; turn < 2 * SQUARES; turn++) {
            int j = i % 2 ? 2 * SQUARES - 1 - turn : turn;
            const unsigned *b = &parts.b[j / 2][j % 2 * 2];
            multiply_squares(totals[i][j], parts.a[i], b[0], b[1]);
        }
    }
}

// Starts on the next tiles of a and b, and moves past them. Past the end of k they are all zeros.
template <bool WIDE>
__device__ void start_stage(Tiles &tiles, const __half *&a, const __half *&b, int &uncopied, int n,
                            int k, int rows, int cols) {
    start_tile<WIDE, TILE_M, DEPTH>(tiles.a, a, k, rows, uncopied);
    start_tile<WIDE, DEPTH, TILE_N>(tiles.b, b, n, uncopied, cols);
    commit_copies();
    a += DEPTH, b += (size_t)DEPTH * n, uncopied -= DEPTH;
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
    extern __shared__ __align__(128) Tiles tiles[];
    int top = blockIdx.y * TILE_M, left = blockIdx.x * TILE_N, warp = threadIdx.x / WARP;
    int warp_top = warp / WARPS_ACROSS * WARP_TILE, warp_left = warp % WARPS_ACROSS * WARP_TILE;
    float totals[SQUARES][2 * SQUARES][4] = {};

    a += (size_t)top * k;
    b += left;
    int uncopied = k;
    for (int stage = 0; stage < STAGES; stage++)
        start_stage<WIDE>(tiles[stage], a, b, uncopied, n, k, m - top, n - left);
    wait_for_copies<STAGES - 1>();
    __syncthreads(); // the first tiles are whole before anyone reads them

    Parts parts[2];
    read_parts(parts[0], tiles[0], 0, warp_top, warp_left);
    for (int remaining = k, now = 0; remaining > 0; remaining -= DEPTH) {
#pragma unroll
        for (int step = 16; step < DEPTH; step += 16) {
            read_parts(parts[step / 16 % 2], tiles[now], step, warp_top, warp_left);
            multiply(totals, parts[1 - step / 16 % 2]);
        }
        wait_for_copies<STAGES - 2>();
        __syncthreads(); // the next tiles are whole, and everyone has read the last of these
        Tiles &finished = tiles[now];
        now = now + 1 < STAGES ? now + 1 : 0;
        read_parts(parts[0], tiles[now], 0, warp_top, warp_left);
        start_stage<WIDE>(finished, a, b, uncopied, n, k, m - top, n - left);
        multiply(totals, parts[1]);
    }
    wait_for_copies<0>();

    int row = top + warp_top, col = left + warp_left;
    store<WIDE>(totals, c + (size_t)row * n + col, n, m - row, n - col);
}

void hgemm(int m, int n, int k, const __half *a, const __half *b, __half *c) {
    // A wide copy must be aligned, and every row is only if its length is a multiple of eight.
    auto kernel = k % 8 == 0 && n % 8 == 0 ? hgemm_kernel<true> : hgemm_kernel<false>;
    const int BYTES = STAGES * sizeof(Tiles); // past 48 KB, a kernel has to ask
    CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, BYTES));
    for (size_t top = 0; top < m; top += MOST_ROWS) { // once, unless c is very tall
        int rows = min(m - (int)top, MOST_ROWS);
        dim3 grid((n - 1) / TILE_N + 1, (rows - 1) / TILE_M + 1);
        kernel<<<grid, THREADS, BYTES>>>(rows, n, k, a + top * k, b, c + top * n);
        CHECK(cudaGetLastError());
    }
}
