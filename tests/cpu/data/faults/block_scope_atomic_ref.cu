// model: \[global-race\]
// sanitizer: none
#include "../support.cuh"
#include <cuda/atomic>
__global__ void count(int *total) {
    cuda::atomic_ref<int, cuda::thread_scope_block>{*total}++; // error
}
int main() {
    count<<<2, 32>>>(zeros<int>(1));
    cudaDeviceSynchronize();
}
