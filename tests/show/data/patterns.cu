// Kernels whose accesses are known. The argument chooses one.
#include <initializer_list>
#include <string.h>

__global__ void strides(const float *in, float *out) {
    __shared__ float tile[32][32], padded[32][33];
    int lane = threadIdx.x;
    float next = in[lane + 1];
    float apart = in[lane * 2];
    tile[lane][0] = next;
    padded[lane][0] = apart;
    __syncthreads();
    out[lane] = tile[0][0]; // </script><b>"bold"</b>
}

__global__ void pairs_of_rows(float *out) {
    out[(blockIdx.y * 2 + threadIdx.y) * 8 + blockIdx.x * 4 + threadIdx.x] = 1;
}

__global__ void overlapping(float *out) {
    out[blockIdx.x * 6 + threadIdx.x] = blockIdx.x;
}

__global__ void unguarded(float *out) {
    out[threadIdx.x] = 1;
}

__global__ void tree(float *out) {
    __shared__ float part[8];
    part[threadIdx.x] = 1;
    for (int half = 4; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half)
            part[threadIdx.x] += part[threadIdx.x + half];
    }
    if (threadIdx.x == 0)
        out[0] = part[0];
}

__global__ void twice(const float *in, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = 2 * in[i];
}

static float *zeros(size_t count) {
    float *d_values;
    cudaMalloc(&d_values, count * sizeof(float));
    cudaMemset(d_values, 0, count * sizeof(float));
    return d_values;
}

// The third launch is in a stream of its own, and waits for the first only if it is told to.
static void streams(bool waits) {
    cudaStream_t one, two, three;
    cudaEvent_t done;
    for (cudaStream_t *stream : {&one, &two, &three})
        cudaStreamCreate(stream);
    cudaEventCreate(&done);
    float *d_a = zeros(32), *d_b = zeros(32);
    unguarded<<<1, 32, 0, one>>>(d_a);
    cudaEventRecord(done, one);
    unguarded<<<1, 32, 0, two>>>(d_b);
    if (waits)
        cudaStreamWaitEvent(three, done);
    twice<<<1, 32, 0, three>>>(d_a, d_a);
}

int main(int, char **argv) {
    const auto is = [=](const char *name) { return strcmp(argv[1], name) == 0; };
    if (is("strides"))
        strides<<<1, 32>>>(zeros(64), zeros(32));
    if (is("grid"))
        pairs_of_rows<<<dim3(2, 2), dim3(4, 2)>>>(zeros(40));
    if (is("overlap"))
        overlapping<<<2, 8>>>(zeros(16));
    if (is("unguarded"))
        unguarded<<<1, 8>>>(zeros(5));
    if (is("tree"))
        tree<<<1, 8>>>(zeros(1));
    if (is("large"))
        twice<<<4096, 256>>>(zeros(1 << 20), zeros(1 << 20));
    if (is("streams") || is("race"))
        streams(is("streams"));
    return cudaDeviceSynchronize();
}
