#include "sizes.h"

#include <algorithm>
#include <limits.h>
#include <stdlib.h>

#include "channel.h"

namespace warpshop {

// clang-format off
// The large ones lie just past the reach of the usual fixed and capped grids: each power of two,
// and 65535 blocks of 256 or 1024 threads. 2^29 floats are 2^31 bytes.
static constexpr Case LENGTHS[] = {
    {CORE, {1}}, {EDGE, {2}}, {EDGE, {3}}, {EDGE, {4}}, {EDGE, {5}}, {CORE, {7}}, {EDGE, {8}},
    {EDGE, {31}}, {EDGE, {32}}, {EDGE, {33}}, {EDGE, {63}}, {EDGE, {64}}, {EDGE, {65}},
    {EDGE, {100}}, {EDGE, {127}}, {EDGE, {128}}, {EDGE, {129}}, {EDGE, {255}}, {EDGE, {256}},
    {CORE, {257}}, {EDGE, {511}}, {EDGE, {512}}, {EDGE, {513}}, {EDGE, {769}}, {EDGE, {1000}},
    {EDGE, {1023}}, {CORE, {1024}}, {EDGE, {1025}}, {EDGE, {2047}}, {EDGE, {2048}}, {EDGE, {2049}},
    {TELLING, {2051}}, {EDGE, {4096}}, {CORE, {6150}},
    {LARGE, {16384}}, {LARGE, {20011}}, {LARGE, {70001}}, {LARGE, {270001}}, {LARGE, {1060003}},
    {LARGE, {2110007}}, {LARGE, {4210001}}, {TIMED, {1 << 23}}, {LARGE, {8410001}},
    {LARGE, {17000023}}, {TIMED, {1 << 26}}, {LARGE, {70000027}}, {TIMED, {1 << 28}},
    {LARGE, {(1 << 29) + 3}}, {EXTREME, {INT_MAX}},
};

// Multiples of 4 that fill no tile are for kernels with a float4 path. Multiples of 64, 128 and 256,
// several each way and never square, are for those with a path that has no guards.
static constexpr Case MATRICES[] = {
    {CORE, {1, 1}}, {EDGE, {1, 2}}, {EDGE, {2, 1}}, {EDGE, {2, 2}}, {CORE, {2, 3}}, {EDGE, {3, 2}},
    {EDGE, {4, 4}}, {EDGE, {4, 7}}, {EDGE, {7, 4}}, {EDGE, {1, 33}}, {EDGE, {33, 1}},
    {EDGE, {12, 8}}, {EDGE, {15, 17}}, {EDGE, {16, 16}}, {EDGE, {1, 257}}, {EDGE, {257, 1}},
    {CORE, {33, 31}}, {EDGE, {31, 33}}, {EDGE, {32, 32}}, {EDGE, {33, 33}}, {EDGE, {48, 32}},
    {EDGE, {32, 64}}, {EDGE, {64, 32}}, {TELLING, {37, 70}}, {EDGE, {1031, 3}}, {EDGE, {3, 1031}},
    {EDGE, {63, 65}}, {EDGE, {65, 63}}, {CORE, {64, 64}}, {EDGE, {96, 64}}, {CORE, {131, 67}},
    {CORE, {68, 132}}, {EDGE, {127, 129}}, {EDGE, {128, 192}},
    {LONG, {8209, 2}}, {LONG, {2, 8209}}, {LARGE, {263, 259}}, {LARGE, {384, 256}},
    {LONG, {70001, 2}}, {LONG, {2, 70001}}, {LONG, {110017, 2}}, {LONG, {2, 110017}},
    {LARGE, {523, 541}}, {LARGE, {512, 768}},
    {TIMED, {1024, 1024}}, {LARGE, {1031, 1033}}, {LARGE, {3072, 1024}}, {LARGE, {2053, 2063}},
    {LARGE, {2048, 6144}}, {TIMED, {4096, 4096}}, {LARGE, {8191, 8209}}, {TIMED, {16384, 16384}},
    {EXTREME, {4200013, 2}}, {EXTREME, {2, 4200013}}, {EXTREME, {46349, 46351}},
};

// Each of the three is in turn the only multiple of 4, and the only one that is not.
static constexpr Case PRODUCTS[] = {
    {CORE, {1, 1, 1}}, {EDGE, {1, 1, 2}}, {EDGE, {1, 2, 1}}, {EDGE, {2, 1, 1}}, {EDGE, {2, 2, 2}},
    {CORE, {2, 3, 5}}, {EDGE, {5, 3, 2}}, {EDGE, {4, 4, 4}}, {EDGE, {3, 4, 8}}, {EDGE, {8, 5, 4}},
    {EDGE, {4, 8, 7}}, {EDGE, {5, 7, 12}}, {EDGE, {1, 1, 129}}, {EDGE, {1, 257, 1}},
    {EDGE, {257, 1, 1}}, {EDGE, {15, 17, 16}}, {EDGE, {16, 16, 16}}, {CORE, {33, 31, 17}},
    {EDGE, {32, 32, 32}}, {EDGE, {65, 63, 8}}, {EDGE, {31, 33, 65}}, {TELLING, {37, 70, 45}},
    {EDGE, {48, 32, 80}}, {EDGE, {64, 64, 31}}, {CORE, {131, 67, 19}}, {CORE, {68, 132, 36}},
    {EDGE, {127, 129, 9}}, {EDGE, {128, 128, 9}}, {CORE, {128, 128, 32}},
    {LARGE, {2, 3, 263}}, {LARGE, {2, 3, 1031}}, {LARGE, {263, 2, 3}}, {LARGE, {1031, 2, 3}},
    {LARGE, {2, 263, 3}}, {LARGE, {2, 1031, 3}},
    {LONG, {8209, 2, 3}}, {LONG, {2, 8209, 3}}, {LONG, {2, 3, 8209}},
    {LONG, {70001, 2, 3}}, {LONG, {2, 70001, 3}}, {LONG, {2, 3, 70001}},
    {LONG, {110017, 2, 3}}, {LONG, {2, 110017, 3}},
    {LARGE, {263, 259, 11}}, {LARGE, {64, 96, 160}}, {LARGE, {192, 128, 64}},
    {LARGE, {256, 384, 32}}, {LARGE, {160, 192, 128}}, {LARGE, {768, 512, 16}},
    {TIMED, {256, 256, 256}}, {LARGE, {1031, 1033, 3}}, {LARGE, {4099, 4093, 3}},
    {LARGE, {389, 397, 383}}, {LARGE, {384, 256, 640}}, {TIMED, {512, 512, 512}},
    {LARGE, {772, 780, 764}}, {LARGE, {512, 1280, 768}}, {TIMED, {1024, 1024, 1024}},
    {LARGE, {1543, 1531, 1549}}, {LARGE, {3072, 2048, 1024}}, {TIMED, {2048, 2048, 2048}},
    {LARGE, {3001, 2999, 3011}}, {TIMED, {4096, 4096, 4096}},
    {EXTREME, {8400013, 2, 3}}, {EXTREME, {2, 8400013, 3}}, {EXTREME, {46349, 46351, 3}},
};
// clang-format on

template <size_t COUNT>
static Sizes usual(const Case (&cases)[COUNT], double most_model_work, Size profiled, Size shown) {
    Sizes all = {{}, COUNT, most_model_work, {}, profiled, shown};
    std::copy_n(cases, COUNT, all.cases);
    return all;
}

// A spec's own sizes get their tiers from their work.
static void take_own(Sizes &all) {
    enum { MOST_CORE_SIZES = 8 };
    if (SPEC.sizes.size() >= MOST_SIZES) {
        tell(BAD_SPEC, format("spec.cu: it may have %d sizes at most", MOST_SIZES - 1));
        finish(2);
    }
    all.count = 0;
    for (Size size : SPEC.sizes)
        all.cases[all.count++] = {TIMED, size};
    std::sort(all.cases, all.cases + all.count,
              [](const Case &a, const Case &b) { return a.size.work() < b.size.work(); });
    int small = 1;
    while (small < all.count && all.cases[small].size.work() <= 2 * all.profiled.work())
        small++;
    for (int i = 0; i < small; i++)
        all.cases[i].tier = i % (small / MOST_CORE_SIZES + 1) ? EDGE : CORE;
    all.cases[small - 1].tier = TELLING;
    int shown = small - 1;
    while (shown > 0 && all.cases[shown].size.work() > all.shown.work())
        shown--;
    all.shown = all.cases[shown].size;
    all.profiled = all.cases[small - 1].size;
    all.most_model_work = std::max(all.most_model_work, all.profiled.work());
}

static Sizes choose_sizes() {
    const int arguments = SPEC.trial.sizes();
    Sizes all = arguments == 1   ? usual(LENGTHS, 1060003, {16384}, {600})
                : arguments == 2 ? usual(MATRICES, 512 * 768, {128, 128}, {40, 48})
                                 : usual(PRODUCTS, 256 * 384 * 32, {128, 128, 32}, {40, 48, 24});
    if (SPEC.sizes.size())
        take_own(all);
    if (SPEC.timed.x)
        all.cases[all.count++] = {TIMED, SPEC.timed};
    if (SPEC.shown.x)
        all.shown = SPEC.shown;
    for (const Case &each : all)
        all.telling = each.tier == TELLING ? each.size : all.telling;
    return all;
}

const Sizes &sizes() {
    static const Sizes all = choose_sizes();
    return all;
}

const char *size_text(Size size) {
    const int numbers[] = {size.x, size.y, size.z};
    const char *text = "";
    for (int i = 0; i < SPEC.trial.sizes(); i++)
        text = format("%s%s%s = %d", text, i ? ", " : "", SPEC.trial.names[i], numbers[i]);
    return text;
}

bool read_size(int count, char **words, Size *size) {
    int numbers[3] = {1, 1, 1};
    bool valid = count == SPEC.trial.sizes();
    for (int i = 0; valid && i < count; i++) {
        char *end;
        const long number = strtol(words[i], &end, 10);
        valid = !*end && number >= 1 && number <= INT_MAX;
        numbers[i] = (int)number;
    }
    *size = {numbers[0], numbers[1], numbers[2]};
    return valid && size->work() <= 1e15;
}

bool fits_inside(Size inner, Size outer) {
    return inner.x <= outer.x && inner.y <= outer.y && inner.z <= outer.z;
}

} // namespace warpshop
