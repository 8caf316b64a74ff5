// Exercise 22's solution, under a name that Python can call.
#include "solutions/22-attention/attention.cu" // NOLINT(bugprone-suspicious-include)

extern "C" void call_attention(int heads, int n, const __half *q, const __half *k, const __half *v,
                               __half *out) {
    attention(heads, n, q, k, v, out);
}
