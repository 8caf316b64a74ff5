// Wrong in another way at each call, as a race is, and one of the two ways is NaN.
// both: the same inputs give another answer each time
#include <math.h>

__global__ void store(float value, float *result) {
    *result = value;
}

void sum(int, const float *, float *result) {
    static int calls;
    store<<<1, 1>>>(calls++ ? 1e9f : NAN, result);
}
