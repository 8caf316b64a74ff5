// Stands in for any toolkit header that the model lacks, so that including one costs nothing.
// Programs often rely on such a header for these others, or open its namespace without using it.
#pragma once
#include <algorithm>
#include <cstdint>
#include <float.h>
#include <iostream>
#include <limits>
#include <vector>
#if __has_include(<cuda_fp16.h>)
#include <cuda_fp16.h>
#endif

namespace cub {}
namespace cuda {}
namespace cute {}
namespace cutlass {}
namespace thrust {}
