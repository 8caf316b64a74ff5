// model: second event \[event-not-done\]
// sanitizer: not run, since the call fails only at times
#include "../support.cuh"

int main() {
    float milliseconds;
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    cudaEventRecord(stop);
    cudaEventSynchronize(start);
    cudaEventElapsedTime(&milliseconds, start, stop); // error
}
