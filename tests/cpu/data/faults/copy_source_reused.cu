// model: the host writes element 0 of a 16-byte pinned allocation before .*\[host-race\]
// sanitizer: none
#include "../support.cuh"

int main() {
    int *h_x, *d_x = zeros<int>(4);
    cudaMallocHost(&h_x, 16);
    h_x[0] = 1;
    cudaMemcpyAsync(d_x, h_x, 4, cudaMemcpyHostToDevice); // note
    h_x[1] = h_x[0];
    h_x[0] = 2; // error
    cudaDeviceSynchronize();
}
