// Comes after each of Thrust's headers: see enter.h.
#pragma pop_macro("__CUDACC__")
#pragma pop_macro("__CUDA_ARCH__")
#pragma pop_macro("__CUDA_ARCH_LIST__")
#pragma pop_macro("__host__")
#pragma pop_macro("__device__")
