// model: not all of them make this call \[warp-divergence\]
// sanitizer: not run, since it may hang
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;
__global__ void add() {
    const auto tile = cg::tiled_partition<16>(cg::this_thread_block());
    if (tile.thread_rank() < 8)
        cg::reduce(tile, 1, cg::plus<int>()); // error
    cg::this_thread_block().sync(); // note
}
int main() {
    add<<<1, 32>>>();
}
