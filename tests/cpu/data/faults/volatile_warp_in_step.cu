// model: \[shared-race\]
// fix: __syncwarp
// sanitizer: racecheck
// needs: volatile
#include "../support.cuh"

__global__ void sum(int *x) {
    __shared__ volatile int s[64];
    const int t = threadIdx.x;
    s[t] = x[t];
    __syncthreads();
    for (int half = 32; half && t < 32; half /= 2)
        s[t] = s[t] + s[t + half]; // error
    if (t == 0)
        *x = s[0];
}
int main() {
    sum<<<1, 64>>>(counting<int>(64));
    cudaDeviceSynchronize();
}
