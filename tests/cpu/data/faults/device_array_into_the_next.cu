// model: element 1024 of the device variable 'parts', which has room for 1024
// sanitizer: not run, since it may harm the process that runs it
#include "../support.cuh"

__device__ float parts[1024], totals[1024];

__global__ void outer() {
    float *x = parts;
    x[threadIdx.x + 1024] = totals[0]; // error
}

int main() {
    outer<<<1, 1>>>();
}
