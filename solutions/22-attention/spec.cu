// For each head, out = softmax(q * k transposed / 8) * v. All four are heads x n x 64.
#include "spec_reference.cuh"

void attention(int heads, int n, const __half *q, const __half *k, const __half *v, __half *out);

// Device memory that lasts until the next call, and is made again only when it has to grow.
static void *room(size_t bytes) {
    static void *d_room;
    static size_t size;
    if (bytes > size) {
        warpshop::require(cudaFree(d_room));
        warpshop::require(cudaMalloc(&d_room, size = bytes));
    }
    return d_room;
}

// Two products and a softmax for each head. cuBLAS is column-major, and sees each matrix
// transposed.
static bool unfused(int heads, int n, const __half *q, const __half *k, const __half *v,
                    __half *out, float *scores) {
    const int FLOAT = 0, HALF = 2, SUMS_IN_FP32 = 68, ANY_ALGORITHM = -1, width = WIDTH;
    const float scale = 0.125f, one = 1, zero = 0;
    __half *weights = (__half *)(scores + (size_t)n * n);
    bool works = true;
    for (size_t at = 0; works && at < (size_t)heads * n * WIDTH; at += (size_t)n * WIDTH)
        works = cublas("cublasGemmEx", CUBLAS_TRANSPOSED, CUBLAS_AS_IS, n, n, width, &scale, k + at,
                       HALF, width, q + at, HALF, width, &zero, scores, FLOAT, n, SUMS_IN_FP32,
                       ANY_ALGORITHM) &&
                prebuilt(n, scores, weights) &&
                cublas("cublasGemmEx", CUBLAS_AS_IS, CUBLAS_AS_IS, width, n, n, &one, v + at, HALF,
                       width, weights, HALF, n, &zero, out + at, HALF, width, SUMS_IN_FP32,
                       ANY_ALGORITHM);
    return works;
}

// The width is a size only so that the checker can tell how much work a size is.
static void trial(Trial &t, int heads, int n, int width) {
    if (width != WIDTH) {
        fprintf(stderr, "the width must be %d\n", WIDTH);
        exit(2);
    }
    // Odd sizes have scores of about 128 or -128, which expf cannot take as they are. The longer
    // ones have both, in runs of 64 keys, so that the maximum must follow from tile to tile.
    const double middle = n > 3 && n % 2 ? 4 : 0, reach = middle ? 1 : n <= 3 ? 1.5 : 3;
    const size_t queries = (size_t)heads * n;
    auto far_apart = [&](__half *values) {
        for (size_t i = 0; i < queries * WIDTH; i++) {
            const bool is_high = n > 128 ? i / WIDTH % n / 64 % 3 == 1 : n % 4 == 1;
            values[i] = __float2half(t.draw<float>(is_high ? uniform(3, 5) : uniform(-5, -3)));
        }
    };
    auto q = t.input<__half>("q", queries, WIDTH, uniform(middle - reach, middle + reach));
    auto k = middle ? t.input<__half>("k", queries, WIDTH, far_apart)
                    : t.input<__half>("k", queries, WIDTH, uniform(-reach, reach));
    auto v = t.input<__half>("v", queries, WIDTH, uniform(-1, 1));
    auto out = t.output<__half>("out", queries, WIDTH);
    t.call([=] { attention(heads, n, q, k, v, out); });
    t.computes(4.0 * queries * n * WIDTH); // two products
    const auto tolerance = absolute(4e-3); // weights may be rounded to halves, but not scores

#ifndef WARPSHOP_CPU_MODEL
    if ((double)queries * n > 2e4) { // the host would be slow, and cost the larger sizes their turn
        double *wanted = (double *)room(queries * WIDTH * sizeof(double) + 6 * (size_t)n * n);
        float *scores = (float *)(wanted + queries * WIDTH);
        t.baseline("cuBLAS and a softmax, unfused",
                   [=] { return unfused(heads, n, q, k, v, out, scores); });
        attend_on_gpu<<<(queries - 1) / 128 + 1, 128>>>(queries, n, q, k, v, wanted);
        return t.expect_each(
            out, [=] ANYWHERE(size_t i) { return wanted[i]; }, tolerance);
    }
#endif
    auto with = [=](Way way, Halves first, Halves second) {
        return [=](double *wanted) { attend_on_host(queries, n, way, first, second, v, wanted); };
    };
    t.expect(out, with({}, q, k), tolerance);

    t.mistake(out,
              "out is a plain copy of v: each row must be a mix of all of its head's rows of v",
              [=](size_t i) { return v[i]; });
    t.mistake(out, "every key has the same weight: weigh each by its score", with({1e-9f}, q, k));
    t.mistake(out, "the scores are not divided by 8", with({1}, q, k));
    t.mistake(out, "the scores are divided by 64, and not by its square root",
              with({1 / 64.0f}, q, k));
    t.mistake(out, "the weights are 2 to the power of the scores, and not e",
              with({0.125f * logf(2)}, q, k));
    t.mistake(out, "q and k have changed places: a row of out belongs to a row of q",
              with({}, k, q));
    for (int tile = 4; tile <= 128; tile *= 2)
        t.mistake(out,
                  "the keys that pad the last tile have weight: give them a score of -INFINITY",
                  with({0.125f, (tile - n % tile) % tile}, q, k));
}

// The large ones have many heads, since the model must not take them for small.
const Spec SPEC = {
    .trial = {trial, "heads", "n", "width"},
    .advice =
        "head h starts at h * n * 64. Scores reach 128 and -128, so keep them in floats and "
        "subtract their maximum. When that rises, the total and the mix must both shrink. A key "
        "past the end must have no weight",
    .sizes = {{1, 1, 64},     {1, 2, 64},     {2, 3, 64},     {1, 7, 64},     {1, 9, 64},
              {1, 16, 64},    {3, 18, 64},    {1, 33, 64},    {1, 64, 64},    {1, 67, 64},
              {3, 131, 64},   {2, 70, 64},    {3000, 17, 64}, {400, 128, 64}, {200, 257, 64},
              {110, 512, 64}, {56, 1031, 64}, {32, 2050, 64}, {17, 4101, 64}, {9, 8210, 64},
              {64, 2048, 64}, {64, 4096, 64}},
    .ladder = {{0.02, "1_three_kernels",
                "make the scores, their softmax, and the mix, a kernel each"},
               {0.15, "2_online", "take the keys in turn by the online softmax, with no matrix"},
               {0.52, "3_tiles", "take them a tile at a time, through shared memory"},
               {4.1, "4_tensor_cores", "do both products on the tensor cores"},
               {7.4, "5_pipeline", "copy the next tiles meanwhile, and give each warp 32 queries"}},
    .shown = {3, 18, 64},
};
