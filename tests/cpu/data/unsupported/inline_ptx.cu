// because of the PTX instruction add.cc.u32
__global__ void carry(unsigned x) {
    asm volatile("add.cc.u32 %0, %0, 1;" : "+r"(x));
}
int main() {
    carry<<<1, 1>>>(1);
    cudaDeviceSynchronize();
}
