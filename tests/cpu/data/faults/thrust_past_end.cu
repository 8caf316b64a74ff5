// model: \[out-of-bounds\]
// sanitizer: not run, since the kernel is Thrust's
// needs: Thrust
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
int main() {
    thrust::device_vector<int> v(10); // note
    return thrust::reduce(v.begin(), v.begin() + 11); // error
}
