// Hopper's own way: the tensor copy engine (TMA) fills the tiles, and wgmma multiplies them there.
//
// Both work by themselves once started, so warps take roles. One thread produces: it starts copies.
// Two groups of four warps consume. Barriers in shared memory pass each stage back and forth.
// A block stays for many tiles of c, so that the next is copied while the last is stored.
// Blocks work in pairs, one above the other, and each copies half of b's tile for both.
//
// needs: sm_90a
// needs: large sizes

#include <cuda.h>

#include "check.cuh"
#include "tensor.cuh"

const int TILE_M = 128, TILE_N = 256, DEPTH = 64, STAGES = 4;
const int BOX = 64; // halves in a row of one copy: the 128 bytes that the engine can swizzle
const int GROUP = 128, CONSUMERS = TILE_M / 64, THREADS = (1 + CONSUMERS) * GROUP;
const int PAIR = 2; // blocks in a cluster

struct alignas(1024) Tiles {
    __half a[TILE_M][DEPTH];
    __half b[TILE_N / BOX][DEPTH][BOX];
};

struct Shared {
    Tiles tiles[STAGES];
    uint64_t full[STAGES], empty[STAGES];
};

#ifdef __CUDA_ARCH_FEAT_SM90_ALL

__device__ void set_up(uint64_t &barrier, int arrivals) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(shared_offset(&barrier)),
                 "r"(arrivals));
}

// A barrier opens again and again. This waits for its next even opening, or odd one.
__device__ void wait_at(uint64_t &barrier, int parity) {
    asm volatile(
        "{ .reg .pred open; again: "
        "mbarrier.try_wait.parity.shared::cta.b64 open, [%0], %1; @!open bra again; }" ::"r"(
            shared_offset(&barrier)),
        "r"(parity)
        : "memory");
}

// Arrives, and keeps the barrier shut until copies have brought that many bytes.
__device__ void expect_bytes(uint64_t &barrier, int bytes) {
    asm volatile(
        "mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(shared_offset(&barrier)),
        "r"(bytes)
        : "memory");
}

__device__ void arrive_in_block(uint64_t &barrier, int block) {
    asm volatile(
        "{ .reg .b32 theirs; mapa.shared::cluster.u32 theirs, %0, %1; "
        "mbarrier.arrive.shared::cluster.b64 _, [theirs]; }" ::"r"(shared_offset(&barrier)),
        "r"(block)
        : "memory");
}

__device__ void sync_pair() {
    asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}

// The box at (row, col) goes to each block in the mask, swizzled, with zeros past the matrix's
// edges.
__device__ void copy_box(void *to, const CUtensorMap &from, int row, int col, uint64_t &full,
                         short blocks) {
    asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
                 ".multicast::cluster [%0], [%1, {%2, %3}], [%4], %5;" ::"r"(shared_offset(to)),
                 "l"(&from), "r"(col), "r"(row), "r"(shared_offset(&full)), "h"(blocks)
                 : "memory");
}

// What wgmma is told of a tile, in units of 16 bytes: its start, the step from box to box, and the
// step from 8 rows to the next 8. Bit 62 says that it is swizzled.
__device__ uint64_t describe(const __half *start) {
    const uint64_t BOX_STEP = sizeof(Tiles::b[0]) / 16, ROWS_STEP = 8 * BOX * sizeof(__half) / 16;
    return (shared_offset(start) & 0x3ffff) / 16 | BOX_STEP << 16 | ROWS_STEP << 32 | 1ULL << 62;
}

#define FOUR(i) "+f"(c[i]), "+f"(c[(i) + 1]), "+f"(c[(i) + 2]), "+f"(c[(i) + 3])
#define SIXTEEN(i) FOUR(i), FOUR((i) + 4), FOUR((i) + 8), FOUR((i) + 12)

// Four warps start c (64 x 256) += a (64 x 16) * b (16 x 256). The last 1 says that b is row-major.
__device__ void start_multiply(float (&c)[TILE_N / 2], const __half *a, const __half *b) {
    asm volatile("wgmma.mma_async.sync.aligned.m64n256k16.f32.f16.f16 "
                 "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, "
                 "%13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, "
                 "%26, %27, %28, %29, %30, %31, %32, %33, %34, %35, %36, %37, %38, "
                 "%39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, "
                 "%52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63, %64, "
                 "%65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, "
                 "%78, %79, %80, %81, %82, %83, %84, %85, %86, %87, %88, %89, %90, "
                 "%91, %92, %93, %94, %95, %96, %97, %98, %99, %100, %101, %102, %103, "
                 "%104, %105, %106, %107, %108, %109, %110, %111, %112, %113, %114, %115, %116, "
                 "%117, %118, %119, %120, %121, %122, %123, %124, %125, %126, %127}, "
                 "%128, %129, 1, 1, 1, 0, 1;"
                 : SIXTEEN(0), SIXTEEN(16), SIXTEEN(32), SIXTEEN(48), SIXTEEN(64), SIXTEEN(80),
                   SIXTEEN(96), SIXTEEN(112)
                 : "l"(describe(a)), "l"(describe(b)));
}

// Gives false once this pair of blocks has had all of its tiles of c.
__device__ bool find_tile(int round, int m, int n, int *top, int *left) {
    const int BAND = 8; // they are numbered down bands this high, to reuse what is in L2
    int down = (m - 1) / (PAIR * TILE_M) + 1, across = (n - 1) / TILE_N + 1;
    int number = (round * gridDim.x + blockIdx.x) / PAIR;
    if (number >= down * across)
        return false;
    int band_top = number / (BAND * across) * BAND, high = min(BAND, down - band_top);
    number %= BAND * across;
    *top = ((band_top + number % high) * PAIR + blockIdx.x % PAIR) * TILE_M;
    *left = number / high * TILE_N;
    return true;
}

__device__ void produce(Shared &shared, int m, int n, int k, const CUtensorMap &a,
                        const CUtensorMap &b) {
    unsigned turn = 0, mine = blockIdx.x % PAIR;
    for (int round = 0, top, left; find_tile(round, m, n, &top, &left); round++) {
        for (unsigned start = 0; start < k; start += DEPTH, turn++) {
            int stage = turn % STAGES;
            wait_at(shared.empty[stage],
                    1 - turn / STAGES % 2); // the first time, this does not wait
            expect_bytes(shared.full[stage], sizeof(Tiles));
            Tiles &tiles = shared.tiles[stage];
            copy_box(tiles.a, a, top, start, shared.full[stage], 1 << mine);
            for (int box = mine; box < TILE_N / BOX; box += PAIR)
                copy_box(tiles.b[box], b, start, left + box * BOX, shared.full[stage],
                         (1 << PAIR) - 1);
        }
    }
}

// A lane has pairs of neighbours, in the corner's row and 8 below, as with mma.
__device__ void store(const float (&totals)[TILE_N / 2], __half *corner, int n, int rows,
                      int cols) {
    if (rows > 8 && cols > TILE_N - 8 && n % 2 == 0) {
#pragma unroll
        for (int i = 0; i < TILE_N / 2; i += 2)
            *(unsigned *)&corner[i % 4 * 4 * (size_t)n + i / 4 * 8] =
                two_halves(totals[i], totals[i + 1]);
        return;
    }
#pragma unroll
    for (int i = 0; i < TILE_N / 2; i++)
        if (i % 4 / 2 * 8 < rows && i / 4 * 8 + i % 2 < cols)
            corner[i % 4 / 2 * 8 * (size_t)n + i / 4 * 8 + i % 2] = __float2half(totals[i]);
}

__device__ void consume(Shared &shared, int m, int n, int k, __half *c) {
    unsigned turn = 0, thread = threadIdx.x % GROUP;
    unsigned group =
        __shfl_sync(0xffffffff, threadIdx.x / GROUP - 1, 0); // shows that it is uniform
    for (int round = 0, top, left; find_tile(round, m, n, &top, &left); round++) {
        float totals[TILE_N / 2] = {};
        for (unsigned start = 0; start < k; start += DEPTH, turn++) {
            const Tiles &tiles = shared.tiles[turn % STAGES];
            wait_at(shared.full[turn % STAGES], turn / STAGES % 2);
            asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
            for (int step = 0; step < DEPTH; step += 16)
                start_multiply(totals, &tiles.a[64 * group][step], tiles.b[0][step]);
            asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
            asm volatile("wgmma.wait_group.sync.aligned 1;" ::: "memory"); // for the last stage's
            if (start > 0 && thread < PAIR)
                arrive_in_block(shared.empty[(turn - 1) % STAGES], thread);
        }
        asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
        for (float &total : totals)
            asm volatile("" : "+f"(total)); // the compiler must not read it before that wait
        if (thread < PAIR)
            arrive_in_block(shared.empty[(turn - 1) % STAGES], thread);
        int y = 64 * group + thread / 32 * 16 + thread % 32 / 4, x = thread % 4 * 2;
        store(totals, c + ((size_t)top + y) * n + left + x, n, m - top - y, n - left - x);
    }
}

#endif

__global__ void __launch_bounds__(THREADS, 1)
    hgemm_kernel(int m, int n, int k, const __grid_constant__ CUtensorMap a,
                 const __grid_constant__ CUtensorMap b, __half *c) {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    extern __shared__ __align__(1024) Shared shared[];
    if (threadIdx.x < STAGES) {
        set_up(shared->full[threadIdx.x], 1);
        set_up(shared->empty[threadIdx.x], PAIR * CONSUMERS);
        asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
    }
    sync_pair(); // both blocks' barriers are set up before either uses them
    if (threadIdx.x >= GROUP)
        consume(*shared, m, n, k, c);
    else if (threadIdx.x == 0)
        produce(*shared, m, n, k, a, b);
    sync_pair(); // neither leaves while the other may still arrive at its barriers
#else
    assert(!"this kernel needs a build for sm_90a");
#endif
}

// The engine needs rows that start at multiples of 16 bytes. Other matrices get a copy that has
// them.
static CUtensorMap map_of(const __half *matrix, size_t rows, size_t cols, unsigned box_rows,
                          void **d_copy) {
    size_t bytes = cols * sizeof(__half), pitch = (bytes + 15) / 16 * 16;
    if (pitch != bytes) {
        CHECK(cudaMallocAsync(d_copy, rows * pitch, 0));
        CHECK(cudaMemcpy2DAsync(*d_copy, pitch, matrix, bytes, bytes, rows, cudaMemcpyDefault));
    }
    decltype(&cuTensorMapEncodeTiled) encode; // it is the driver's, which is not linked
#if CUDART_VERSION >= 12050
    CHECK(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", (void **)&encode, 12000, 0));
#else
    CHECK(cudaGetDriverEntryPoint("cuTensorMapEncodeTiled", (void **)&encode, 0));
#endif
    CUtensorMap map;
    cuuint64_t sizes[] = {cols, rows};
    cuuint32_t box[] = {BOX, box_rows}, steps[] = {1, 1};
    CHECK((cudaError_t)encode(
        &map, CU_TENSOR_MAP_DATA_TYPE_FLOAT16, 2, *d_copy ? *d_copy : (void *)matrix, sizes, &pitch,
        box, steps, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
        CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE));
    return map;
}

void hgemm(int m, int n, int k, const __half *a, const __half *b, __half *c) {
    void *d_copies[2] = {};
    CUtensorMap a_map = map_of(a, m, k, TILE_M, &d_copies[0]);
    CUtensorMap b_map = map_of(b, k, n, DEPTH, &d_copies[1]);
    CHECK(cudaFuncSetAttribute(hgemm_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               sizeof(Shared)));

    cudaLaunchAttribute pairs = {cudaLaunchAttributeClusterDimension};
    pairs.val.clusterDim = {PAIR, 1, 1};
    // As few blocks as will finish in the fewest rounds, since they share the card's power limit.
    int tiles = ((m - 1) / (PAIR * TILE_M) + 1) * ((n - 1) / TILE_N + 1);
    int rounds = (tiles - 1) / (device_attribute(cudaDevAttrMultiProcessorCount) / PAIR) + 1;
    int blocks = ((tiles - 1) / rounds + 1) * PAIR;
    cudaLaunchConfig_t launch = {dim3(blocks), dim3(THREADS), sizeof(Shared), 0, &pairs, 1};
    CHECK(cudaLaunchKernelEx(&launch, hgemm_kernel, m, n, k, a_map, b_map, c));
    for (void *d_copy : d_copies)
        if (d_copy)
            CHECK(cudaFreeAsync(d_copy, 0));
}
