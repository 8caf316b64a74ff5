// The sizes at which the student's function has been right, and what they say of the time of
// others.
#pragma once

#include "sizes.h"
#include "trial.h"

namespace warpshop {

struct Tried {
    Case what;
    double seconds, spec_seconds;
};

struct History {
    Tried tried[MOST_SIZES];
    int count, too_slow, too_large, unwanted;
    double quickest;
    double slowest_tiny; // on a shared GPU, about the longest wait for a turn
    bool unfinished;
    const char *accuracy;

    const Tried *begin() const {
        return tried;
    }
    const Tried *end() const {
        return tried + count;
    }
    bool has(Size size) const;
    // The largest size tried that fits inside this one.
    const Tried &nearest(Size size) const;
    // Beyond what every call costs, which does not grow.
    double predict_seconds(Size size) const;
    double predict_spec_seconds(Size size) const;
    void add(Case what, const Result &result);
};

extern History history;

// For a GPU that many share: WARPSHOP_MOST_WORK limits the product of the large sizes.
bool is_unwanted(Case what);

} // namespace warpshop
