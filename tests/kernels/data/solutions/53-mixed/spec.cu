// Four inputs and three outputs of several types, at sizes of the spec's own. totals += weight * value,
// big = stamp + 1, and the start of `order` lists the entries whose key is above 0.
#include "spec.cuh"

struct Entry {
    short key;
    float weight;
    char unused;
};

void mixed(int n, const Entry *entries, const double *values, const long long *stamps, const int *none,
           double *totals, long long *big, int *order, int *work);

static void trial(Trial &t, int n) {
    int kept = 0;
    auto entries = t.input<Entry>("entries", n, [&](Entry *each) {
        for (int i = 0; i < n; i++) {
            each[i].key = t.draw<short>(whole(0, 3));
            each[i].weight = t.draw<float>(uniform(1, 2));
            kept += each[i].key > 0;
        }
    });
    auto values = t.input<double>("values", n, uniform(1, 2));
    auto stamps = t.input<long long>("stamps", n, whole(0x1p60, 0x1p61));
    auto none = t.input<int>("none", 0, whole(0, 0));
    auto totals = t.updated<double>("totals", n, uniform(1, 2));
    auto big = t.output<long long>("big", n);
    auto order = t.output<int>("order", n);
    auto work = t.scratch<int>("work", 1);
    t.call([&] { mixed(n, entries, values, stamps, none, totals, big, order, work); });

    auto total = [=] ANYWHERE(size_t i) { return totals[i] + entries[i].weight * values[i]; };
    t.expect_each(totals, total, relative(1e-14));
    auto next = [=] ANYWHERE(size_t i) { return stamps[i] + 1; };
    t.expect_each(big, next, exact());
    const Entry *plain = entries.on_host();
    auto list = [=](int *wanted) {
        for (int i = 0; i < n; i++)
            if (plain[i].key > 0)
                *wanted++ = i;
    };
    t.expect(order.first(kept), list, exact());
}

const Spec SPEC = {.trial = {trial, "n"}, .sizes = {{4096}, {32}, {96}, {1 << 16}}};
