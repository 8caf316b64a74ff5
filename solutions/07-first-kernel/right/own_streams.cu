// Two halves in two streams of its own, by a kernel with the same name.
__global__ void saxpy(size_t start, size_t end, float a, const float *x, float *y) {
    for (size_t i = start + blockIdx.x * blockDim.x + threadIdx.x; i < end; i += gridDim.x * blockDim.x)
        y[i] = fmaf(a, x[i], y[i]);
}

void saxpy(int n, float a, const float *x, float *y) {
    cudaStream_t streams[2];
    for (int half = 0; half < 2; half++) {
        cudaStreamCreateWithFlags(&streams[half], cudaStreamNonBlocking);
        saxpy<<<16, 96, 0, streams[half]>>>(half ? n / 2 : 0, half ? n : n / 2, a, x, y);
    }
    for (cudaStream_t stream : streams) {
        cudaStreamSynchronize(stream);
        cudaStreamDestroy(stream);
    }
}
