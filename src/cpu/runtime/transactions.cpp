#include "transactions.h"

#include <algorithm>
#include <vector>

namespace warpshop_cpu {
namespace {

constexpr unsigned SECTOR_BYTES = 32, BANKS = 32, BANK_BYTES = 4;

// The different pieces of `unit` bytes that some lanes of a request touch.
std::vector<uintptr_t> pieces(const Request &request, unsigned first_lane, unsigned lanes,
                              unsigned unit) {
    std::vector<uintptr_t> touched;
    for (unsigned lane = first_lane; lane < first_lane + lanes; lane++)
        for (unsigned offset = 0; request.lanes >> lane & 1 && offset < request.bytes;
             offset += unit)
            touched.push_back((request.addresses[lane] + offset) / unit);
    std::sort(touched.begin(), touched.end());
    touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
    return touched;
}

bool neighbours_agree(const Request &request, unsigned distance) {
    for (unsigned lane = 0; lane < WARP; lane++) {
        const unsigned other = lane ^ distance;
        if (request.lanes >> lane & request.lanes >> other & 1 &&
            request.addresses[lane] != request.addresses[other])
            return false;
    }
    return true;
}

} // namespace

Cost sectors(const Request &request) {
    const size_t bytes = pieces(request, 0, WARP, request.bytes).size() * request.bytes;
    return {unsigned(pieces(request, 0, WARP, SECTOR_BYTES).size()),
            unsigned((bytes + SECTOR_BYTES - 1) / SECTOR_BYTES)};
}

// A wide request is served half a warp (8 bytes a lane) or a quarter (16) at a time. Twice as many
// go together if neighbours load the same address.
unsigned lanes_together(const Request &request, bool loads) {
    const unsigned together = WARP * BANK_BYTES / std::max(request.bytes, BANK_BYTES);
    const bool in_pairs = neighbours_agree(request, 1) || neighbours_agree(request, 2);
    return loads && together < WARP && in_pairs ? 2 * together : together;
}

Cost wavefronts(const Request &request, bool loads) {
    const unsigned together = lanes_together(request, loads);
    Cost cost = {0, 0};
    for (unsigned first = 0; first < WARP; first += together) {
        unsigned words_in_bank[BANKS] = {}, most = 0;
        for (const uintptr_t word : pieces(request, first, together, BANK_BYTES))
            most = std::max(most, ++words_in_bank[word % BANKS]);
        cost.actual += most;
        cost.least += most > 0;
    }
    return cost;
}

} // namespace warpshop_cpu
