// The C++ pipelines are in <cuda/pipeline>.
#pragma once
#pragma GCC system_header
#include "cuda_pipeline_primitives.h"
