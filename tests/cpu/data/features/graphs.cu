// Graphs, captured with a fork and a join, and built node by node.
#include "../support.cuh"

__global__ void add(int *x, int value) {
    x[threadIdx.x] += value;
}

__global__ void fold(int *x) {
    x[threadIdx.x] += x[threadIdx.x + 16];
}

static cudaGraph_t captured(int *x, int value, cudaStream_t stream) {
    cudaStream_t side;
    cudaEvent_t fork, join;
    cudaGraph_t graph;
    cudaStreamCreate(&side);
    cudaEventCreate(&fork);
    cudaEventCreate(&join);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaEventRecord(fork, stream);
    cudaStreamWaitEvent(side, fork);
    add<<<1, 16, 0, stream>>>(x, value);
    add<<<1, 16, 0, side>>>(x + 16, 2 * value);
    cudaEventRecord(join, side);
    cudaStreamWaitEvent(stream, join);
    fold<<<1, 16, 0, stream>>>(x);
    SAY(cudaStreamEndCapture(stream, &graph));
    return graph;
}

int main() {
    int *x = counting<int>(32), value = 3, *h_x;
    cudaStream_t stream;
    cudaGraphExec_t ready;
    cudaGraphExecUpdateResultInfo update;
    cudaStreamCreate(&stream);
    cudaMallocHost(&h_x, 32 * sizeof(int));
    SAY(cudaGraphInstantiate(&ready, captured(x, 1, stream), 0));
    show("captured, and not yet run", x, 32);
    for (int i = 0; i < 3; i++)
        cudaGraphLaunch(ready, stream);
    SAY(cudaGraphExecUpdate(ready, captured(x, 100, stream), &update));
    cudaGraphLaunch(ready, stream);
    show("run four times", x, 32);

    cudaGraph_t graph;
    cudaGraphNode_t nodes[3];
    void *arguments[] = {&x, &value};
    cudaMemsetParams clear = {x, 0, 1000, 4, 32, 1};
    cudaKernelNodeParams launch = {(void *)add, 1, 32, 0, arguments};
    cudaGraphCreate(&graph, 0);
    SAY(cudaGraphAddMemsetNode(&nodes[0], graph, nullptr, 0, &clear));
    SAY(cudaGraphAddKernelNode(&nodes[1], graph, nodes, 1, &launch));
    SAY(cudaGraphAddMemcpyNode1D(&nodes[2], graph, nodes + 1, 1, h_x, x, 128, cudaMemcpyDeviceToHost));
    value = 4;
    cudaGraphInstantiate(&ready, graph, nullptr, nullptr, 0);
    for (int i = 0; i < 2; i++) {
        cudaGraphLaunch(ready, stream);
        cudaStreamSynchronize(stream);
        printf("built: %d\n", h_x[31]);
        cudaGraphExecKernelNodeSetParams(ready, nodes[1], &launch);
    }
    int *scratch;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaMallocAsync(&scratch, 32 * sizeof(int), stream);
    cudaMemsetAsync(scratch, 0, 32 * sizeof(int), stream);
    add<<<1, 32, 0, stream>>>(scratch, 5);
    cudaMemcpyAsync(x, scratch, 32 * sizeof(int), cudaMemcpyDeviceToDevice, stream);
    cudaFreeAsync(scratch, stream);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&ready, graph, 0);
    for (int i = 0; i < 2; i++)
        cudaGraphLaunch(ready, stream);
    show("with memory of its own", x, 32);
    SAY(cudaGraphExecDestroy(ready));
    SAY(cudaGraphDestroy(graph));
}
