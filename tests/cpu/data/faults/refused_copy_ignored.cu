// model: never looks at the error \[bad-copy\]
// sanitizer: not run, since it is no fault of memory
#include "../support.cuh"

int main() {
    int h_x[64] = {};
    cudaMemcpy(zeros<int>(8), h_x, sizeof h_x, cudaMemcpyHostToDevice); // error
}
