#include <cuComplex.h>

#include "../support.cuh"

__global__ void arithmetic(double *out) {
    const cuFloatComplex a = make_cuComplex(3, 4), b = make_cuFloatComplex(2, -2);
    const cuDoubleComplex huge = make_cuDoubleComplex(0x1p1000, 0x1p1000);
    const cuFloatComplex results[] = {
        cuCaddf(a, cuConjf(b)), cuCsubf(a, b), cuCfmaf(a, b, a), cuCdivf(a, b),
        cuComplexDoubleToFloat(cuCdiv(cuCmul(huge, cuComplexFloatToDouble(a)), huge))};
    for (const cuFloatComplex result : results) {
        *out++ = cuCrealf(result);
        *out++ = cuCimagf(result);
    }
    *out = cuCabs(cuComplexFloatToDouble(a));
}

int main() {
    double *out = unwritten<double>(11);
    arithmetic<<<1, 1>>>(out);
    show("complex", out, 11);
}
