#include "shared.h"

#include "suspicions.h"

#include <algorithm>

namespace warpshop_cpu {
namespace {

void stash(Region &region) {
    Block *owner = region.owner;
    if (!owner || !owner->live || owner->began != region.owner_began)
        return;
    owner->stashes.push_back(
        {&region,
         {region.start, region.bytes},
         {region.written, region.written + region.bytes},
         {region.cells, region.cells + (region.cells ? region.cell_count() : 0)},
         region.cell_shift});
}

bool restore(Region &region, Block &block) {
    const auto kept = std::find_if(block.stashes.begin(), block.stashes.end(),
                                   [&](const Stash &one) { return one.region == &region; });
    if (kept == block.stashes.end())
        return false;
    kept->contents.copy(region.start, region.bytes);
    std::copy(kept->written.begin(), kept->written.end(), region.written);
    for (size_t i = 0; !kept->cells.empty() && i < region.cell_count(); i++)
        region.cells[i] = kept->cells[i >> (kept->cell_shift - region.cell_shift)];
    block.stashes.erase(kept);
    return true;
}

// Only arrays in use count towards the limit, since nvcc drops the others.
void count_towards_limit(const Region &region, Place place) {
    if (!region.name || region.owner_began >= launched.began)
        return;
    launched.shared_bytes += region.bytes;
    if (launched.shared_bytes > launched.most_shared_bytes || region.bytes > DEFAULT_SHARED_BYTES)
        fault(
            {"too-much-shared", place,
             format("with %s, kernel %s uses %zu bytes of shared memory, but a block may have %zu",
                    describe(region).c_str(), launched.kernel.name, launched.shared_bytes,
                    DEFAULT_SHARED_BYTES),
             "use smaller tiles; more must be dynamic, and allowed by cudaFuncSetAttribute"});
}

} // namespace

void claim_shared(Region &region, Place place) {
    Block &block = *running->block;
    count_towards_limit(region, place);
    stash(region);
    region.owner = &block;
    region.owner_began = block.began;
    if (restore(region, block))
        return;
    memset(region.start, poison_of(region), region.bytes);
    memset(region.written, 0, region.bytes);
    if (region.cells)
        std::fill_n(region.cells, region.cell_count(), Cell{});
}

} // namespace warpshop_cpu
