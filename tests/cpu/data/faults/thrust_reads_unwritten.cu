// model: which nothing has written \[uninitialised-read\]
// sanitizer: not run, since the kernel is Thrust's
// needs: Thrust
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
int main() {
    int *x;
    cudaMalloc(&x, 40); // note
    return thrust::reduce(thrust::device, x, x + 10); // error
}
