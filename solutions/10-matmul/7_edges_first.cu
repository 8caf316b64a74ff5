// Deal with the edges before the loop, which then has hardly any guards or index arithmetic.
//
// Each thread aims its pointers once, and only moves them on. Those instructions, too, were taking
// the place of multiply-adds.
#include "check.cuh"

const int TILE = 128; // a block makes TILE x TILE of c,
const int DEPTH = 8;  // taking DEPTH steps along k at a time
const int OWN = 8;    // a thread makes OWN x OWN of them
const int SIDE = TILE / OWN, THREADS = SIDE * SIDE;
const int PAD = 4; // spreads the transposing stores over the banks, and keeps rows aligned
const int MOST_ROWS = 65535 * TILE; // a grid has at most 65535 blocks in y

// WIDTH floats that move in one instruction.
template <int WIDTH> struct alignas(4 * WIDTH) Floats { float at[WIDTH]; };

// The row or column of the tile where thread `place` has its i-th element.
__device__ int owned(int place, int i) {
    return i / 4 * (4 * SIDE) + 4 * place + i % 4;
}

struct alignas(16) Tiles {
    float a[DEPTH][TILE + PAD]; // transposed
    float b[DEPTH][TILE];
};

// A thread's share of each ROWS x COLS tile of a matrix, on its way to shared memory.
template <int WIDTH, int ROWS, int COLS> struct Share {
    static const int ROW_STEP = THREADS * WIDTH / COLS, PARTS = ROWS / ROW_STEP;
    int row, col; // of the first part
    const float *from[PARTS];
    Floats<WIDTH> parts[PARTS];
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
__device__ void fetch(Share<WIDTH, TILE, DEPTH> &a, Share<WIDTH, DEPTH, TILE> &b, size_t n,
                      int steps, int available) {
    for (int part = 0; part < a.PARTS; a.from[part++] += steps)
        if (a.col < available)
            a.parts[part] = *(const Floats<WIDTH> *)a.from[part];
    for (int part = 0; part < b.PARTS; b.from[part++] += steps * n)
        if (b.row + part * b.ROW_STEP < available)
            b.parts[part] = *(const Floats<WIDTH> *)b.from[part];
}

template <int WIDTH>
__device__ void stash(Tiles &tiles, const Share<WIDTH, TILE, DEPTH> &a,
                      const Share<WIDTH, DEPTH, TILE> &b) {
    for (int part = 0; part < a.PARTS; part++)
        for (int i = 0; i < WIDTH; i++)
            tiles.a[a.col + i][a.row + part * a.ROW_STEP] = a.parts[part].at[i];
    for (int part = 0; part < b.PARTS; part++)
        *(Floats<WIDTH> *)&tiles.b[b.row + part * b.ROW_STEP][b.col] = b.parts[part];
}

__device__ void multiply(float (&totals)[OWN][OWN], const Tiles &tiles, int y, int x) {
#pragma unroll
    for (int step = 0; step < DEPTH; step++) {
        Floats<4> a_values[OWN / 4], b_values[OWN / 4];
        for (int i = 0; i < OWN; i += 4) {
            a_values[i / 4] = *(const Floats<4> *)&tiles.a[step][owned(y, i)];
            b_values[i / 4] = *(const Floats<4> *)&tiles.b[step][owned(x, i)];
        }
        for (int i = 0; i < OWN; i++)
            for (int j = 0; j < OWN; j++)
                totals[i][j] += a_values[i / 4].at[i % 4] * b_values[j / 4].at[j % 4];
    }
}

template <int WIDTH>
__global__ void __launch_bounds__(THREADS, 2)
    matmul_kernel(int m, int n, int k, const float *a, const float *b, float *c) {
    __shared__ Tiles tiles[2];
    int top = blockIdx.y * TILE, left = blockIdx.x * TILE;
    // Pairs of threads share their columns: shared memory serves such a pair as one reader.
    int y = threadIdx.x / (2 * SIDE) * 2 + threadIdx.x % 2, x = threadIdx.x / 2 % SIDE;

    Share<WIDTH, TILE, DEPTH> next_a;
    Share<WIDTH, DEPTH, TILE> next_b;
    aim(next_a, a + (size_t)top * k, k, m - top, DEPTH);
    aim(next_b, b + left, n, DEPTH, n - left);

    // The odd steps of k go first, padded with zeros, so that the loop has only whole tiles.
    int odd = (k - 1) % DEPTH + 1;
    fetch(next_a, next_b, n, odd, odd);
    float totals[OWN][OWN] = {};
    for (int remaining = k - odd, now = 0; remaining >= 0; remaining -= DEPTH, now = 1 - now) {
        stash(tiles[now], next_a, next_b);
        __syncthreads(); // these tiles are whole, and everyone has finished with the other pair
        fetch(next_a, next_b, n, DEPTH, remaining);
        multiply(totals, tiles[now], y, x);
    }

#pragma unroll
    for (int i = 0; i < OWN; i++) {
        for (int j = 0; j < OWN; j++) {
            size_t row = (size_t)top + owned(y, i), col = (size_t)left + owned(x, j);
            if (row < m && col < n)
                c[row * n + col] = totals[i][j];
        }
    }
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    for (size_t top = 0; top < m; top += MOST_ROWS) { // once, unless c is very tall
        int rows = min(m - (int)top, MOST_ROWS);
        dim3 grid((n - 1) / TILE + 1, (rows - 1) / TILE + 1);
        // A wide load must be aligned, and every row is only if its length is a multiple of four.
        if (k % 4 == 0 && n % 4 == 0)
            matmul_kernel<4><<<grid, THREADS>>>(rows, n, k, a + top * k, b, c + top * n);
        else
            matmul_kernel<1><<<grid, THREADS>>>(rows, n, k, a + top * k, b, c + top * n);
        CHECK(cudaGetLastError());
    }
}
