// Keep the tensor cores fed: copy the next tiles meanwhile, and use each square for 32 queries.
//
// This is the scheme of Dao's FlashAttention-2.
// needs: sm_80

#include "check.cuh"
#include "tensor.cuh"

const int WIDTH = 64;                     // of a head
const float SCALE = 0.125f * 1.44269504f; // 1 / sqrt(WIDTH), times log2(e): the GPU's own is 2^x
const int WARP = 32, THREADS = 4 * WARP;
const int STRIPS = 2; // of 16 queries, for each warp
const int QUERIES = THREADS / WARP * STRIPS * 16;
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

__device__ void start_tile(Tile &tile, const __half *first, int rows) {
    int col = threadIdx.x % 8 * 8;
#pragma unroll
    for (int down = 0; down < KEYS; down += THREADS / 8) {
        int row = down + threadIdx.x / 8;
        start_copy(&tile[row][col], &first[row * WIDTH + col], row < rows);
    }
}

__device__ void begin(Strip &strip, const __half *q, size_t top, int n) {
    int lane = threadIdx.x % WARP;
    strip = {{}, {}, {}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < WIDTH / 16; i++) {
        for (int e = 0; e < 4; e++) {
            size_t row = top + e % 2 * 8 + lane / 4, col = 16 * i + e / 2 * 8 + lane % 4 * 2;
            if (row < n)
                strip.q[i][e] = *(const unsigned *)&q[row * WIDTH + col];
        }
    }
}

// mma wants its second matrix transposed, and k's rows are the columns of k transposed.
__device__ void find_scores(Strip (&strips)[STRIPS], const Tile &k_tile) {
    // This lane's place in 16 x 16. The squares go left to right, so that each mma gets a pair.
    int y = threadIdx.x % WARP / 16 * 8 + threadIdx.x % 8, x = threadIdx.x % 16 / 8 * 8;
    for (Strip &strip : strips)
        for (int e = 0; e < KEYS / 2; e++)
            strip.scores[e / 4][e % 4] = 0;
#pragma unroll
    for (int i = 0; i < WIDTH / 16; i++) {
#pragma unroll
        for (int j = 0; j < KEYS / 16; j++) {
            unsigned parts[4];
            load_squares(parts, &k_tile[16 * j + y][16 * i + x]);
            for (Strip &strip : strips) {
                multiply_squares(strip.scores[2 * j], strip.q[i], parts[0], parts[1]);
                multiply_squares(strip.scores[2 * j + 1], strip.q[i], parts[2], parts[3]);
            }
        }
    }
}

// A key past the end is all zeros, and a score of 0 would still have weight.
__device__ void leave_out_from(Strip &strip, int keys) {
    for (int j = 0; j < KEYS / 8; j++)
        for (int e = 0; e < 4; e++)
            if (8 * j + threadIdx.x % 4 * 2 + e % 2 >= keys)
                strip.scores[j][e] = -INFINITY;
}

// One instruction. exp2f adds more, to keep results below 2^-126, which are lost in a half anyway.
__device__ float two_to_the(float power) {
    float result;
    asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(power));
    return result;
}

// The online softmax. Four neighbouring lanes share a row.
__device__ void find_weights(Strip &strip) {
#pragma unroll
    for (int row = 0; row < 2; row++) {
        float raised = strip.most[row];
        for (float(&scores)[4] : strip.scores)
            raised = fmaxf(raised, fmaxf(scores[2 * row], scores[2 * row + 1]));
        for (int bit = 1; bit < 4; bit *= 2)
            raised = fmaxf(raised, __shfl_xor_sync(0xffffffff, raised, bit));

        float shrink = two_to_the(SCALE * (strip.most[row] - raised));
        strip.most[row] = raised;
        strip.total[row] *= shrink;
        for (int e = 2 * row; e < 2 * row + 2; e++) {
            for (float(&mix)[4] : strip.mix)
                mix[e] *= shrink;
            for (float(&scores)[4] : strip.scores) {
                scores[e] = two_to_the(SCALE * scores[e] - SCALE * raised);
                strip.total[row] += scores[e];
            }
        }
    }
}

// One mma's result lies in the lanes just as the next one's first matrix must, so nothing moves.
__device__ void mix_values(Strip (&strips)[STRIPS], const Tile &v_tile) {
    int y = threadIdx.x % 16, x = threadIdx.x % WARP / 16 * 8; // here they go down first
#pragma unroll
    for (int j = 0; j < KEYS / 16; j++) {
        unsigned weights[STRIPS][4];
        for (int s = 0; s < STRIPS; s++) {
            for (int e = 0; e < 4; e++) {
                const float *pair = &strips[s].scores[2 * j + e / 2][e % 2 * 2];
                weights[s][e] = two_halves(pair[0], pair[1]);
            }
        }
#pragma unroll
        for (int i = 0; i < WIDTH / 16; i++) {
            unsigned parts[4];
            load_squares_turned(parts, &v_tile[16 * j + y][16 * i + x]);
            for (int s = 0; s < STRIPS; s++) {
                multiply_squares(strips[s].mix[2 * i], weights[s], parts[0], parts[1]);
                multiply_squares(strips[s].mix[2 * i + 1], weights[s], parts[2], parts[3]);
            }
        }
    }
}

__device__ void take_keys(Strip (&strips)[STRIPS], const Tile &k_tile, const Tile &v_tile,
                          int keys) {
    find_scores(strips, k_tile);
#pragma unroll
    for (Strip &strip : strips) {
        if (keys < KEYS)
            leave_out_from(strip, keys);
        find_weights(strip);
    }
    mix_values(strips, v_tile);
}

__device__ void finish(const Strip &strip, __half *out, size_t top, int n) {
    int lane = threadIdx.x % WARP;
#pragma unroll
    for (int row = 0; row < 2; row++) {
        float total = strip.total[row];
        for (int bit = 1; bit < 4; bit *= 2)
            total += __shfl_xor_sync(0xffffffff, total, bit);
        float share = 1 / total;
        size_t query = top + 8 * row + lane / 4;
        for (int i = 0; i < WIDTH / 8; i++)
            if (query < n)
                *(unsigned *)&out[query * WIDTH + 8 * i + lane % 4 * 2] =
                    two_halves(share * strip.mix[i][2 * row], share * strip.mix[i][2 * row + 1]);
    }
}

__global__ void __launch_bounds__(THREADS, 2)
    attention_kernel(int n, const __half *q, const __half *k, const __half *v, __half *out) {
    __shared__ __align__(16) Tile k_tiles[2], v_tiles[2];
    int blocks_a_head = (n - 1) / QUERIES + 1;
    size_t head = (size_t)(blockIdx.x / blocks_a_head) * n * WIDTH;
    q += head, k += head, v += head, out += head;
    size_t top = blockIdx.x % blocks_a_head * QUERIES + threadIdx.x / WARP * STRIPS * 16;

    start_tile(k_tiles[0], k, n);
    start_tile(v_tiles[0], v, n);
    commit_copies();
    Strip strips[STRIPS];
#pragma unroll
    for (int s = 0; s < STRIPS; s++)
        begin(strips[s], q, top + 16 * s, n);

    // The last tile, which may be short, is left out of the loop, so that the loop has no guards.
    int remaining = n, now = 0;
    for (; remaining > KEYS; remaining -= KEYS, now = 1 - now) {
        wait_for_copies<0>();
        __syncthreads(); // these tiles are whole, and everyone has finished with the other pair
        k += KEYS * WIDTH, v += KEYS * WIDTH;
        start_tile(k_tiles[1 - now], k, remaining - KEYS);
        start_tile(v_tiles[1 - now], v, remaining - KEYS);
        commit_copies();
        take_keys(strips, k_tiles[now], v_tiles[now], KEYS);
    }
    wait_for_copies<0>();
    __syncthreads(); // the last tiles are whole
    take_keys(strips, k_tiles[now], v_tiles[now], remaining);

#pragma unroll
    for (int s = 0; s < STRIPS; s++)
        finish(strips[s], out, top + 16 * s, n);
}

void attention(int heads, int n, const __half *q, const __half *k, const __half *v, __half *out) {
    // Heads and their blocks share x, since a grid has at most 65535 blocks in y.
    attention_kernel<<<heads *((n - 1) / QUERIES + 1), THREADS>>>(n, q, k, v, out);
    CHECK(cudaGetLastError());
}
