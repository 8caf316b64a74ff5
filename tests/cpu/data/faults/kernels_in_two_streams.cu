// model: kernel copy reads .* wait for kernel fill.*\[stream-race\]
// sanitizer: none
#include "../support.cuh"

__global__ void fill(int *x) {
    x[threadIdx.x] = 5; // note
}

__global__ void copy(const int *x, int *y) {
    y[threadIdx.x] = x[threadIdx.x]; // error
}

int main() {
    int *x = zeros<int>(32), *y = zeros<int>(32);
    cudaStream_t first, second;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    fill<<<1, 32, 0, first>>>(x);
    copy<<<1, 32, 0, second>>>(x, y);
    cudaDeviceSynchronize();
}
