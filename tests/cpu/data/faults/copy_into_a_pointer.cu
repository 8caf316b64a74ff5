// model: a host variable of 8 bytes.*\[host-overrun\]
// fix: without the &
// sanitizer: not run, since it may harm the process that runs it
#include "../support.cuh"

int main() {
    int *h_x = new int[4096];
    cudaMemcpy(&h_x, zeros<int>(4096), 4096 * sizeof(int), cudaMemcpyDeviceToHost); // error
}
