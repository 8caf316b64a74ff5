// model: a host allocation of 64 bytes.*\[host-overrun\]
// sanitizer: not run, since it may harm the process that runs it
#include "../support.cuh"

int main() {
    int *h_x = (int *)malloc(64);
    cudaMemcpy(h_x, zeros<int>(64), 64 * sizeof(int), cudaMemcpyDeviceToHost); // error
}
