// model: \[shared-race\]
// sanitizer: not run, since the tools differ on it
#include "../support.cuh"

__global__ void kernel(int *x) {
    __shared__ int total;
    if (threadIdx.x == 0)
        atomicExch(&total, 0); // note
    atomicAdd(&total, 1); // error
    __syncthreads();
    x[threadIdx.x] = total;
}

int main() {
    kernel<<<1, 64>>>(counting<int>(256));
    cudaDeviceSynchronize();
}
