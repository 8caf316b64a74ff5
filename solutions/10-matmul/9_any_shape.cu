// Choose the tile to suit the shape, and split k when c alone has too few tiles to fill the GPU.
//
// A 128 x 128 tile is best where there are hundreds of them. A 512 x 512 product has 16, for a GPU
// with over a hundred multiprocessors. So estimate the time of each way, and take the shortest.

#include "any_tile.cuh"
#include "check.cuh"

// Each slice of k gets its own copy of c here. Adding those up in order, and not with atomics,
// gives the same bits on every run.
const int MOST_PARTS = 1 << 23;
__device__ __align__(16) float parts[MOST_PARTS];

const int THREADS = 256;

// With many slices, blockDim.y threads share each element.
__global__ void add_parts(int count, int slices, float *c) {
    __shared__ float totals[THREADS];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float total = 0;
#pragma unroll 4
    for (int slice = threadIdx.y; slice < slices && i < count; slice += blockDim.y)
        total += parts[slice * count + i];
    totals[threadIdx.y * blockDim.x + threadIdx.x] = total;
    __syncthreads(); // the first row of threads now reads the others' totals
    if (threadIdx.y == 0 && i < count) {
        for (int y = 1; y < blockDim.y; y++)
            total += totals[y * blockDim.x + threadIdx.x];
        c[i] = total;
    }
}

typedef void Kernel(int m, int n, int k, int slice, const float *a, const float *b, float *c);

struct Choice {
    int rows, cols, depth, threads;
    double slowness; // of each multiply-add: a small tile loads more for each
    Kernel *narrow, *wide;
};

template <typename T> Choice choice(double slowness) {
    return {T::M, T::N, T::DEPTH, T::THREADS, slowness, matmul_kernel<T, 1>, matmul_kernel<T, 4>};
}

const Choice CHOICES[] = {choice<Tile<128, 128, 8, 16, 8>>(1), choice<Tile<64, 64, 16, 8, 4>>(1.25),
                          choice<Tile<16, 64, 16, 4, 4>>(2), choice<Tile<64, 16, 16, 4, 4>>(2)};

struct Plan {
    const Choice *tile;
    int slice, slices; // the steps along k in each, and how many there are
    double time;       // in multiply-adds of one multiprocessor
};

// The constants are rough, and were fitted on an H200.
static Plan plan_for(const Choice &tile, int m, int n, int k, int turns, int processors) {
    const double START_AND_STORE = 32, SECOND_LAUNCH = 8e5, EACH_PART = 64;
    double tiles = ceil((double)m / tile.rows) * ceil((double)n / tile.cols), count = (double)m * n;
    int wanted = fmax(1, fmin(turns * processors / tiles, MOST_PARTS / count));
    int slice = fmin(k, ceil((double)k / wanted / tile.depth) * tile.depth);
    int slices = (k - 1) / slice + 1;

    // The busiest multiprocessor sets the time. One more turn stands for the waits that a few
    // blocks cannot hide.
    double time = (ceil(tiles * slices / processors) + 1) * tile.rows * tile.cols *
                  (slice + START_AND_STORE) * tile.slowness;
    if (slices > 1)
        time += SECOND_LAUNCH + EACH_PART * slices * count / processors;
    return {&tile, slice, slices, time};
}

// Each tile is tried with k whole, and in enough slices for 1 to 8 blocks a multiprocessor.
static Plan best_plan(int m, int n, int k) {
    int processors = device_attribute(cudaDevAttrMultiProcessorCount);
    Plan best = {NULL, 0, 0, INFINITY};
    for (const Choice &tile : CHOICES) {
        for (int turns = 0; turns <= 8; turns++) {
            Plan plan = plan_for(tile, m, n, k, turns, processors);
            best = plan.time < best.time ? plan : best;
        }
    }
    return best;
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    Plan plan = best_plan(m, n, k);
    const Choice &tile = *plan.tile;
    // A wide load must be aligned, and every row is only if its length is a multiple of four.
    Kernel *kernel = k % 4 == 0 && n % 4 == 0 ? tile.wide : tile.narrow;
    float *out = c;
    if (plan.slices > 1) // then c is far too small for the loop below to go round twice
        CHECK(cudaGetSymbolAddress((void **)&out, parts));

    const int MOST_ROWS = 65535 * tile.rows; // a grid has at most 65535 blocks in y
    for (size_t top = 0; top < m; top += MOST_ROWS) {
        int rows = min(m - (int)top, MOST_ROWS);
        dim3 grid((n - 1) / tile.cols + 1, (rows - 1) / tile.rows + 1, plan.slices);
        kernel<<<grid, tile.threads>>>(rows, n, k, plan.slice, a + top * k, b, out + top * n);
        CHECK(cudaGetLastError());
    }
    if (plan.slices > 1) {
        int ways = plan.slices > 16 ? 8 : 1, across = THREADS / ways;
        add_parts<<<(m * n - 1) / across + 1, dim3(across, ways)>>>(m * n, plan.slices, c);
        CHECK(cudaGetLastError());
    }
}
