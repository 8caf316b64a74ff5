#include "../support.cuh"
#include <cuda/atomic>
#include <cuda/std/array>
#include <cuda/std/limits>
#include <cuda/std/tuple>

template <class T> using on_device = cuda::atomic_ref<T, cuda::thread_scope_device>;

__device__ cuda::atomic<int, cuda::thread_scope_device> ready, lock{0};

__global__ void update(int *whole, float *real, short *small) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    __shared__ cuda::atomic<int, cuda::thread_scope_block> in_block;
    if (threadIdx.x == 0)
        in_block.store(0, cuda::memory_order_relaxed);
    __syncthreads();
    in_block++;
    __syncthreads();
    on_device<int>{whole[0]} += in_block.load();
    on_device<int>(whole[1]).fetch_min(-i, cuda::memory_order_relaxed);
    on_device<int>(whole[2]).fetch_or(1 << i % 7);
    on_device<int>(whole[3]).fetch_sub(2);
    on_device<int> product(whole[4]);
    for (int seen = product.load(); !product.compare_exchange_weak(seen, (3 * seen + 1) % 1009);) {
    }
    on_device<float>(real[0]).fetch_add(0.5f);
    on_device<float>(real[1]).fetch_max(i / 4.0f);
    on_device<float>(real[2]).fetch_sub(1);
    ((cuda::atomic<short, cuda::thread_scope_device> *)small)[0] += 3;
}

__global__ void hand_over(int *data) {
    if (blockIdx.x == 1) {
        data[0] = 42;
        ready.store(1, cuda::memory_order_release);
        ready.notify_all();
    } else {
        ready.wait(0, cuda::memory_order_acquire);
        data[1] = data[0];
    }
}

__global__ void take_turns(int *data) {
    while (lock.exchange(1, cuda::std::memory_order_relaxed)) {
    }
    cuda::std::atomic_thread_fence(cuda::std::memory_order_acquire);
    const cuda::std::array<int, 2> steps = {1, cuda::std::numeric_limits<signed char>::max()};
    data[2] += cuda::std::get<0>(cuda::std::make_tuple(steps[blockIdx.x % 2], 0));
    cuda::atomic_thread_fence(cuda::memory_order_release, cuda::thread_scope_device);
    lock.store(0, cuda::memory_order_relaxed);
}

int main() {
    int *whole = zeros<int>(5), *data = zeros<int>(3);
    float *real = zeros<float>(3);
    short *small = zeros<short>(2);
    update<<<3, 40>>>(whole, real, small);
    show("whole", whole, 5);
    show("real", real, 3);
    show("small", small, 1);
    hand_over<<<2, 1>>>(data);
    take_turns<<<4, 1>>>(data);
    show("handed over", data, 3);

    int numbers[3] = {};
    cuda::std::atomic<int *> next(numbers);
    next += 2;
    printf("on the host: %d\n", int(next.load() - numbers));
}
