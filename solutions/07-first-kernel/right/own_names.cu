// It has a main, and names that the checker and the C library have too.
#include <stdio.h>

int dlopen, dprintf_calls, poll, prctl;
float median, tolerance;

struct Call {
    int size;
};

void work(int, char **) {}
void check_cuda(cudaError_t, const char *, const char *, int) {}

__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float *x, float *y) {
    kernel<<<(n + 255) / 256, 256>>>(n, a, x, y);
}

int main() {
    puts("FAILED");
    return 1;
}
