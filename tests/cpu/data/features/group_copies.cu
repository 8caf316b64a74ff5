#include "../support.cuh"
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
namespace cg = cooperative_groups;

// While one piece is added up, the next is on its way.
__global__ void add_pieces(const int *in, int *out) {
    __shared__ int pieces[2][48];
    const cg::thread_block block = cg::this_thread_block();
    cg::memcpy_async(block, pieces[0], in, sizeof pieces[0]);
    for (int i = 0; i < 3; i++) {
        if (i < 2) {
            cg::memcpy_async(block, pieces[(i + 1) % 2], 48, in + 48 * (i + 1), 100);
            cg::wait_prior<1>(block);
        } else {
            cg::wait(block);
        }
        out[threadIdx.x] += pieces[i % 2][47 - threadIdx.x];
        block.sync();
    }
}

int main() {
    int *out = zeros<int>(32);
    add_pieces<<<1, 32>>>(counting<int>(144), out);
    show("added", out, 32);
}
