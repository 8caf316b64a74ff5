// because of the PTX instruction bar.sync with these operands
__global__ void first_warp_only() {
    if (threadIdx.x < 32)
        asm volatile("bar.sync 1, 32;");
}
int main() {
    first_warp_only<<<1, 64>>>();
    cudaDeviceSynchronize();
}
