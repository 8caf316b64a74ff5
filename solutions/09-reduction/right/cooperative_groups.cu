// Each 32-thread tile adds by shuffles, and its first thread adds to the result.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void tiles(int n, const float *x, float *result) {
    cg::thread_block_tile<32> tile = cg::tiled_partition<32>(cg::this_thread_block());
    float v = 0;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += (size_t)gridDim.x * blockDim.x) v += x[i];
    for (int d = tile.size() / 2; d > 0; d /= 2) v += tile.shfl_down(v, d);
    if (tile.thread_rank() == 0) atomicAdd(result, v);
}
void sum(int n, const float *x, float *result) {
    cudaMemset(result, 0, sizeof(float));
    tiles<<<128, 256>>>(n, x, result);
}
