// model: racing with a write by another block \[global-race\]
// sanitizer: none
#include "../support.cuh"
#include <cuda/atomic>
__global__ void pass(int *data, int *flag) {
    cuda::atomic_ref<int, cuda::thread_scope_device> ready(*flag);
    if (blockIdx.x == 0) {
        data[0] = 42; // note
        ready.store(1, cuda::memory_order_release);
    } else {
        ready.wait(0, cuda::memory_order_relaxed);
        data[1] = data[0]; // error
    }
}
int main() {
    pass<<<2, 1>>>(zeros<int>(2), zeros<int>(1));
    cudaDeviceSynchronize();
}
