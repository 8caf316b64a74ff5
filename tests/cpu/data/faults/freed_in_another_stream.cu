// model: cudaFreeAsync frees .* kernel fill.*\[stream-race\]
// sanitizer: not run, since it may harm the process that runs it
#include "../support.cuh"

__global__ void fill(int *x) {
    x[threadIdx.x] = 5; // note
}

int main() {
    int *x;
    cudaStream_t first, second;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaMallocAsync(&x, 128, first);
    fill<<<1, 32, 0, first>>>(x);
    cudaFreeAsync(x, second); // error
}
