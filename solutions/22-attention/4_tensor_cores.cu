// Both products go to the tensor cores. A warp has 16 queries, and their scores stay in registers.
// needs: sm_80

#include "check.cuh"
#include "tensor.cuh"

const int WIDTH = 64;       // of a head
const float SCALE = 0.125f; // 1 / sqrt(WIDTH)
const int WARP = 32, THREADS = 4 * WARP, QUERIES = THREADS / WARP * 16;
const int KEYS = 64; // in a tile
const int PAD = 8;   // starts each row in other banks than the last, and keeps it aligned

typedef __half Tile[KEYS][WIDTH + PAD];

// A warp's 16 queries, spread over its lanes as mma wants them. A lane has parts of two rows.
struct Strip {
    unsigned q[WIDTH / 16][4];
    float scores[KEYS / 8][4]; // and then their weights
    float mix[WIDTH / 8][4];
    float most[2], total[2]; // the total is of this lane's keys only
};

__device__ void load_tile(Tile &tile, const __half *first, int rows) {
#pragma unroll
    for (int down = 0; down < KEYS; down += THREADS / 8) {
        int row = down + threadIdx.x / 8, col = threadIdx.x % 8 * 8;
        *(uint4 *)&tile[row][col] =
            row < rows ? *(const uint4 *)&first[row * WIDTH + col] : uint4{};
    }
}

// mma wants its second matrix transposed, and k's rows are the columns of k transposed.
__device__ void find_scores(Strip &strip, const Tile &k_tile, int keys) {
    // This lane's place in 16 x 16. The squares go left to right, so that each mma gets a pair.
    int y = threadIdx.x % WARP / 16 * 8 + threadIdx.x % 8, x = threadIdx.x % 16 / 8 * 8;
    // A key past the end is all zeros, and a score of 0 would still have weight.
    for (int j = 0; j < KEYS / 8; j++)
        for (int e = 0; e < 4; e++)
            strip.scores[j][e] = 8 * j + threadIdx.x % 4 * 2 + e % 2 < keys ? 0 : -INFINITY;
#pragma unroll
    for (int i = 0; i < WIDTH / 16; i++) {
        for (int j = 0; j < KEYS / 16; j++) {
            unsigned parts[4];
            load_squares(parts, &k_tile[16 * j + y][16 * i + x]);
            multiply_squares(strip.scores[2 * j], strip.q[i], parts[0], parts[1]);
            multiply_squares(strip.scores[2 * j + 1], strip.q[i], parts[2], parts[3]);
        }
    }
}

// The online softmax. Four neighbouring lanes share a row.
__device__ void find_weights(Strip &strip, int row) {
    float raised = strip.most[row];
    for (float(&scores)[4] : strip.scores)
        raised = fmaxf(raised, fmaxf(scores[2 * row], scores[2 * row + 1]));
    for (int bit = 1; bit < 4; bit *= 2)
        raised = fmaxf(raised, __shfl_xor_sync(0xffffffff, raised, bit));

    float shrink = expf(SCALE * (strip.most[row] - raised));
    strip.most[row] = raised;
    strip.total[row] *= shrink;
    for (int e = 2 * row; e < 2 * row + 2; e++) {
        for (float(&mix)[4] : strip.mix)
            mix[e] *= shrink;
        for (float(&scores)[4] : strip.scores) {
            scores[e] = expf(SCALE * (scores[e] - raised));
            strip.total[row] += scores[e];
        }
    }
}

// One mma's result lies in the lanes just as the next one's first matrix must, so nothing moves.
__device__ void mix_values(Strip &strip, const Tile &v_tile) {
    int y = threadIdx.x % 16, x = threadIdx.x % WARP / 16 * 8; // here they go down first
#pragma unroll
    for (int j = 0; j < KEYS / 16; j++) {
        unsigned weights[4], parts[4];
        for (int e = 0; e < 4; e++) {
            const float *pair = &strip.scores[2 * j + e / 2][e % 2 * 2];
            weights[e] = two_halves(pair[0], pair[1]);
        }
        for (int i = 0; i < WIDTH / 16; i++) {
            load_squares_turned(parts, &v_tile[16 * j + y][16 * i + x]);
            multiply_squares(strip.mix[2 * i], weights, parts[0], parts[1]);
            multiply_squares(strip.mix[2 * i + 1], weights, parts[2], parts[3]);
        }
    }
}

__global__ void attention_kernel(int n, const __half *q, const __half *k, const __half *v,
                                 __half *out) {
    __shared__ __align__(16) Tile k_tile, v_tile;
    int blocks_a_head = (n - 1) / QUERIES + 1, lane = threadIdx.x % WARP;
    size_t head = (size_t)(blockIdx.x / blocks_a_head) * n * WIDTH;
    q += head, k += head, v += head, out += head;
    // This lane's first row. Its second is 8 below.
    size_t query = blockIdx.x % blocks_a_head * QUERIES + threadIdx.x / WARP * 16 + lane / 4;

    Strip strip = {{}, {}, {}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < WIDTH / 16; i++) {
        for (int e = 0; e < 4; e++) {
            size_t row = query + e % 2 * 8, col = 16 * i + e / 2 * 8 + lane % 4 * 2;
            strip.q[i][e] = row < n ? *(const unsigned *)&q[row * WIDTH + col] : 0;
        }
    }

    for (size_t start = 0; start < n; start += KEYS) {
        load_tile(k_tile, &k[start * WIDTH], n - start);
        load_tile(v_tile, &v[start * WIDTH], n - start);
        __syncthreads(); // the tiles are whole before anyone reads them
        find_scores(strip, k_tile, n - start);
        find_weights(strip, 0);
        find_weights(strip, 1);
        mix_values(strip, v_tile);
        __syncthreads(); // everyone has finished with them before they are replaced
    }

#pragma unroll
    for (int row = 0; row < 2; row++, query += 8) {
        float total = strip.total[row];
        for (int bit = 1; bit < 4; bit *= 2)
            total += __shfl_xor_sync(0xffffffff, total, bit);
        for (int i = 0; i < WIDTH / 8; i++)
            if (query < n)
                *(unsigned *)&out[query * WIDTH + 8 * i + lane % 4 * 2] =
                    two_halves(strip.mix[i][2 * row] / total, strip.mix[i][2 * row + 1] / total);
    }
}

void attention(int heads, int n, const __half *q, const __half *k, const __half *v, __half *out) {
    // Heads and their blocks share x, since a grid has at most 65535 blocks in y.
    attention_kernel<<<heads *((n - 1) / QUERIES + 1), THREADS>>>(n, q, k, v, out);
    CHECK(cudaGetLastError());
}
