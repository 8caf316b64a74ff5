#include "../support.cuh"

// `one` keeps the compiler from working these out itself.
__global__ void work(long long *bits, float *reals, int one) {
    const float third = 1.0f * one / 3;
    const unsigned x = 0x80ff017fU * one, y = 0x0102ff7fU;
    const long long whole[] = {
        __float_as_int(__fdiv_rd(one, 3)), __float_as_int(__fdiv_ru(one, 3)),
        __float_as_int(__fadd_rz(one, third)), __float_as_int(__fmaf_ru(third, third, one)),
        __float_as_int(__fsqrt_ru(2 * one)), __double2loint(__ddiv_ru(one, 3)),
        (long long)__int2float_rz(16777219 * one), (long long)__ull2float_ru(16777217ULL * one),
        __double2hiint(__hiloint2double(5 * one, 6)), __double2uint_ru(2.5 * one),
        __fns(0xf0f0 * one, 0, 5), __fns(0xf0f0 * one, 13, -3), __fns(one, 0, 2),
        __rhadd(2147483647, -2 * one), __uhadd(x, x), __funnelshift_lc(x, y, 40 * one),
        __dp4a(int(x), int(y), 7), __dp4a(x, y, 7U), __vadd4(x, y), __vsub2(x, y), __vaddss4(x, y),
        __vsubus4(x, y), __vcmpeq4(x, y), __vabsdiffs4(x, y), __vmaxs2(x, y), __vminu4(x, y)};
    const float real[] = {erfinvf(third), erfinvf(-1e-6f * one), erfcinvf(1e-10f * one),
                          normcdfinvf(0.975f * one), norm3df(one, 2, 2), rnorm4df(one, 1, 1, 1),
                          rhypotf(3 * one, 4)};
    memcpy(bits, whole, sizeof whole);
    memcpy(reals, real, sizeof real);
}

int main() {
    long long *bits;
    float *reals;
    cudaMallocManaged(&bits, 26 * sizeof *bits);
    cudaMallocManaged(&reals, 7 * sizeof *reals);
    work<<<1, 1>>>(bits, reals, 1);
    cudaDeviceSynchronize();
    for (int i = 0; i < 26; i++)
        printf("%llx%c", bits[i], i % 10 == 9 || i == 25 ? '\n' : ' ');
    for (int i = 0; i < 7; i++)
        printf("%.4g%c", reals[i], i == 6 ? '\n' : ' ');
}
