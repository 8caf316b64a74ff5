// What nvcc gives every .cu file, as the CPU model provides it. cpucc includes it first.
#pragma once
#pragma GCC system_header

#define WARPSHOP_CPU_MODEL 1
#define CUDART_VERSION 12090
#define CUDA_VERSION CUDART_VERSION
#define __CUDART_API_VERSION CUDART_VERSION

// The include guards of the toolkit's headers that this one stands for. Programs test them.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __DRIVER_FUNCTIONS_H__
#define __DEVICE_TYPES_H__
#define __DEVICE_FUNCTIONS_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__
#define __HOST_DEFINES_H__
#define __VECTOR_TYPES_H__
#define __VECTOR_FUNCTIONS_H__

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
#include "warpshop_cpu/launches.h"
#include "warpshop_cpu/threads.h"
