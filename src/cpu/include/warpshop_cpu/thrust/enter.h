// Comes before each of Thrust's headers, which then takes g++ for what it is. leave.h undoes it.
#pragma push_macro("__CUDACC__")
#pragma push_macro("__CUDA_ARCH__")
#pragma push_macro("__CUDA_ARCH_LIST__")
#pragma push_macro("__host__")
#pragma push_macro("__device__")
#undef __CUDACC__
#undef __CUDA_ARCH__
#undef __CUDA_ARCH_LIST__
#undef __host__
#undef __device__
#define __host__
#define __device__

// A number that Thrust does not know leaves the name of its device system to us: see system.h.
#undef THRUST_DEVICE_SYSTEM
#define THRUST_DEVICE_SYSTEM 100
#define __THRUST_DEVICE_SYSTEM_NAMESPACE warpshop

// Its support for these types reaches into the toolkit's own definitions of them.
#define CCCL_DISABLE_FP16_SUPPORT
#define CCCL_DISABLE_BF16_SUPPORT
