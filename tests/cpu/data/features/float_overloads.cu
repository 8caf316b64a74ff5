// Maths functions that the C library has for double alone, or not at all, and CUDA for float too.
#include "../support.cuh"

__global__ void maths(float *out, float x) {
    sincos(x, &out[0], &out[1]);
    sincospi(x, &out[2], &out[3]);
    out[4] = rsqrt(x);
    out[5] = exp10(x);
    for (int i = 0; i < 6; i++)
        out[i] = rintf(out[i] * 100);
    out[6] = sizeof(rsqrt(x) + rcbrt(x) + sinpi(x) + cospi(x) + normcdf(x) + exp10(x));
}
int main() {
    float *out = zeros<float>(7);
    maths<<<1, 1>>>(out, 0.25F);
    show("maths", out, 7);
}
