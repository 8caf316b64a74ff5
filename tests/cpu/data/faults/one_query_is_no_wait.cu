// model: \[host-race\]
// sanitizer: none
#include "../support.cuh"

int main() {
    int *h_x, *x = zeros<int>(32);
    cudaMallocHost(&h_x, 128);
    cudaMemcpyAsync(h_x, x, 128, cudaMemcpyDeviceToHost); // note
    cudaStreamQuery(0);
    printf("%d\n", h_x[3]); // error
    cudaDeviceSynchronize();
}
