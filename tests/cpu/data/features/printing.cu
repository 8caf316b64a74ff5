// What a kernel prints appears when the host next waits for it.
#include "../support.cuh"

#include <assert.h>
__global__ void greet(int n) {
    assert(threadIdx.x < n);
    if (threadIdx.x == n - 1)
        printf("thread %d of %d says %s, %.2f\n", threadIdx.x, blockDim.x, __func__, 0.5F);
}
int main() {
    greet<<<1, 4>>>(4);
    printf("launched\n");
    cudaDeviceSynchronize();
    printf("done\n");
}
