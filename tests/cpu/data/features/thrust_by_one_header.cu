// needs: Thrust
#include <cstdio>
#include <thrust/device_vector.h>

int main() {
    try {
        const thrust::device_vector<int> v(4, 3);
        printf("%d\n", thrust::reduce(v.begin(), v.end()));
        throw thrust::system_error(cudaErrorInvalidValue, thrust::cuda_category(), "thrown");
    } catch (const thrust::system_error &error) {
        puts(error.what());
    }
}
