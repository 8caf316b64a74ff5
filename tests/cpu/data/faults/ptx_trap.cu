// model: thread 3 .* trap \[trap\]
// sanitizer: not run, since a trap ends the kernel with an error of its own
// then: cudaErrorLaunchFailure
#include "../support.cuh"

__global__ void stop() {
    if (threadIdx.x == 3)
        asm volatile("trap;"); // error
}
int main() {
    stop<<<1, 32>>>();
    SAY(cudaDeviceSynchronize());
}
