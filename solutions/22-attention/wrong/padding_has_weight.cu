// Keys past the end keep their score of 0.
// both: hint: the keys that pad the last tile

#include <cuda_fp16.h>

#include "check.cuh"

const int WIDTH = 64;       // of a head
const float SCALE = 0.125f; // 1 / sqrt(WIDTH)
const int THREADS = 128, QUERIES = THREADS;
const int KEYS = 16; // in a tile

// Each half becomes a float once for the block, and not once for each thread.
__device__ void load_tile(float (&tile)[KEYS][WIDTH], const __half *first, int rows) {
    for (int e = threadIdx.x; e < KEYS * WIDTH; e += THREADS)
        tile[e / WIDTH][e % WIDTH] = e / WIDTH < rows ? __half2float(first[e]) : 0;
}

__global__ void attention_kernel(int n, const __half *q, const __half *k, const __half *v,
                                 __half *out) {
    __shared__ __align__(16) float k_tile[KEYS][WIDTH], v_tile[KEYS][WIDTH];
    int blocks_a_head = (n - 1) / QUERIES + 1;
    size_t head = (size_t)(blockIdx.x / blocks_a_head) * n * WIDTH;
    q += head, k += head, v += head, out += head;
    size_t query = blockIdx.x % blocks_a_head * QUERIES + threadIdx.x;

    float mine[WIDTH], mix[WIDTH] = {}, most = -INFINITY, total = 0;
    for (int i = 0; i < WIDTH; i++)
        mine[i] = query < n ? SCALE * __half2float(q[query * WIDTH + i]) : 0;

    for (size_t start = 0; start < n; start += KEYS) {
        __syncthreads(); // everyone has finished with the last tiles
        load_tile(k_tile, &k[start * WIDTH], n - start);
        load_tile(v_tile, &v[start * WIDTH], n - start);
        __syncthreads(); // these are whole before anyone reads them
        if (query >= n)  // such a thread is here only to load
            continue;

        float scores[KEYS] = {}, raised = most;
#pragma unroll
        for (int key = 0; key < KEYS; key++) {
            for (int i = 0; i < WIDTH; i++)
                scores[key] += mine[i] * k_tile[key][i];
            if (false) // a score of 0 would still have weight
                scores[key] = -INFINITY;
            raised = fmaxf(raised, scores[key]);
        }

        float shrink = expf(most - raised);
        most = raised;
        total *= shrink;
        for (int i = 0; i < WIDTH; i++)
            mix[i] *= shrink;
#pragma unroll
        for (int key = 0; key < KEYS; key++) {
            float weight = expf(scores[key] - most);
            total += weight;
            for (int i = 0; i < WIDTH; i++)
                mix[i] += weight * v_tile[key][i];
        }
    }

#pragma unroll
    for (int i = 0; i < WIDTH; i++)
        if (query < n)
            out[query * WIDTH + i] = __float2half(mix[i] / total);
}

void attention(int heads, int n, const __half *q, const __half *k, const __half *v, __half *out) {
    // Heads and their blocks share x, since a grid has at most 65535 blocks in y.
    attention_kernel<<<heads *((n - 1) / QUERIES + 1), THREADS>>>(n, q, k, v, out);
    CHECK(cudaGetLastError());
}
