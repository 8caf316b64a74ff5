// Three kernels and an n x n matrix, for one head at a time: scores, their softmax, and the mixing.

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
        for (int i = 0; i < WIDTH; i++)
            total += __half2float(q[query * WIDTH + i]) * __half2float(k[key * WIDTH + i]);
        scores[query * n + key] = SCALE * total;
    }
}

__global__ void softmax_in_place(int n, float *scores) {
    float *row = &scores[(size_t)blockIdx.x * n], most = -INFINITY, total = 0;
    for (size_t key = threadIdx.x; key < n; key += THREADS)
        most = fmaxf(most, row[key]);
    most = block_max(most);
    for (size_t key = threadIdx.x; key < n; key += THREADS)
        total += expf(row[key] - most);
    total = block_sum(total);
    for (size_t key = threadIdx.x; key < n; key += THREADS)
        row[key] = expf(row[key] - most) / total;
}

// A thread for each column.
__global__ void mix_values(int n, const float *weights, const __half *v, __half *out) {
    size_t query = blockIdx.x;
    float total = 0;
    for (size_t key = 0; key < n; key++)
        total += weights[query * n + key] * __half2float(v[key * WIDTH + threadIdx.x]);
    out[query * WIDTH + threadIdx.x] = __float2half(total);
}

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
