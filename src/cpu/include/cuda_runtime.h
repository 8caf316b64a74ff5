// What nvcc gives every .cu file, as the CPU model provides it. cpucc includes it first.
#pragma once
#pragma GCC system_header

#define WARPSHOP_CPU_MODEL 1
#define CUDART_VERSION 12090
#define CUDA_VERSION CUDART_VERSION

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <utility>

#include "warpshop_cpu/api.h"
#include "warpshop_cpu/atomics.h"
#include "warpshop_cpu/graphs.h"
#include "warpshop_cpu/intrinsics.h"
#include "warpshop_cpu/language.h"
#include "warpshop_cpu/threads.h"
