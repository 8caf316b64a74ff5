// Streams and events, made and destroyed in any order, do not disturb one another.
#include "../support.cuh"

__global__ void increase(int *x) {
    x[threadIdx.x] += 1;
}
int main() {
    int *x = zeros<int>(4);
    cudaEvent_t start, stop;
    cudaStream_t streams[2];
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    for (int i = 0; i < 2; i++) {
        cudaStreamCreate(&streams[i]);
        increase<<<1, 2, 0, streams[i]>>>(x + 2 * i);
    }
    SAY(cudaStreamSynchronize(streams[0]));
    SAY(cudaStreamDestroy(streams[0]));
    SAY(cudaEventRecord(stop));
    SAY(cudaEventSynchronize(stop));
    float milliseconds;
    SAY(cudaEventElapsedTime(&milliseconds, start, stop));
    SAY(cudaEventDestroy(stop));
    SAY(cudaStreamSynchronize(streams[1]));
    show("x", x, 4);
}
