// occupy busy|idle: holds the GPU for seven seconds, with a kernel running or with none.
#include <string.h>
#include <time.h>
#include <unistd.h>

__global__ void spin(long long cycles) {
    for (long long start = clock64(); clock64() - start < cycles;)
        continue;
}

int main(int argc, char **argv) {
    if (argc != 2 || cudaFree(0) != cudaSuccess)
        return 1;
    for (time_t start = time(NULL); time(NULL) - start < 7;) {
        if (strcmp(argv[1], "busy") == 0)
            spin<<<1, 32>>>(50000000);
        else
            usleep(50000);
        if (cudaDeviceSynchronize() != cudaSuccess)
            return 1;
    }
    return 0;
}
