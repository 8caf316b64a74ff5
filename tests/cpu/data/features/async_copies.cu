// Each kernel adds up the same tiles, reading elements that other threads copied.
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda_pipeline.h>

#include "../support.cuh"
#ifdef __NVCC__
#pragma nv_diag_suppress static_var_with_dynamic_init
#endif

const int THREADS = 64, TILES = 5;

// All that the pipelines ask of a group.
struct Block {
    static constexpr cuda::thread_scope thread_scope = cuda::thread_scope_block;
    __device__ unsigned thread_rank() const {
        return threadIdx.x;
    }
    __device__ unsigned size() const {
        return blockDim.x;
    }
    __device__ void sync() const {
        __syncthreads();
    }
};

__global__ void primitives(const int *in, int *out) {
    __shared__ int tiles[2][THREADS];
    const int t = threadIdx.x;
    int sum = 0;
    for (int tile = -1; tile < TILES; tile++) {
        if (tile + 1 < TILES)
            __pipeline_memcpy_async(&tiles[(tile + 1) % 2][t], &in[(tile + 1) * THREADS + t], 4);
        __pipeline_commit();
        __pipeline_wait_prior(1);
        __syncthreads();
        sum += tile < 0 ? 0 : tiles[tile % 2][THREADS - 1 - t];
        __syncthreads();
    }
    out[blockIdx.x * THREADS + t] = sum;
}

__global__ void thread_pipeline(const int *in, int *out) {
    __shared__ int tiles[TILES][THREADS];
    const int t = threadIdx.x;
    auto pipeline = cuda::make_pipeline();
    for (int tile = 0; tile < TILES; tile++) {
        pipeline.producer_acquire();
        cuda::memcpy_async(&tiles[tile][t], &in[tile * THREADS + t], cuda::aligned_size_t<4>(4),
                           pipeline);
        pipeline.producer_commit();
    }
    int sum = 0;
    for (int tile = 0; tile < TILES; tile++) {
        tile < 3 ? pipeline.consumer_wait() : cuda::pipeline_consumer_wait_prior<0>(pipeline);
        __syncthreads();
        sum += tiles[tile][THREADS - 1 - t];
        pipeline.consumer_release();
    }
    out[blockIdx.x * THREADS + t] = sum;
}

__global__ void block_pipeline(const int *in, int *out) {
    __shared__ int tiles[2][THREADS];
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    auto pipeline = cuda::make_pipeline(Block(), &state);
    int sum = 0;
    for (int tile = 0, fetched = 0; tile < TILES; tile++) {
        for (; fetched < TILES && fetched < tile + 2; fetched++) {
            pipeline.producer_acquire();
            cuda::memcpy_async(Block(), tiles[fetched % 2], in + fetched * THREADS, sizeof tiles[0],
                               pipeline);
            pipeline.producer_commit();
        }
        pipeline.consumer_wait();
        sum += tiles[tile % 2][THREADS - 1 - threadIdx.x];
        pipeline.consumer_release();
    }
    out[blockIdx.x * THREADS + threadIdx.x] = sum;
}

// It has twice the threads, of which the second half only copy.
__global__ void two_roles(const int *in, int *out) {
    __shared__ int tiles[2][THREADS];
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    const bool copies = threadIdx.x >= THREADS;
    const int t = threadIdx.x % THREADS;
    auto pipeline = cuda::make_pipeline(
        Block(), &state, copies ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
    int sum = 0;
    for (int tile = 0; tile < TILES; tile++) {
        if (copies) {
            pipeline.producer_acquire();
            cuda::memcpy_async(&tiles[tile % 2][t], &in[tile * THREADS + t], sizeof(int), pipeline);
            pipeline.producer_commit();
        } else {
            pipeline.consumer_wait();
            sum += tiles[tile % 2][THREADS - 1 - t];
            pipeline.consumer_release();
        }
    }
    if (!copies)
        out[blockIdx.x * THREADS + t] = sum;
}

__global__ void with_barrier(const int *in, int *out) {
    __shared__ int tile[THREADS];
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    if (threadIdx.x == 0)
        init(&barrier, THREADS);
    __syncthreads();
    int sum = 0;
    for (int i = 0; i < TILES; i++) {
        cuda::memcpy_async(Block(), tile, in + i * THREADS, sizeof tile, barrier);
        barrier.arrive_and_wait();
        sum += tile[THREADS - 1 - threadIdx.x];
        barrier.wait(barrier.arrive());
    }
    out[blockIdx.x * THREADS + threadIdx.x] = sum;
}

// What is not read becomes zeros, so the last threads may point past the end of the input.
__global__ void source_size(int n, const int *in, int *out) {
    __shared__ int4 tile[8];
    const int t = threadIdx.x, bytes = 4 * min(max(n - 4 * t, 0), 4);
    asm volatile("cp.async.ca.shared.global.L2::128B [%0], [%1], %2, %3;\n"
                 "cp.async.commit_group;\n"
                 "cp.async.wait_group %4;" ::"r"(unsigned(__cvta_generic_to_shared(&tile[t]))),
                 "l"(in + 4 * t), "n"(16), "r"(bytes), "n"(0)
                 : "memory");
    reinterpret_cast<int4 *>(out)[t] = tile[t];
}

void run(const char *name, void (*kernel)(const int *, int *), int threads = THREADS) {
    int *out = unwritten<int>(3 * THREADS);
    kernel<<<3, threads>>>(counting<int>(TILES * THREADS), out);
    show(name, out, 3 * THREADS);
}

int main() {
    run("primitives", primitives);
    run("a thread's pipeline", thread_pipeline);
    run("a block's pipeline", block_pipeline);
    run("producers and consumers", two_roles, 2 * THREADS);
    run("a barrier", with_barrier);
    int *out = unwritten<int>(32);
    source_size<<<1, 8>>>(10, counting<int>(10), out);
    show("a source size", out, 32);
}
