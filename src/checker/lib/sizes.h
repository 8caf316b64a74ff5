// The sizes that a spec is tried at: the usual ones for its number of size arguments, or its own.
#pragma once

#include "../core.h"

namespace warpshop {

enum Tier {
    CORE,    // always tried, and again under compute-sanitizer
    TELLING, // a CORE size at which a mistake leaves a clear pattern
    EDGE,    // either side of a warp, block or tile; thinned out if the calls are very slow
    LARGE,   // tried if the smaller sizes suggest that it will finish soon
    TIMED,   // a LARGE size at which speed can be measured
    LONG,    // a LARGE size past a grid's limits, which the model only samples
    EXTREME, // past what a textbook kernel can do, so that a fault here is only a warning
};

struct Case {
    Tier tier;
    Size size;
};

enum { MOST_SIZES = 100 };

struct Sizes {
    Case cases[MOST_SIZES]; // much as they are to be tried
    int count;
    double most_model_work; // the model only samples larger ones
    Size telling;
    Size profiled; // where the model counts sectors and bank conflicts
    Size shown;    // where it is drawn, unless only another size shows a mistake

    const Case *begin() const {
        return cases;
    }
    const Case *end() const {
        return cases + count;
    }
};

const Sizes &sizes();

// As "rows = 3, cols = 5".
const char *size_text(Size size);

// From a number for each of the trial's sizes, as they were typed.
bool read_size(int count, char **words, Size *size);

bool fits_inside(Size inner, Size outer);

} // namespace warpshop
