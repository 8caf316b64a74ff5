// model: 300000 \* 9000, which does not fit the type 'int' \[integer-overflow\]
// sanitizer: none
#include "../support.cuh"

__global__ void kernel(int *x) {
    int row = 300000 + threadIdx.x, width = 9000 + x[0];
    x[1] = row * width; // error
}

int main() {
    kernel<<<1, 1>>>(counting<int>(256));
    cudaDeviceSynchronize();
}
