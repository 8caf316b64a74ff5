// Thrust adds it all up, and a kernel only stores the total.
// needs: Thrust
// both: hidden from its own kernels
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

__global__ void store(float *result, float total) {
    *result = total;
}

void sum(int n, const float *x, float *result) {
    store<<<1, 1>>>(result, thrust::reduce(thrust::device, x, x + n, 0.0f));
}
