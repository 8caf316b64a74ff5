// One run of the spec's trial: a call of the student's function on fresh inputs, and all that can
// be found wrong with it.
#pragma once

#include "../core.h"

namespace warpshop {

enum { CALL_SECONDS = 10 };

// Which kind of addends the trial gets.
enum Numbers { WHOLE, FRACTIONS };

enum Mode {
    CHECK,
    PROFILE_CALL,   // on the model
    SAMPLE,         // on the model: a few blocks of a size that is too large. It ends the process
    TIME,           // beside the baseline, and then once more to be checked
    BASELINE_ALONE, // in the student's place
    BLIND_OWN_WORK, // the student's own kernels find zeros in the inputs
    BLIND_EVERYTHING,
};

uint64_t next_seed();

struct Plan {
    Size size;
    Numbers numbers = WHOLE;
    Mode mode = CHECK;
    uint64_t seed = next_seed();
    int time_limit = CALL_SECONDS;
    bool last_block_first = false, ignore_races = false; // on the model
    const char *row = nullptr;                           // of `make bench`
    const char *why_tried = nullptr;                     // a further hint, if it fails
    const char *trace = nullptr;                         // the file for `warpshop show`
    double estimate = 0;                                 // of a call's seconds, to TIME it
};

enum Fault { NO_FAULT, CUDA_ERROR, STRAY_WRITE, CHANGED_INPUT, WRONG_VALUES };

struct Speed {
    Timing own, baseline;
    const char *baseline_name; // NULL if there is none
    double amount;             // 0 if the spec does not say
    bool is_bytes;
    bool has_stand_in; // a copy, since the baseline that the spec names is missing
};

struct Result {
    Plan plan;
    bool no_room; // it was not tried, for want of memory
    Fault fault;
    Error error;
    Buffer array; // the one at fault
    Tally tally;
    size_t terms;                         // in each of its elements
    bool by_rounding;                     // it was held to FP32 or TF32, or to whole numbers
    const char *mistake, *missing_terms;  // hints that needed the spec's references
    const char *refused, *shares_nothing; // and those that come from the launches
    const char *accuracy;                 // as "right to FP32 precision"
    double seconds, spec_seconds;         // the call's, and those of the spec's loops on the host
    int launches;
    bool unfinished; // the default stream did not wait for all of the work
    Speed speed;
};

Result run_trial(const Plan &plan);

// The model and compute-sanitizer see a stray access themselves, if no guard zone hides it.
void leave_out_guard_zones();

// Whether the student's file has the line `// precision: tf32`.
bool allows_tf32();

// The trial that is running.
struct Running {
    enum { MOST_ARRAYS = 256 };
    Result result;
    Buffer buffers[MOST_ARRAYS];
    int count;
    bool in_call;

    const Buffer *begin() const {
        return buffers;
    }
    const Buffer *end() const {
        return buffers + count;
    }
};

extern Running running;

// Sets its inputs to 0, and gives false if it has none. The second puts them back.
bool blind_inputs();
void restore_inputs();

} // namespace warpshop
