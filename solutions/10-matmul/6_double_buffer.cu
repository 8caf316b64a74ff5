// Double buffering: fetch the next tiles while multiplying these.
//
// A load holds a thread up only when its value is used, so the next tiles wait in registers. They
// then go into a second buffer, which nobody is reading, and one barrier a tile is enough.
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

// From (row, col) of a height x width matrix, or zeros past its edges.
template <int WIDTH>
__device__ Floats<WIDTH> load(const float *matrix, int height, int width, size_t row, size_t col) {
    Floats<WIDTH> values = {};
    if (row < height && col < width)
        values = *(const Floats<WIDTH> *)&matrix[row * width + col];
    return values;
}

struct alignas(16) Tiles {
    float a[DEPTH][TILE + PAD]; // transposed
    float b[DEPTH][TILE];
};

// A thread's share of both tiles, on its way to shared memory.
template <int WIDTH> struct Share {
    static const int PARTS = TILE * DEPTH / (THREADS * WIDTH);
    Floats<WIDTH> a[PARTS], b[PARTS];
};

template <int WIDTH>
__device__ void fetch(Share<WIDTH> &share, int m, int n, int k, const float *a, const float *b,
                      size_t top, size_t left, size_t start) {
    for (int part = 0; part < share.PARTS; part++) {
        int e = (part * THREADS + threadIdx.x) * WIDTH;
        share.a[part] = load<WIDTH>(a, m, k, top + e / DEPTH, start + e % DEPTH);
        share.b[part] = load<WIDTH>(b, k, n, start + e / TILE, left + e % TILE);
    }
}

template <int WIDTH> __device__ void stash(Tiles &tiles, const Share<WIDTH> &share) {
    for (int part = 0; part < share.PARTS; part++) {
        int e = (part * THREADS + threadIdx.x) * WIDTH;
        for (int i = 0; i < WIDTH; i++)
            tiles.a[e % DEPTH + i][e / DEPTH] = share.a[part].at[i];
        *(Floats<WIDTH> *)&tiles.b[e / TILE][e % TILE] = share.b[part];
    }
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
    size_t top = blockIdx.y * TILE, left = blockIdx.x * TILE;
    // Pairs of threads share their columns: shared memory serves such a pair as one reader.
    int y = threadIdx.x / (2 * SIDE) * 2 + threadIdx.x % 2, x = threadIdx.x / 2 % SIDE;

    Share<WIDTH> next;
    fetch(next, m, n, k, a, b, top, left, 0);
    float totals[OWN][OWN] = {};
    for (size_t start = 0, now = 0; start < k; start += DEPTH, now = 1 - now) {
        stash(tiles[now], next);
        __syncthreads(); // these tiles are whole, and everyone has finished with the other pair
        fetch(next, m, n, k, a, b, top, left, start + DEPTH);
        multiply(totals, tiles[now], y, x);
    }

#pragma unroll
    for (int i = 0; i < OWN; i++) {
        for (int j = 0; j < OWN; j++) {
            size_t row = top + owned(y, i), col = left + owned(x, j);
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
