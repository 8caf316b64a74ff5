// model: the host reads .*\[host-race\]
// sanitizer: none
#include "../support.cuh"

int main() {
    int *h_x, *x = zeros<int>(32);
    cudaMallocHost(&h_x, 128);
    cudaStream_t first, second;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaMemcpyAsync(h_x, x, 128, cudaMemcpyDeviceToHost, first); // note
    cudaStreamSynchronize(second);
    printf("%d\n", h_x[3]); // error
    cudaDeviceSynchronize();
}
