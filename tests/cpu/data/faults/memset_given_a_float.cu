// model: is given 1.5, but it sets each byte.*\[memset-value\]
// sanitizer: none
#include "../support.cuh"

int main() {
    cudaMemset(zeros<float>(8), 1.5f, 32); // error
}
