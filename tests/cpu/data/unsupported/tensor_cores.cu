// because of tensor-core products of 4-bit and 1-bit numbers
#include <mma.h>
using namespace nvcuda::wmma;
__global__ void nibbles() {
    fragment<matrix_a, 8, 8, 32, experimental::precision::u4, row_major> a;
}
int main() {}
