// because of CUB
#include <cub/cub.cuh>
using namespace cub;
__global__ void add() {
    __shared__ BlockReduce<int, 32>::TempStorage room;
}
int main() {}
