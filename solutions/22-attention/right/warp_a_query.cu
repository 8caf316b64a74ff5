// A warp for each query, with two columns a lane, in two passes over the keys.

#include <cuda_fp16.h>

__device__ float score_of(float2 mine, const __half2 *key) {
    float2 theirs = __half22float2(key[threadIdx.x]);
    float score = mine.x * theirs.x + mine.y * theirs.y;
    for (int bit = 16; bit; bit /= 2)
        score += __shfl_xor_sync(~0U, score, bit);
    return score / 8;
}

__global__ void one_query(int n, const __half2 *q, const __half2 *k, const __half2 *v,
                          __half2 *out) {
    size_t first = (size_t)blockIdx.x / n * n, at = (size_t)blockIdx.x * 32 + threadIdx.x;
    float2 mine = __half22float2(q[at]), mix = {};
    float most = -INFINITY, total = 0;
    for (size_t key = first; key < first + n; key++)
        most = fmaxf(most, score_of(mine, &k[key * 32]));
    for (size_t key = first; key < first + n; key++) {
        float weight = __expf(score_of(mine, &k[key * 32]) - most);
        float2 value = __half22float2(v[key * 32 + threadIdx.x]);
        total += weight;
        mix = make_float2(mix.x + weight * value.x, mix.y + weight * value.y);
    }
    out[at] = __floats2half2_rn(mix.x / total, mix.y / total);
}

void attention(int heads, int n, const __half *q, const __half *k, const __half *v, __half *out) {
    one_query<<<heads * n, 32>>>(n, (const __half2 *)q, (const __half2 *)k, (const __half2 *)v,
                                 (__half2 *)out);
}
