// Shared memory declared in every way, and threads that return before a barrier.
#include "../support.cuh"

__shared__ int everywhere;
struct Pair {
    char tag;
    double value;
    __device__ Pair() {}
};
template <class T> struct Dynamic {
    __device__ operator T *() {
        extern __shared__ __align__(16) unsigned char bytes[];
        return (T *)bytes;
    }
};
template <int N> __device__ int reversed(int value) {
    static __shared__ int buffer[N];
    buffer[threadIdx.x] = value;
    __syncthreads();
    return buffer[N - 1 - threadIdx.x];
}
__global__ void forms(int *out) {
    constexpr int N = 64;
    __shared__ float a[N], b[2][N + 1];
    __shared__ alignas(16) unsigned char bytes[N];
    __shared__ Pair pairs[N];
    __shared__ union {
        int whole;
        short halves[2];
    } either;
    __shared__ int *target;
    const int t = threadIdx.x;
    if (t >= N)
        return;
    a[t] = t;
    b[1][t] = blockIdx.x;
    bytes[t] = t;
    pairs[t].tag = 1;
    pairs[t].value = 2 * t;
    if (t == 0) {
        everywhere = sizeof b;
        either.whole = 0x30002;
        target = out + N * blockIdx.x;
    }
    __syncthreads();
    const Pair pair = pairs[t ^ 1];
    const auto neighbour = [=](int i) { return a[i % N] + b[1][i % N] + bytes[i % N]; };
    target[t] = reversed<N>(neighbour(t + 1) + everywhere + either.halves[1] + pair.value);
}
template <class T> __global__ void rotate(T *x) {
    T *tile = Dynamic<T>();
    tile[threadIdx.x] = x[threadIdx.x];
    __syncthreads();
    x[threadIdx.x] = tile[(threadIdx.x + 1) % blockDim.x];
}
extern __shared__ float every[];
extern __shared__ float every[];
__global__ void large(float *x, int n) {
    extern __shared__ float every[];
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        every[i] = i;
    __syncthreads();
    x[threadIdx.x] = every[n - 1 - threadIdx.x];
}
int main() {
    int *out = unwritten<int>(192);
    forms<<<3, 100>>>(out);
    show("forms", out, 192);
    double *doubles = counting<double>(40);
    rotate<<<1, 40, 40 * sizeof(double)>>>(doubles);
    show("dynamic", doubles, 40);
    float *floats = unwritten<float>(32);
    SAY(cudaFuncSetAttribute(large, cudaFuncAttributeMaxDynamicSharedMemorySize, 80000));
    large<<<1, 32, 80000>>>(floats, 20000);
    show("large", floats, 32);
}
