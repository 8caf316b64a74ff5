// model: a copy reads .*\[stream-race\]
// sanitizer: none
#include "../support.cuh"

__global__ void fill(int *x) {
    x[threadIdx.x] = 5; // note
}

int main() {
    int h_x[32], *x = zeros<int>(32);
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    fill<<<1, 32, 0, stream>>>(x);
    cudaMemcpy(h_x, x, sizeof h_x, cudaMemcpyDeviceToHost); // error
    cudaDeviceSynchronize();
}
