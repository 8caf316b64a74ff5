// Bytes in, integers out, and an output that is only added to.
#include "spec.cuh"

void histogram(size_t n, const unsigned char *x, unsigned *bins);

static void trial(Trial &t, int n) {
    auto x = t.input<unsigned char>("x", n, whole(0, 255));
    auto bins = t.output<unsigned>("bins", 256);
    t.call([=] { histogram(n, x, bins); });
    t.moves(n);

    auto count = [=](unsigned *wanted) {
        for (int i = 0; i < n; i++)
            wanted[x[i]]++;
    };
    t.expect(bins, count, exact());
    t.mistake(bins, "the last byte is left out", [=](unsigned *wanted) {
        count(wanted);
        wanted[x[n - 1]]--;
    });
}

const Spec SPEC = {.trial = {trial, "n"}};
