// Matrices whose elements are spread over the lanes of a warp, as tensor cores hold them.
#pragma once
#pragma GCC system_header
#include "formats.h"

namespace warpshop_cpu {

// The part that a matrix plays in d = a * b + c.
enum class Role : unsigned char { a, b, sum };

// One lane's part of a matrix. The product is of m x k by k x n.
struct Fragment {
    Role role;
    Format format;
    unsigned char m, n, k;
    unsigned char count; // it may hold its elements more than once
    const void *elements;
};

// The whole warp calls each of these. `stride` is in elements.
void load_fragment(Fragment fragment, const void *matrix, unsigned stride, bool by_columns);
void store_fragment(Fragment fragment, void *matrix, unsigned stride, bool by_columns);
void multiply_fragments(Fragment d, Fragment a, Fragment b, Fragment c, bool saturate);

} // namespace warpshop_cpu
