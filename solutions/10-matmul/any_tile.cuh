// The kernel of 8_read_ahead.cu, with its sizes left to the caller, for a slice of k.
#pragma once

const int PAD = 4; // spreads the transposing stores over the banks, and keeps rows aligned

// WIDTH floats that move in one instruction.
template <int WIDTH> struct alignas(4 * WIDTH) Floats { float at[WIDTH]; };

// A block makes M x N of c, taking DEPTH steps along k at a time. A thread makes OWN_M x OWN_N.
template <int TILE_M, int TILE_N, int STEPS, int THREAD_M, int THREAD_N> struct Tile {
    static const int M = TILE_M, N = TILE_N, DEPTH = STEPS, OWN_M = THREAD_M, OWN_N = THREAD_N;
    static const int DOWN = M / OWN_M, ACROSS = N / OWN_N, THREADS = DOWN * ACROSS;
    alignas(16) float a[DEPTH][M + PAD]; // transposed
    alignas(16) float b[DEPTH][N];
};

// A thread's share of each ROWS x COLS tile of a matrix, on its way to shared memory.
template <int WIDTH, int ROWS, int COLS, int THREADS> struct Share {
    static const int ROW_STEP = THREADS * WIDTH / COLS, PARTS = ROWS / ROW_STEP;
    int row, col; // of the first part
    const float *from[PARTS];
    Floats<WIDTH> parts[PARTS];
};

// Past the last row of a or column of b, a thread reads that last one again.
template <int WIDTH, int ROWS, int COLS, int THREADS>
__device__ void aim(Share<WIDTH, ROWS, COLS, THREADS> &share, const float *corner, size_t stride,
                    int rows, int cols) {
    share = {(int)threadIdx.x * WIDTH / COLS, (int)threadIdx.x * WIDTH % COLS};
    for (int part = 0; part < share.PARTS; part++)
        share.from[part] = corner + min(share.row + part * share.ROW_STEP, rows - 1) * stride +
                           min(share.col, cols - WIDTH);
}

// Loads the next `steps` steps along k, if `available` reaches that far.
template <int WIDTH, typename ShareA, typename ShareB>
__device__ void fetch(ShareA &a, ShareB &b, size_t n, int steps, int available) {
    for (int part = 0; part < a.PARTS; a.from[part++] += steps)
        if (a.col < available)
            a.parts[part] = *(const Floats<WIDTH> *)a.from[part];
    for (int part = 0; part < b.PARTS; b.from[part++] += steps * n)
        if (b.row + part * b.ROW_STEP < available)
            b.parts[part] = *(const Floats<WIDTH> *)b.from[part];
}

template <int WIDTH, typename T, typename ShareA, typename ShareB>
__device__ void stash(T &tiles, const ShareA &a, const ShareB &b) {
    for (int part = 0; part < a.PARTS; part++)
        for (int i = 0; i < WIDTH; i++)
            tiles.a[a.col + i][a.row + part * a.ROW_STEP] = a.parts[part].at[i];
    for (int part = 0; part < b.PARTS; part++)
        *(Floats<WIDTH> *)&tiles.b[b.row + part * b.ROW_STEP][b.col] = b.parts[part];
}

// What one step along k multiplies.
template <typename T> struct Values { Floats<4> a[T::OWN_M / 4], b[T::OWN_N / 4]; };

template <typename T>
__device__ void read_step(Values<T> &values, const T &tiles, int step, int y, int x) {
    for (int run = 0; run < T::OWN_M / 4; run++)
        values.a[run] = *(const Floats<4> *)&tiles.a[step][4 * (run * T::DOWN + y)];
    for (int run = 0; run < T::OWN_N / 4; run++)
        values.b[run] = *(const Floats<4> *)&tiles.b[step][4 * (run * T::ACROSS + x)];
}

template <typename T>
__device__ void multiply(float (&totals)[T::OWN_M][T::OWN_N], const Values<T> &values) {
    for (int i = 0; i < T::OWN_M; i++) {
        for (int turn = 0; turn < T::OWN_N; turn++) {
            int j = i % 2 ? T::OWN_N - 1 - turn : turn;
            totals[i][j] += values.a[i / 4].at[i % 4] * values.b[j / 4].at[j % 4];
        }
    }
}

// Layer z of the grid takes the z-th `slice` steps along k, and writes an m x n matrix of its own.
template <typename T, int WIDTH>
__global__ void __launch_bounds__(T::THREADS, (T::OWN_M < 16 ? 512 : 256) / T::THREADS)
    matmul_kernel(int m, int n, int k, int slice, const float *a, const float *b, float *c) {
    __shared__ T tiles[2];
    int top = blockIdx.y * T::M, left = blockIdx.x * T::N, start = blockIdx.z * slice;
    int steps = min(slice, k - start);
    int y = threadIdx.x / (2 * T::ACROSS) * 2 + threadIdx.x % 2, x = threadIdx.x / 2 % T::ACROSS;
    Share<WIDTH, T::M, T::DEPTH, T::THREADS> next_a;
    Share<WIDTH, T::DEPTH, T::N, T::THREADS> next_b;
    aim(next_a, a + (size_t)top * k + start, k, m - top, T::DEPTH);
    aim(next_b, b + (size_t)start * n + left, n, T::DEPTH, n - left);

    int odd = (steps - 1) % T::DEPTH + 1, now = 0;
    fetch<WIDTH>(next_a, next_b, n, odd, odd);
    stash<WIDTH>(tiles[now], next_a, next_b);
    __syncthreads(); // the first tiles are whole before anyone reads them
    fetch<WIDTH>(next_a, next_b, n, T::DEPTH, steps - odd);

    float totals[T::OWN_M][T::OWN_N] = {};
    Values<T> values[2];
    read_step(values[0], tiles[now], 0, y, x);
    for (int remaining = steps - odd; remaining >= 0; remaining -= T::DEPTH) {
#pragma unroll
        for (int step = 0; step < T::DEPTH; step++) {
            if (step == T::DEPTH / 2) {
                stash<WIDTH>(tiles[1 - now], next_a, next_b);
                fetch<WIDTH>(next_a, next_b, n, T::DEPTH, remaining - T::DEPTH);
            } else if (step == T::DEPTH - 1) {
                __syncthreads(); // the new tiles are whole, and everyone has read the old ones
                now = 1 - now;
            }
            read_step(values[(step + 1) % 2], tiles[now], (step + 1) % T::DEPTH, y, x);
            multiply(totals, values[step % 2]);
        }
    }

    // Wide stores tie the totals to certain registers, which slows the largest tile's loop.
    const int RUN = T::OWN_M < 16 ? WIDTH : 1;
    c += ((size_t)blockIdx.z * m + top) * n + left;
#pragma unroll
    for (int i = 0; i < T::OWN_M; i++) {
        for (int j = 0; j < T::OWN_N; j += RUN) {
            int row = 4 * (i / 4 * T::DOWN + y) + i % 4, col = 4 * (j / 4 * T::ACROSS + x) + j % 4;
            Floats<RUN> run;
            for (int e = 0; e < RUN; e++)
                run.at[e] = totals[i][j + e];
            if (row < m - top && col < n - left)
                *(Floats<RUN> *)&c[(size_t)row * n + col] = run;
        }
    }
}
