// model: in another stream, on device 0 \[stream-race\]
// sanitizer: not run, since it needs two GPUs
#include "../support.cuh"

__global__ void fill(int *x) {
    x[threadIdx.x] = 5; // note
}

int main() {
    int *x = zeros<int>(32);
    cudaSetDevice(1);
    int *y = zeros<int>(32);
    cudaSetDevice(0);
    fill<<<1, 32>>>(x);
    cudaSetDevice(1);
    cudaMemcpyPeerAsync(y, 1, x, 0, 128); // error
}
