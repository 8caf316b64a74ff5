// model: delete is given a 128-byte managed allocation \[bad-free\]
// sanitizer: not run, since the host crashes
#include "../support.cuh"

int main() {
    int *x;
    cudaMallocManaged(&x, 128); // note
    delete[] x;                 // error
}
