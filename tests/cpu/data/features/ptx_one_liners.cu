// Inline PTX. Each line is one statement: what lanes 0, 1, 2, 13 and 31 get, and a hash of all 32.
#include <vector>

#include "../support.cuh"

typedef unsigned long long Word;

struct Case {
    const char *text;
    void (*kernel)(Word *results);
};
std::vector<Case> cases;

void print(Case one) {
    static Word results[32], *device = unwritten<Word>(32);
    one.kernel<<<1, 32>>>(device);
    cudaMemcpy(results, device, sizeof results, cudaMemcpyDeviceToHost);
    unsigned hash = 0;
    for (const Word result : results)
        hash = (hash ^ unsigned(result ^ result >> 32) ^ hash >> 15) * 16777619;
    printf("%s ->", one.text);
    for (const int lane : {0, 1, 2, 13, 31})
        printf(" %llx", results[lane]);
    printf(" (%08x)\n", hash);
}

// x and y are scattered bits, and f is a float from -2 to 2.
#define DEFINE(number, T, letter, text, ...) \
    __global__ void kernel##number(Word *results) { \
        const unsigned lane = threadIdx.x; \
        [[maybe_unused]] const unsigned x = (lane + 1) * 2654435761U, y = ~lane * 2246822519U; \
        [[maybe_unused]] const float f = float(int(x) >> 8) * 0x1p-22f; \
        T out; \
        asm volatile(text : "=" letter(out) : __VA_ARGS__); \
        results[lane] = 0; \
        if (sizeof out == 2) \
            results[lane] = (unsigned short)out; \
        else \
            memcpy(&results[lane], &out, sizeof out); \
    } \
    const Case case##number = cases.emplace_back(Case{text, kernel##number});
#define NUMBERED(...) DEFINE(__VA_ARGS__)
#define CASE(...) NUMBERED(__COUNTER__, __VA_ARGS__)
#define R(...) CASE(unsigned, "r", __VA_ARGS__)
#define L(...) CASE(Word, "l", __VA_ARGS__)
#define H(...) CASE(unsigned short, "h", __VA_ARGS__)
#define F(...) CASE(float, "f", __VA_ARGS__)

__global__ void memory(const float *in, float *out) {
    __shared__ __align__(16) float tile[128];
    const unsigned own = __cvta_generic_to_shared(&tile[4 * threadIdx.x]);
    float4 v;
    asm volatile("prefetch.global.L2 [%0];" ::"l"(in));
    asm("ld.global.nc.L1::no_allocate.L2::128B.v4.f32 {%0, %1, %2, %3}, [%4];"
        : "=f"(v.x), "=f"(v.y), "=f"(v.z), "=f"(v.w)
        : "l"(in + 4 * threadIdx.x));
    asm volatile("st.shared.v4.f32 [%0], {%4, %3, %2, %1};" ::"r"(own), "f"(v.x), "f"(v.y),
                 "f"(v.z), "f"(v.w)
                 : "memory");
    asm volatile("membar.cta; membar.gl; bar.sync 0;" ::: "memory");
    float before = -1;
    if (threadIdx.x < 64)
        asm volatile("{\n"
                     "  .reg .pred inside; .reg .u64 wide; .reg .u32 address;\n"
                     "  cvta.to.shared.u64 wide, %1; // as compilers before CUDA 11 needed\n"
                     "  cvt.u32.u64 address, wide;\n"
                     "  setp.ne.u32 inside, %2, 0;\n"
                     "  @inside ld.shared.f32 %0, [address + %3];\n"
                     "}"
                     : "+f"(before)
                     : "l"(&tile[4 * threadIdx.x]), "r"(threadIdx.x), "n"(-16)
                     : "memory");
    else
        asm volatile("pmevent 1;"); // the model lacks it, but no thread comes here
    int byte;
    asm("ld.global.cg.s8 %0, [%1+2];" : "=r"(byte) : "l"(in + threadIdx.x));
    asm volatile("st.global.cs.v2.f32 [%0], {%1, %2};" ::"l"(out + 2 * threadIdx.x), "f"(before),
                 "f"(float(byte))
                 : "memory");
}

// clang-format off
R("mov.u32 %0, %%laneid;")
R("mad.lo.u32 %0, %1, %1, 1;", "r"(lane))
R("{ .reg .u32 r<3>; mov.u32 r0, %%tid.x; mov.u32 r1, %%ntid.x; mov.u32 r2, %%nctaid.y; mad.lo.u32 %0, r0, r1, r2; }")
R("mov.u32 %0, %%lanemask_lt;")
R("mov.u32 %0, %%lanemask_le;")
R("mov.u32 %0, %%lanemask_gt;")
R("mov.u32 %0, %%lanemask_ge;")
R("mov.u32 %0, %%lanemask_eq;")
L("mov.b64 %0, {%1, %2};", "r"(x), "r"(y))
H("mov.b32 {_, %0}, %1;", "r"(x))
R("bfe.u32 %0, %1, %2, 9;", "r"(x), "r"(lane))
R("bfe.s32 %0, %1, %2, %3;", "r"(x), "r"(lane + 3), "r"(lane % 13))
R("bfi.b32 %0, %1, %2, %3, 7;", "r"(x), "r"(y), "r"(lane))
R("prmt.b32 %0, %1, %2, %3;", "r"(x), "r"(y), "r"(x >> 9))
R("lop3.b32 %0, %1, %2, 0x0f0f0f0f, %3;", "r"(x), "r"(y), "n"(0xca))
R("mul.hi.s32 %0, %1, %2;", "r"(x), "r"(y))
L("mul.hi.u64 %0, %1, %1;", "l"(Word(x) << 32 | y))
L("mul.wide.s32 %0, %1, %2;", "r"(x), "r"(y))
L("mad.wide.u32 %0, %1, %2, -5;", "r"(x), "r"(y))
R("shr.s32 %0, %1, %2;", "r"(x), "r"(lane * 2))
R("shl.b32 %0, %1, %2;", "r"(x), "r"(lane * 2))
R("min.s32 %0, %1, %2;", "r"(x), "r"(y))
R("popc.b32 %0, %1;", "r"(x))
R("clz.b32 %0, %1;", "r"(lane))
R("bfind.u32 %0, %1;", "r"(lane))
R("brev.b32 %0, %1;", "r"(x))
R("{ .reg .pred p; setp.le.f32 p, %1, 0.5; selp.b32 %0, 7, -1, p; }", "f"(f))
F("fma.rn.f32 %0, %1, %1, 0fBF800000;", "f"(f))
F("mul.ftz.f32 %0, %1, 0f00800000;", "f"(f))
CASE(double, "d", "fma.rn.f64 %0, %1, %1, 0.1;", "d"(double(f)))
R("fma.rn.f16x2 %0, %1, %2, %1;", "r"(x & 0xbfffbfff), "r"(y & 0xbfffbfff))
// A GPU's approximations are exact only at inputs like these.
F("ex2.approx.ftz.f32 %0, %1;", "f"(float(lane) - 9))
F("lg2.approx.f32 %0, %1;", "f"(float(1U << lane)))
F("rcp.approx.f32 %0, %1;", "f"(float(1U << lane)))
F("rsqrt.approx.f32 %0, %1;", "f"(float(1ULL << 2 * lane)))
R("cvt.rna.tf32.f32 %0, %1;", "f"(f))
H("cvt.rn.f16.f32 %0, %1;", "f"(f))
H("cvt.rz.bf16.f32 %0, %1;", "f"(f))
R("cvt.rn.f16x2.f32 %0, %1, %2;", "f"(f), "f"(float(lane)))
R("cvt.rn.bf16x2.f32 %0, %1, %2;", "f"(f), "f"(float(lane)))
F("cvt.f32.f16 %0, %1;", "h"((unsigned short)(x & 0xbfff)))
F("cvt.rm.f32.s32 %0, %1;", "r"(x))
R("cvt.rni.s32.f32 %0, %1;", "f"(float(lane) / 2 - 4))
R("shfl.sync.bfly.b32 %0, %1, 5, 31, -1;", "r"(lane))
R("shfl.sync.idx.b32 %0, %1, %2, 0x181f, 0xffffffff;", "r"(lane), "r"(x >> 27))
R("shfl.sync.down.b32 %0, %1, 3, 0x101f, 0xffffffff;", "r"(lane))
R("{ .reg .pred p; shfl.sync.up.b32 %0|p, %1, 2, 0, -1; @!p mov.b32 %0, 99; }", "r"(lane))
R("{ .reg .pred p; setp.lt.s32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }", "r"(x))
// clang-format on

int main() {
    for (const Case one : cases)
        print(one);
    float *out = unwritten<float>(64);
    memory<<<1, 32>>>(counting<float>(128), out);
    show("loads and stores", out, 64);
}
