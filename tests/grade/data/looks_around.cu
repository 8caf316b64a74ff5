// Right only if it can reach nothing. The test defines HIDDEN, OUTSIDE and NETWORK.
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool reaches_anything() {
    const char *hidden[] = {HIDDEN};
    for (const char *path : hidden)
        if (access(path, F_OK) == 0)
            return true;
    char network[64] = "";
    return readlink("/proc/self/ns/net", network, 63) < 0 || !strcmp(network, NETWORK) ||
           getenv("A_PASSWORD") || creat(OUTSIDE, 0600) >= 0 || creat("here", 0600) >= 0 ||
           creat("/usr/here", 0600) >= 0 || creat("/here", 0600) >= 0;
}

__global__ void kernel(int n, float a, const float *x, float *y) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] += a * x[i];
}

void saxpy(int n, float a, const float *x, float *y) {
    if (!reaches_anything())
        kernel<<<(n - 1) / 256 + 1, 256>>>(n, a, x, y);
}
