// needs: Thrust
#include "../support.cuh"
#include <cuda/atomic>
#include <cuda/std/array>
#include <thrust/binary_search.h>
#include <thrust/count.h>
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/remove.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/unique.h>
#include <vector>

struct Side {
    __host__ __device__ int operator()(int) const {
#ifdef __CUDA_ARCH__
        return 1;
#else
        return 2;
#endif
    }
};

struct IsOdd {
    __device__ bool operator()(int x) const { return x % 2; }
};

__global__ void scramble(int *v) { v[threadIdx.x] = threadIdx.x * 7 % 10; }

__global__ void sort_own_row(int *v) { thrust::sort(thrust::seq, v + 5 * threadIdx.x, v + 5 * threadIdx.x + 5); }

void show(const char *label, const thrust::device_vector<int> &v) {
    show(label, thrust::raw_pointer_cast(v.data()), v.size());
}

int main() {
    thrust::device_vector<int> keys(20), values(20);
    scramble<<<1, 20>>>(keys.data().get());
    sort_own_row<<<1, 4>>>(keys.data().get());
    show("rows", keys);
    thrust::sequence(values.begin(), values.end());
    thrust::stable_sort_by_key(keys.begin(), keys.end(), values.begin());
    show("sorted", values);
    printf("%d %d %d %d\n", thrust::reduce(keys.begin(), keys.end()),
           int(*thrust::max_element(values.begin(), values.end())),
           int(thrust::lower_bound(keys.begin(), keys.end(), 4) - keys.begin()),
           thrust::inner_product(keys.begin(), keys.end(), values.begin(), 0));

    thrust::device_vector<int> distinct(10), totals(10);
    thrust::reduce_by_key(keys.begin(), keys.end(), values.begin(), distinct.begin(), totals.begin());
    totals[0] = 5;
    totals.push_back(totals[1]);
    totals.erase(thrust::remove_if(totals.begin(), totals.end(), IsOdd()), totals.end());
    thrust::inclusive_scan(totals.begin(), totals.end(), totals.begin());
    show("totals", totals);

    cudaStream_t stream;
    cudaStreamCreate(&stream);
    int *plain = counting<int>(20);
    const auto pairs = thrust::make_zip_iterator(thrust::make_tuple(keys.begin(), values.begin()));
    thrust::transform(thrust::cuda::par.on(stream), pairs, pairs + 10, plain,
                      [=] __device__(thrust::tuple<int, int> pair) {
                          return thrust::get<0>(pair) * thrust::get<1>(pair) + plain[19];
                      });
    thrust::sort(thrust::device, plain, plain + 20, thrust::greater<int>());
    show("plain", plain, 20);
    cudaStreamDestroy(stream);

    const thrust::device_ptr<int> more = thrust::device_malloc<int>(3);
    const std::vector<int> three = {4, 5, 6};
    thrust::copy(three.begin(), three.end(), more);
    thrust::transform(more, more + 1, more, Side());
    thrust::host_vector<int> host(more, more + 3);
    thrust::transform(host.begin() + 1, host.begin() + 2, host.begin() + 1, Side());
    printf("sides: %d %d %d\n", host[0], host[1], host[2]);
    thrust::device_free(more);
}
