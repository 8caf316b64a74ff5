// cuBLAS, loaded only when it is wanted, so that a toolkit without it can still mark.
#pragma once

#include <dlfcn.h>

#include "channel.cuh"

enum { CUBLAS_AS_IS, CUBLAS_TRANSPOSED };

static void *cublas_library, *cublas_handle;

static bool load_cublas() {
    cublas_library = dlopen(format("libcublas.so.%d", CUDART_VERSION / 1000), RTLD_LAZY);
    void *create = cublas_library ? dlsym(cublas_library, "cublasCreate_v2") : NULL;
    return create && ((int (*)(void **))create)(&cublas_handle) == 0;
}

// Calls a function with the handle and these arguments, which must have just the types it takes.
template <typename... Arguments> static bool cublas(const char *name, Arguments... arguments) {
    void *function = dlsym(cublas_library, name);
    return function && ((int (*)(void *, Arguments...))function)(cublas_handle, arguments...) == 0;
}
