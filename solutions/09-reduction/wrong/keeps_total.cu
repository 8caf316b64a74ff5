// A __device__ total is never reset.
// both: kept between calls
__device__ float total;

__global__ void copy(float *result) {
    *result = total;
}

__global__ void kernel(int n, const float *x, float *result) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(&total, x[i]);
}

void sum(int n, const float *x, float *result) {
    kernel<<<(n + 127) / 128, 128>>>(n, x, result);
    copy<<<1, 1>>>(result);
}
