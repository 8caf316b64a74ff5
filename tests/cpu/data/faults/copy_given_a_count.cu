// model: that the copy did not reach \[unwritten-result\]
// sanitizer: none
#include "../support.cuh"

int main() {
    int *h_x = (int *)malloc(64 * sizeof(int));
    cudaMemcpy(h_x, counting<int>(64), 64, cudaMemcpyDeviceToHost); // note
    printf("%d\n", h_x[15]);
    printf("%d\n", h_x[16]); // error
}
