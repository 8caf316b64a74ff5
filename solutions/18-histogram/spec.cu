// bins[b] = how many of the n bytes of x equal b.
#include "spec.cuh"

void histogram(size_t n, const unsigned char *x, unsigned *bins);

enum { BINS = 256 };

// Adds the counts of the first n bytes to `wanted`.
#ifdef WARPSHOP_CPU_MODEL
static void count(size_t n, Array<unsigned char> x, unsigned *wanted) {
    for (size_t i = 0; i < n; i++)
        wanted[x[i]]++;
}
#else
// The host would take seconds over a gigabyte, while the job holds its GPU.
__device__ unsigned reference_bins[BINS];

__global__ void count_on_gpu(size_t n, const unsigned char *x) {
    __shared__ unsigned counts[BINS];
    counts[threadIdx.x] = 0;
    __syncthreads();
    for (size_t i = blockIdx.x * BINS + threadIdx.x; i < n; i += (size_t)gridDim.x * BINS)
        atomicAdd(&counts[x[i]], 1);
    __syncthreads();
    atomicAdd(&reference_bins[threadIdx.x], counts[threadIdx.x]);
}

static void count(size_t n, Array<unsigned char> x, unsigned *wanted) {
    warpshop::require(cudaMemcpyToSymbol(reference_bins, wanted, sizeof reference_bins));
    count_on_gpu<<<1024, BINS>>>(n, x);
    warpshop::require(cudaMemcpyFromSymbol(wanted, reference_bins, sizeof reference_bins));
}
#endif

// Stretches of zeros, of one value, and of two values in turn, for kernels that look for runs.
static void fill_with_runs(Trial &t, int n, unsigned char *values) {
    for (int i = 0, kind = 0; i < n; kind = (kind + 1) % 3) {
        const int first = t.draw<int>(whole(0, 255)), second = t.draw<int>(whole(0, 255));
        for (const int end = i + t.draw<int>(whole(1, 100)); i < end && i < n; i++)
            values[i] = kind == 0 ? 0 : kind == 1 || i % 2 ? first : second;
    }
}

static void trial(Trial &t, int n) {
    // Equal bytes overflow a counter that is too narrow. No size that is timed has them.
    const bool are_equal = t.is_row("histogram_skewed") || n == 769 || (n > 10000 && n % 8 == 3);
    const int only = t.draw<int>(whole(1, 255));
    auto runs = [&](unsigned char *values) { fill_with_runs(t, n, values); };
    auto x = n == 1000 || n == 6150 || n == 70001
                 ? t.input<unsigned char>("x", n, runs)
                 : t.input<unsigned char>("x", n, are_equal ? whole(only, only) : whole(0, 255));
    auto bins = t.output<unsigned>("bins", BINS);
    t.call([=] { histogram(n, x, bins); });

    t.moves(n);
    t.baseline("CUB DeviceHistogram", [=] { return prebuilt(n, x, bins); });

    t.expect(
        bins, [=](unsigned *wanted) { count(n, x, wanted); }, exact());

    auto changed = [=](auto change) {
        return [=](unsigned *wanted) {
            count(n, x, wanted);
            for (int bin = 0; bin < BINS; bin++)
                wanted[bin] = change(wanted[bin]);
        };
    };
    t.mistake(bins, "every byte is counted twice",
              changed([](unsigned right) { return 2 * right; }));
    t.mistake(bins, "no bin gets past 1: is it stored, or added to without an atomic?",
              changed([](unsigned right) { return right > 0; }));
    t.mistake(bins, "a count wraps round at 256: a counter of one byte is too narrow",
              changed([](unsigned right) { return right % 256; }));
    t.mistake(bins, "a count has wrapped round: is some counter narrower than an unsigned?",
              changed([](unsigned right) { return right % 65536; }));
    t.mistake(bins, "only a quarter of the bins are zeroed: cudaMemset takes a size in bytes",
              [=](unsigned *wanted) {
                  for (int bin = BINS / 4; bin < BINS; bin++)
                      wanted[bin] = bins[bin];
                  count(n, x, wanted);
              });
    t.mistake(bins, "the last few bytes are left out: count those that do not fill a wide load",
              [=](unsigned *wanted) { count(n / 16 * 16, x, wanted); });
}

const Spec SPEC = {
    .trial = {trial, "n"},
    .advice = "is each byte counted exactly once, by an atomic? All 256 bins start as garbage, in "
              "shared memory too, and a plain char would make bytes from 128 up negative",
    .timed = {1 << 30},
    .ladder = {{0.002, "1_atomics", "give each byte a thread, and add with atomicAdd"},
               {0.84, "2_private_bins", "let each block count in shared memory"},
               {1.07, "3_wide_loads", "load 16 bytes at a time"},
               {1.65, "4_copy_per_lane", "keep a copy of the bins for each lane, in its own bank"}},
    .rows = {{"histogram_skewed", "histogram"}},
};
