// model: block 1 .* of a 128-byte pinned allocation, racing .*\[global-race\]
// sanitizer: none
#include "../support.cuh"

__global__ void count(int *total) {
    *total += 1; // error
}
int main() {
    int *h_total = (int *)calloc(32, sizeof(int)), *d_total;
    cudaHostRegister(h_total, 128, cudaHostRegisterMapped);
    cudaHostGetDevicePointer(&d_total, h_total, 0);
    count<<<2, 1>>>(d_total);
    cudaDeviceSynchronize();
}
