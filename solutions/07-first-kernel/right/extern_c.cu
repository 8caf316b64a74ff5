// C linkage, restrict pointers, and chatter with no line end.
// both: \| failed\? n is 1$
#include <stdio.h>

__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

extern "C" void saxpy(const int n, float a, const float *__restrict__ x, float *__restrict__ y) {
    printf("FAILED? n is %d", n);
    kernel<<<(n + 255) / 256, 256>>>(n, a, x, y);
}
