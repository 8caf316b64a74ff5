// because of a kernel that waits for the host
#include "../support.cuh"

__global__ void wait_for(int *flag) {
    while (atomicAdd_system(flag, 0) == 0) {}
}
int main() {
    int *h_flag = (int *)calloc(1, sizeof(int)), *d_flag;
    cudaHostRegister(h_flag, sizeof(int), cudaHostRegisterMapped);
    cudaHostGetDevicePointer(&d_flag, h_flag, 0);
    wait_for<<<1, 1>>>(d_flag);
    *(volatile int *)h_flag = 1;
    cudaDeviceSynchronize();
}
