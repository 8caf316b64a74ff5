// model: the host reads element 3 of a 128-byte managed allocation before .*\[host-race\]
// sanitizer: none
#include "../support.cuh"

int main() {
    int *x;
    cudaMallocManaged(&x, 128);
    cudaMemsetAsync(x, 0, 128); // note
    printf("%d\n", x[3]);       // error
    cudaDeviceSynchronize();
}
