// For each head, out = softmax(q * k transposed / 8) * v. All four are heads x n x 64.
// To have it marked, type: warpshop check

#include <cuda_fp16.h>

#include "block.cuh"
#include "check.cuh"

const int WIDTH = 64;       // of a head
const float SCALE = 0.125f; // 1 / sqrt(WIDTH)
const int THREADS = 256;

// A block for each query, in all three.
__global__ void find_scores(int n, const __half *q, const __half *k, float *scores) {
    size_t query = blockIdx.x;
    for (size_t key = threadIdx.x; key < n; key += THREADS) {
        float total = 0;
        // TODO: make that the dot product of row `query` of q and row `key` of k.
        scores[query * n + key] = SCALE * total;
    }
}

__global__ void softmax_in_place(int n, float *scores) {
    float *row = &scores[(size_t)blockIdx.x * n];
    // TODO: this gives every key the same weight. Turn the row into its softmax.
    for (size_t key = threadIdx.x; key < n; key += THREADS)
        row[key] = 1.0f / n;
}

// A thread for each column.
__global__ void mix_values(int n, const float *weights, const __half *v, __half *out) {
    size_t query = blockIdx.x;
    // TODO: this copies. Add up the column of v, with the query's weight for each key.
    out[query * WIDTH + threadIdx.x] = v[query * WIDTH + threadIdx.x];
}

// The checker calls this on the host, with all four arrays in device memory.
void attention(int heads, int n, const __half *q, const __half *k, const __half *v, __half *out) {
    float *d_scores;
    CHECK(cudaMallocAsync(&d_scores, (size_t)n * n * sizeof(float), 0));
    for (int head = 0; head < heads; head++) {
        size_t start = (size_t)head * n * WIDTH;
        find_scores<<<n, THREADS>>>(n, q + start, k + start, d_scores);
        CHECK(cudaGetLastError());
        softmax_in_place<<<n, THREADS>>>(n, d_scores);
        CHECK(cudaGetLastError());
        mix_values<<<n, WIDTH>>>(n, d_scores, v + start, out + start);
        CHECK(cudaGetLastError());
    }
    CHECK(cudaFreeAsync(d_scores, 0)); // in the queue, so after the kernels
}
