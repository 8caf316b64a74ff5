// because of a part of NVIDIA's C++ libraries
#include <cooperative_groups.h>
__global__ void meet() {
    cooperative_groups::this_cluster().sync();
}
int main() {}
