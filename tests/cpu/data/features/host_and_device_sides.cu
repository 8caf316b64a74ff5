// Only device code sees __CUDA_ARCH__.
#include "../support.cuh"

#ifdef __CUDA_ARCH__
#include <numeric>
#define BOTH __host__ __device__
#define SIDE 1
typedef float Real;
constexpr int FIRST = 10;
__constant__ const int table[2] = {3, 4};
__device__ int only_on_device() { return 5; }
#else
#define BOTH
#define SIDE 2
typedef double Real;
constexpr int FIRST = 20;
const int table[2] = {30, 40};
#endif
constexpr int SECOND = FIRST + 1;

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
__device__ double atomicAdd(double *, double) { return -1; }
#endif

BOTH int side() { return SIDE; }
__host__ __device__ int constants() { return SECOND * 1000 + table[1] * 10 + sizeof(Real); }

namespace shapes {
template <class T> struct Box {
    T value;

  public:
    __host__ __device__ T scaled() const {
#if __CUDA_ARCH__ >= 500
        return value * only_on_device();
#else
        return -value;
#endif
    }
};
} // namespace shapes

__global__ void ask(int *out) {
    out[0] = side();
    out[1] = constants();
    out[2] = shapes::Box<int>{7}.scaled();
#if __CUDA_ARCH__ >= 500
    out[3] = 1;
#endif
}

template <class F> __global__ void apply(int *out, F f) { *out = f(); }

int main() {
    int *out = zeros<int>(5);
    ask<<<1, 1>>>(out);
    apply<<<1, 1>>>(out + 4, [] __device__() { return SIDE; });
    show("device", out, 5);
    printf("host: %d %d %d %d\n", side(), constants(), shapes::Box<int>{7}.scaled(), SIDE);
}
