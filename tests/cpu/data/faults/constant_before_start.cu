// model: uses the index -2 in an array of type .int \[5\]. \[out-of-bounds\]
// sanitizer: not run, since what lies before a constant array is up to nvcc
#include "../support.cuh"

__constant__ int other[5], mask[5];
__global__ void weigh(int *x, int radius) {
    for (int j = -radius; j <= radius; j++)
        *x += other[0] + mask[j]; // error
}
int main() {
    weigh<<<1, 1>>>(zeros<int>(1), 2);
    cudaDeviceSynchronize();
}
