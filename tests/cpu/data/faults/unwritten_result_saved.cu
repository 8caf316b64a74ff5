// model: \[unwritten-result\]
// sanitizer: not run, since initcheck objects to the copy itself
#include "../support.cuh"

int main() {
    int h_x[64];
    cudaMemcpy(h_x, unwritten<int>(64), sizeof h_x, cudaMemcpyDeviceToHost); // note
    fwrite(h_x, sizeof h_x, 1, tmpfile()); // error
}
