// Load four floats at a time, from global and from shared memory.
//
// Every instruction that is not a multiply-add takes the place of one. For a thread's values of a
// to be neighbours, a's tile is stored transposed and a thread owns its rows in runs of four.
#include "check.cuh"

const int TILE = 128; // a block makes TILE x TILE of c,
const int DEPTH = 16; // taking DEPTH steps along k at a time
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

template <int WIDTH>
__global__ void __launch_bounds__(THREADS, 2)
    matmul_kernel(int m, int n, int k, const float *a, const float *b, float *c) {
    __shared__ __align__(16) float a_tile[DEPTH][TILE + PAD], b_tile[DEPTH][TILE];
    size_t top = blockIdx.y * TILE, left = blockIdx.x * TILE;
    // Pairs of threads share their columns: shared memory serves such a pair as one reader.
    int y = threadIdx.x / (2 * SIDE) * 2 + threadIdx.x % 2, x = threadIdx.x / 2 % SIDE;

    float totals[OWN][OWN] = {};
    for (size_t start = 0; start < k; start += DEPTH) {
#pragma unroll 2
        for (int first = 0; first < TILE * DEPTH; first += THREADS * WIDTH) {
            int e = first + threadIdx.x * WIDTH;
            Floats<WIDTH> from_a = load<WIDTH>(a, m, k, top + e / DEPTH, start + e % DEPTH);
            Floats<WIDTH> from_b = load<WIDTH>(b, k, n, start + e / TILE, left + e % TILE);
            for (int i = 0; i < WIDTH; i++)
                a_tile[e % DEPTH + i][e / DEPTH] = from_a.at[i];
            *(Floats<WIDTH> *)&b_tile[e / TILE][e % TILE] = from_b;
        }
        __syncthreads(); // the tiles are whole before anyone reads them
#pragma unroll
        for (int step = 0; step < DEPTH; step++) {
            Floats<4> a_values[OWN / 4], b_values[OWN / 4];
            for (int i = 0; i < OWN; i += 4) {
                a_values[i / 4] = *(const Floats<4> *)&a_tile[step][owned(y, i)];
                b_values[i / 4] = *(const Floats<4> *)&b_tile[step][owned(x, i)];
            }
            for (int i = 0; i < OWN; i++)
                for (int j = 0; j < OWN; j++)
                    totals[i][j] += a_values[i / 4].at[i % 4] * b_values[j / 4].at[j % 4];
        }
        __syncthreads(); // everyone has finished with them before they are replaced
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
