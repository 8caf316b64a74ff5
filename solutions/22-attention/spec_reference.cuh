// The right answer for one query, and for all of them.
#pragma once

#include <cuda_fp16.h>

#include "spec.cuh"

enum { WIDTH = 64 };

// The right way, unless a mistake changes it.
struct Way {
    float scale = 0.125f;
    int padding = 0; // keys of zeros
};

// Floats are exact enough beside halves, and many cards are slow at doubles.
ANYWHERE static void attend(size_t query, int n, Way way, const __half *q, const __half *k,
                            const __half *v, double *wanted) {
    const size_t head = query / n * n * WIDTH;
    float mine[WIDTH], mix[WIDTH] = {}, most = -INFINITY, total = 0;
    for (int i = 0; i < WIDTH; i++)
        mine[i] = __half2float(q[query * WIDTH + i]);
    for (size_t key = head; key < head + (size_t)n * WIDTH; key += WIDTH) {
        float score = 0;
        for (int i = 0; i < WIDTH; i++)
            score += mine[i] * __half2float(k[key + i]);
        const float raised = fmaxf(most, score), shrink = expf(way.scale * (most - raised));
        const float weight = expf(way.scale * (score - raised));
        most = raised;
        total = total * shrink + weight;
        for (int i = 0; i < WIDTH; i++)
            mix[i] = mix[i] * shrink + weight * __half2float(v[key + i]);
    }
    if (way.padding)
        total += way.padding * expf(-way.scale * most);
    for (int i = 0; i < WIDTH; i++)
        wanted[query * WIDTH + i] = mix[i] / total;
}

typedef Array<__half> Halves;

static void attend_on_host(size_t queries, int n, Way way, Halves q, Halves k, Halves v,
                           double *wanted) {
    const __half *h_q = q.on_host(), *h_k = k.on_host(), *h_v = v.on_host();
    for (size_t query = 0; query < queries; query++)
        attend(query, n, way, h_q, h_k, h_v, wanted);
}

#ifndef WARPSHOP_CPU_MODEL
__global__ void attend_on_gpu(size_t queries, int n, const __half *q, const __half *k,
                              const __half *v, double *wanted) {
    size_t query = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (query < queries)
        attend(query, n, Way(), q, k, v, wanted);
}
#endif
