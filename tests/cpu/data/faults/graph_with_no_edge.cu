// model: kernel copy reads .*\[stream-race\]
// sanitizer: none
#include "../support.cuh"

__global__ void fill(int *x) {
    x[threadIdx.x] = 5; // note
}

__global__ void copy(const int *x, int *y) {
    y[threadIdx.x] = x[threadIdx.x]; // error
}

int main() {
    int *x = zeros<int>(32), *y = zeros<int>(32);
    void *arguments[] = {&x, &y};
    cudaGraph_t graph;
    cudaGraphExec_t ready;
    cudaGraphNode_t node;
    cudaGraphCreate(&graph, 0);
    for (void *kernel : {(void *)fill, (void *)copy}) {
        cudaKernelNodeParams how = {kernel, 1, 32, 0, arguments};
        cudaGraphAddKernelNode(&node, graph, nullptr, 0, &how);
    }
    cudaGraphInstantiate(&ready, graph, 0);
    cudaGraphLaunch(ready, 0);
    cudaDeviceSynchronize();
}
