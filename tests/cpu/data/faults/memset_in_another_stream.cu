// model: wait for a cudaMemset.*\[stream-race\]
// sanitizer: none
#include "../support.cuh"

__global__ void copy(const int *x, int *y) {
    y[threadIdx.x] = x[threadIdx.x]; // error
}

int main() {
    int *x = zeros<int>(32), *y = zeros<int>(32);
    cudaStream_t first, second;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaMemsetAsync(x + 8, 0, 4, first); // note
    copy<<<1, 32, 0, second>>>(x, y);
    cudaDeviceSynchronize();
}
