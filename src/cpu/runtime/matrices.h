// The instructions that a whole warp makes together, for inline PTX as for WMMA.
#pragma once
#include "grid.h"

#include <warpshop_cpu/matrices.h>

namespace warpshop_cpu {

void multiply(const Fragment &d, const Fragment &a, const Fragment &b, const Fragment &c,
              bool saturate, Place place);

// ldmatrix: each eight lanes name the rows of an 8 x 8 matrix of 16-bit elements, and every lane
// gets two elements of each matrix.
void load_matrices(uint32_t *pairs, unsigned matrices, const char *row, bool transposed,
                   Place place);

} // namespace warpshop_cpu
