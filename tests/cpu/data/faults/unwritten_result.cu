// model: the host uses a value .*\[unwritten-result\]
// sanitizer: not run, since initcheck objects to the copy itself
#include "../support.cuh"

__global__ void fill(int *x) {
    x[threadIdx.x] = 5;
}

int main() {
    int *h_x = new int[40], *x = unwritten<int>(40), total = 0;
    fill<<<1, 32>>>(x);
    cudaMemcpy(h_x, x, 40 * sizeof(int), cudaMemcpyDeviceToHost); // note
    for (int i = 0; i < 40; i++)
        total += h_x[i]; // error
    printf("%d\n", total);
}
