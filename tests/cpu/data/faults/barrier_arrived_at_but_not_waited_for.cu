// model: with no wait for the asynchronous copy.*\[async-copy\]
// sanitizer: not run, since what a GPU does here is undefined
#include <cuda/barrier>

#include "../support.cuh"

__global__ void fetch(int *x) {
    __shared__ int tile[4];
    __shared__ cuda::barrier<cuda::thread_scope_block> done;
    init(&done, 1);
    cuda::memcpy_async(tile, x, sizeof tile, done); // note
    (void)done.arrive();
    x[0] = tile[3]; // error
}
int main() {
    fetch<<<1, 1>>>(zeros<int>(4));
    cudaDeviceSynchronize();
}
