#include "history.h"

#include <math.h>
#include <stdlib.h>

namespace warpshop {

History history;

bool History::has(Size size) const {
    return count && fits_inside(size, nearest(size).what.size) &&
           fits_inside(nearest(size).what.size, size);
}

const Tried &History::nearest(Size size) const {
    const Tried *best = tried;
    for (const Tried &other : *this)
        if (fits_inside(other.what.size, size) && other.what.size.work() > best->what.size.work())
            best = &other;
    return *best;
}

double History::predict_seconds(Size size) const {
    const Tried &known = nearest(size);
    const double fixed = backend::IS_MODEL ? quickest : 2 * slowest_tiny;
    return fmax(0, known.seconds - fixed) * size.work() / known.what.size.work();
}

double History::predict_spec_seconds(Size size) const {
    constexpr double MEASURABLE = 1e-3;
    const Tried &known = nearest(size);
    return known.spec_seconds < MEASURABLE && size.work() < 1000 * known.what.size.work()
               ? 0
               : known.spec_seconds * size.work() / known.what.size.work();
}

void History::add(Case what, const Result &result) {
    enum { TINY_WORK = 64 };
    quickest = count ? fmin(quickest, result.seconds) : result.seconds;
    slowest_tiny = fmax(slowest_tiny, what.size.work() <= TINY_WORK ? result.seconds : 0);
    unfinished |= result.unfinished;
    accuracy = result.accuracy;
    tried[count++] = {what, result.seconds, result.spec_seconds};
}

bool is_unwanted(Case what) {
    const char *most = getenv("WARPSHOP_MOST_WORK");
    return most && *most && what.tier > EDGE && what.size.work() > atof(most);
}

} // namespace warpshop
