// model: which only kernels can use \[device-pointer\]
// sanitizer: not run, since the host crashes
// needs: Thrust
#include <thrust/device_vector.h>
int main() {
    thrust::device_vector<int> v(10); // note
    return *thrust::raw_pointer_cast(v.data()); // error
}
