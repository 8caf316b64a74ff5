// Work in several streams that is rightly ordered, in each of the ways that CUDA has.
#include "../support.cuh"

__global__ void add(int *x, int value) {
    x[blockIdx.x * blockDim.x + threadIdx.x] += value;
}

__global__ void count(int *total) {
    atomicAdd(total, 1);
}

__global__ void add_from(const int *x, int *y) {
    y[threadIdx.x] += x[threadIdx.x];
}

static void CUDART_CB twice(cudaStream_t, cudaError_t, void *value) {
    *(int *)value *= 2;
}

int main() {
    int *x = counting<int>(64), *y = zeros<int>(64), *h_x, *scratch;
    cudaStream_t one, other, free_running;
    cudaEvent_t done;
    cudaStreamCreate(&one);
    cudaStreamCreate(&other);
    cudaStreamCreateWithFlags(&free_running, cudaStreamNonBlocking);
    cudaEventCreateWithFlags(&done, cudaEventDisableTiming);
    cudaMallocHost(&h_x, 64 * sizeof(int));

    add<<<1, 32, 0, one>>>(x, 1);
    add<<<1, 32, 0, other>>>(x + 32, 2);
    add<<<2, 32>>>(x, 10);
    add_from<<<1, 32, 0, one>>>(x, y);
    add_from<<<1, 32, 0, other>>>(x, y + 32);
    show("halves, the default stream, and two readers", y, 64);

    add<<<2, 32, 0, one>>>(x, 100);
    cudaEventRecord(done, one);
    cudaStreamWaitEvent(other, done);
    cudaEventRecord(done, other);
    cudaStreamWaitEvent(free_running, done);
    cudaMemcpyAsync(h_x, x, 64 * sizeof(int), cudaMemcpyDeviceToHost, free_running);
    cudaStreamAddCallback(free_running, twice, h_x, 0);
    cudaEventRecord(done, free_running);
    while (cudaEventQuery(done) == cudaErrorNotReady)
        ;
    printf("through two events and a callback: %d %d\n", h_x[0], h_x[63]);

    count<<<2, 32, 0, one>>>(y);
    count<<<2, 32, 0, other>>>(y);
    show("atomics in two streams", y, 1);

    cudaMallocAsync(&scratch, 32 * sizeof(int), one);
    cudaMemsetAsync(scratch, 0xff, 32 * sizeof(int), one);
    cudaEventRecord(done, one);
    cudaStreamWaitEvent(other, done);
    add_from<<<1, 32, 0, other>>>(scratch, x);
    cudaFreeAsync(scratch, other);
    show("memory that belongs to a stream", x, 32);

    int rows[4][3] = {}, *d_rows = counting<int>(32);
    cudaMemset2DAsync(d_rows, 32, 0, 4, 4, one);
    cudaMemcpy2DAsync(rows, 12, d_rows, 32, 12, 4, cudaMemcpyDeviceToHost, one);
    cudaStreamSynchronize(one);
    printf("rows: %d %d %d\n", rows[1][0], rows[1][1], rows[3][2]);
}
