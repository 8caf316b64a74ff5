// model: reads a global or static variable of the host \[host-pointer\]
// sanitizer: not run, since some systems let a GPU use host memory
#include "../support.cuh"

const int weights[3] = {1, 2, 1};
__global__ void copy(int *to, const int *from) {
    to[threadIdx.x] = from[threadIdx.x]; // error
}
int main() {
    copy<<<1, 3>>>(zeros<int>(3), weights);
    cudaDeviceSynchronize();
}
