// model: kernel fill writes .* wait for kernel copy.*\[stream-race\]
// sanitizer: none
#include "../support.cuh"

__global__ void fill(int *x) {
    x[threadIdx.x] = 5; // error
}

__global__ void copy(const int *x, int *y) {
    y[threadIdx.x] = x[threadIdx.x]; // note
}

int main() {
    int *x = zeros<int>(32), *y = zeros<int>(64);
    cudaStream_t first, second;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    copy<<<1, 32, 0, first>>>(x, y);
    copy<<<1, 32, 0, second>>>(x, y + 32);
    fill<<<1, 32, 0, first>>>(x);
    cudaDeviceSynchronize();
}
