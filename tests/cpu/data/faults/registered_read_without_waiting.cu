// model: the host reads element 3 of a 128-byte pinned allocation before .*\[host-race\]
// sanitizer: none
#include "../support.cuh"

int main() {
    int *h_x = (int *)calloc(64, sizeof(int)), *d_x = counting<int>(16);
    cudaHostRegister(h_x, 128, cudaHostRegisterDefault);
    cudaMemcpyAsync(h_x, d_x, 64, cudaMemcpyDeviceToHost); // note
    h_x[16] = h_x[32] = 0;
    printf("%d\n", h_x[3]); // error
    cudaDeviceSynchronize();
}
