// model: the host reads element 0 of a 128-byte pinned allocation before .*\[host-race\]
// sanitizer: none
#include "../support.cuh"

__device__ int total = 7;
int main() {
    int *h_total;
    cudaMallocHost(&h_total, 128);
    cudaMemcpyFromSymbolAsync(h_total, total, sizeof total); // note
    printf("%d\n", *h_total);                                // error
    cudaDeviceSynchronize();
}
