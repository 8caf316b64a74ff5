// model: is given 1000000, .*\[memset-value\]
// sanitizer: none
#include "../support.cuh"

int main() {
    cudaMemset((void *)zeros<int>(8), 1000000, 32); // error
}
