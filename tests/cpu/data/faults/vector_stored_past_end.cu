// model: thread 7 .* writes 16 bytes at once, at byte 112 of a 120-byte .*\[out-of-bounds\]
// sanitizer: memcheck
#include "../support.cuh"

__global__ void fill(float4 *x) {
    x[threadIdx.x] = make_float4(1, 2, 3, 4); // error
}
int main() {
    fill<<<1, 8>>>((float4 *)zeros<float>(30));
    cudaDeviceSynchronize();
}
