// Read each step's values from shared memory a step ahead, while multiplying the last step's.
//
// No warp then waits for shared memory, or for long at the barrier. So fewer warps keep the
// multiprocessor busy, and each thread has the registers to own 16 x 8 elements.
#include "check.cuh"

const int TILE_M = 128, TILE_N = 128; // a block makes TILE_M x TILE_N of c,
const int DEPTH = 8;                  // taking DEPTH steps along k at a time
const int OWN_M = 16, OWN_N = 8;      // a thread makes OWN_M x OWN_N of them
const int DOWN = TILE_M / OWN_M, ACROSS = TILE_N / OWN_N, THREADS = DOWN * ACROSS;
const int PAD = 4; // spreads the transposing stores over the banks, and keeps rows aligned
const int MOST_ROWS = 65535 * TILE_M; // a grid has at most 65535 blocks in y

// WIDTH floats that move in one instruction.
template <int WIDTH> struct alignas(4 * WIDTH) Floats { float at[WIDTH]; };

// A thread's share of each ROWS x COLS tile of a matrix, on its way to shared memory.
template <int WIDTH, int ROWS, int COLS> struct Share {
    static const int ROW_STEP = THREADS * WIDTH / COLS, PARTS = ROWS / ROW_STEP;
    int row, col; // of the first part
    const float *from[PARTS];
    Floats<WIDTH> parts[PARTS];
};

struct alignas(16) Tiles {
    float a[DEPTH][TILE_M + PAD]; // transposed
    float b[DEPTH][TILE_N];
};

// What one step along k multiplies.
struct Values {
    Floats<4> a[OWN_M / 4], b[OWN_N / 4];
};

// Past the last row of a or column of b, a thread reads that last one again. It needs no guard,
// and spoils only totals that are never stored.
template <int WIDTH, int ROWS, int COLS>
__device__ void aim(Share<WIDTH, ROWS, COLS> &share, const float *corner, size_t stride, int rows,
                    int cols) {
    share = {(int)threadIdx.x * WIDTH / COLS, (int)threadIdx.x * WIDTH % COLS};
    for (int part = 0; part < share.PARTS; part++)
        share.from[part] = corner + min(share.row + part * share.ROW_STEP, rows - 1) * stride +
                           min(share.col, cols - WIDTH);
}

// Loads the next `steps` steps along k, if `available` reaches that far.
template <int WIDTH>
__device__ void fetch(Share<WIDTH, TILE_M, DEPTH> &a, Share<WIDTH, DEPTH, TILE_N> &b, size_t n,
                      int steps, int available) {
    for (int part = 0; part < a.PARTS; a.from[part++] += steps)
        if (a.col < available)
            a.parts[part] = *(const Floats<WIDTH> *)a.from[part];
    for (int part = 0; part < b.PARTS; b.from[part++] += steps * n)
        if (b.row + part * b.ROW_STEP < available)
            b.parts[part] = *(const Floats<WIDTH> *)b.from[part];
}

template <int WIDTH>
__device__ void stash(Tiles &tiles, const Share<WIDTH, TILE_M, DEPTH> &a,
                      const Share<WIDTH, DEPTH, TILE_N> &b) {
    for (int part = 0; part < a.PARTS; part++)
        for (int i = 0; i < WIDTH; i++)
            tiles.a[a.col + i][a.row + part * a.ROW_STEP] = a.parts[part].at[i];
    for (int part = 0; part < b.PARTS; part++)
        *(Floats<WIDTH> *)&tiles.b[b.row + part * b.ROW_STEP][b.col] = b.parts[part];
}

__device__ void read_step(Values &values, const Tiles &tiles, int step, int y, int x) {
    for (int run = 0; run < OWN_M / 4; run++)
        values.a[run] = *(const Floats<4> *)&tiles.a[step][4 * (run * DOWN + y)];
    for (int run = 0; run < OWN_N / 4; run++)
        values.b[run] = *(const Floats<4> *)&tiles.b[step][4 * (run * ACROSS + x)];
}

// Back and forth, so that each multiply-add shares an operand with the last and can reuse it.
__device__ void multiply(float (&totals)[OWN_M][OWN_N], const Values &values) {
    for (int i = 0; i < OWN_M; i++) {
        for (int turn = 0; turn < OWN_N; turn++) {
            int j = i % 2 ? OWN_N - 1 - turn : turn;
            totals[i][j] += values.a[i / 4].at[i % 4] * values.b[j / 4].at[j % 4];
        }
    }
}

template <int WIDTH>
__global__ void __launch_bounds__(THREADS, 2)
    matmul_kernel(int m, int n, int k, const float *a, const float *b, float *c) {
    __shared__ Tiles tiles[2];
    int top = blockIdx.y * TILE_M, left = blockIdx.x * TILE_N;
    // Pairs of threads share their columns: shared memory serves such a pair as one reader.
    int y = threadIdx.x / (2 * ACROSS) * 2 + threadIdx.x % 2, x = threadIdx.x / 2 % ACROSS;
    Share<WIDTH, TILE_M, DEPTH> next_a;
    Share<WIDTH, DEPTH, TILE_N> next_b;
    aim(next_a, a + (size_t)top * k, k, m - top, DEPTH);
    aim(next_b, b + left, n, DEPTH, n - left);

    // The odd steps of k go first, padded with zeros, so that the loop has only whole tiles.
    int odd = (k - 1) % DEPTH + 1, now = 0;
    fetch(next_a, next_b, n, odd, odd);
    stash(tiles[now], next_a, next_b);
    __syncthreads(); // the first tiles are whole before anyone reads them
    fetch(next_a, next_b, n, DEPTH, k - odd);

    float totals[OWN_M][OWN_N] = {};
    Values values[2];
    read_step(values[0], tiles[now], 0, y, x);
    for (int remaining = k - odd; remaining >= 0; remaining -= DEPTH) {
#pragma unroll
        for (int step = 0; step < DEPTH; step++) {
            if (step == DEPTH / 2) { // by now the last fetch has arrived
                stash(tiles[1 - now], next_a, next_b);
                fetch(next_a, next_b, n, DEPTH, remaining - DEPTH);
            } else if (step == DEPTH - 1) {
                __syncthreads(); // the new tiles are whole, and everyone has read the old ones
                now = 1 - now;
            }
            read_step(values[(step + 1) % 2], tiles[now], (step + 1) % DEPTH, y, x);
            multiply(totals, values[step % 2]);
        }
    }

    // Not float4: that would fix which registers the totals are in, and slow the loop above.
#pragma unroll
    for (int i = 0; i < OWN_M; i++) {
        for (int j = 0; j < OWN_N; j++) {
            int row = 4 * (i / 4 * DOWN + y) + i % 4, col = 4 * (j / 4 * ACROSS + x) + j % 4;
            if (row < m - top && col < n - left)
                c[(size_t)(top + row) * n + left + col] = totals[i][j];
        }
    }
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    for (size_t top = 0; top < m; top += MOST_ROWS) { // once, unless c is very tall
        int rows = min(m - (int)top, MOST_ROWS);
        dim3 grid((n - 1) / TILE_N + 1, (rows - 1) / TILE_M + 1);
        // A wide load must be aligned, and every row is only if its length is a multiple of four.
        if (k % 4 == 0 && n % 4 == 0)
            matmul_kernel<4><<<grid, THREADS>>>(rows, n, k, a + top * k, b, c + top * n);
        else
            matmul_kernel<1><<<grid, THREADS>>>(rows, n, k, a + top * k, b, c + top * n);
        CHECK(cudaGetLastError());
    }
}
