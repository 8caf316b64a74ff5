// Each score is rounded to a half.
// both: of out are wrong

#include <cuda_fp16.h>

#include "check.cuh"

const int WIDTH = 64;       // of a head
const float SCALE = 0.125f; // 1 / sqrt(WIDTH)
const int THREADS = 128, QUERIES = THREADS;

__global__ void attention_kernel(int n, const __half *q, const __half *k, const __half *v,
                                 __half *out) {
    int blocks_a_head = (n - 1) / QUERIES + 1;
    size_t head = (size_t)(blockIdx.x / blocks_a_head) * n * WIDTH;
    q += head, k += head, v += head, out += head;
    size_t query = blockIdx.x % blocks_a_head * QUERIES + threadIdx.x;
    if (query >= n)
        return;

    float mine[WIDTH], mix[WIDTH] = {}, most = -INFINITY, total = 0;
    for (int i = 0; i < WIDTH; i++)
        mine[i] = SCALE * __half2float(q[query * WIDTH + i]);

    for (size_t key = 0; key < n; key++) {
        float score = 0;
#pragma unroll
        for (int i = 0; i < WIDTH; i++)
            score += mine[i] * __half2float(k[key * WIDTH + i]);
        score = __half2float(__float2half(score));
        // What was added up against the old maximum shrinks to fit the new one.
        float raised = fmaxf(most, score), shrink = expf(most - raised),
              weight = expf(score - raised);
        most = raised;
        total = total * shrink + weight;
#pragma unroll
        for (int i = 0; i < WIDTH; i++)
            mix[i] = mix[i] * shrink + weight * __half2float(v[key * WIDTH + i]);
    }

#pragma unroll
    for (int i = 0; i < WIDTH; i++)
        out[query * WIDTH + i] = __float2half(mix[i] / total);
}

void attention(int heads, int n, const __half *q, const __half *k, const __half *v, __half *out) {
    // Heads and their blocks share x, since a grid has at most 65535 blocks in y.
    attention_kernel<<<heads *((n - 1) / QUERIES + 1), THREADS>>>(n, q, k, v, out);
    CHECK(cudaGetLastError());
}
