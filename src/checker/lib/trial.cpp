#include "trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "channel.h"
#include "memory.h"
#include "picture.h"
#include "sizes.h"

// Weak, because src/compile/kernel-cc adds it only to a file that has the line.
extern "C" __attribute__((weak)) const char warpshop_allows_tf32;

namespace warpshop {

Running running;

namespace {

enum { GUARD_ELEMENTS = 16384, MOST_BASELINES = 8 };
constexpr double MOST_WORK_FOR_A_HINT = 3e7;

struct Baseline {
    const char *name;
    Work *work;
    bool is_stand_in;
};

// What the spec has said so far in this trial.
struct State {
    Work *call;
    Baseline baselines[MOST_BASELINES];
    int baseline_count, lines[Running::MOST_ARRAYS];
    bool expected[Running::MOST_ARRAYS], has_run, has_addends, has_rounding, has_tolerance,
        has_reals, is_tracing;
    Tolerance tolerance; // of the output at fault
    uint64_t draws;
} state;

bool has_guard_zones = true, student_has_run;
Result &result = running.result;
const Plan &plan = running.result.plan;

[[noreturn]] void refuse_spec(int line, const char *why) {
    tell(BAD_SPEC, line ? format("spec.cu:%d: %s", line, why) : format("spec.cu: %s", why));
    finish(2);
}

void steer(bool for_the_call) {
    // A kernel that is only too slow for the model must give up before its time limit fails it.
    const double deadline = is_supervised() ? seconds_now() + 0.75 * plan.time_limit : 0;
    backend::steer({plan.mode == SAMPLE, plan.last_block_first, plan.ignore_races,
                    for_the_call && plan.mode == PROFILE_CALL, deadline,
                    for_the_call ? plan.trace : nullptr});
    if (for_the_call && plan.trace)
        describe_to_trace();
}

const Buffer &first_output() {
    for (const Buffer &buffer : running)
        if (buffer.role == OUTPUT || buffer.role == UPDATED)
            return buffer;
    refuse_spec(0, "the trial has no output");
}

// Runs `calls`, which call the student's function, and waits for every stream.
template <typename Calls> void watch(int seconds, Calls calls) {
    backend::wait();
    announce_call(size_text(plan.size), seconds);
    steer(true);
    student_has_run = running.in_call = true;
    const double start = seconds_now();
    calls();
    result.error = backend::end_call(first_output(), &result.unfinished);
    result.seconds = seconds_now() - start;
    result.fault = result.error.name ? CUDA_ERROR : NO_FAULT;
    running.in_call = false;
    tell(RETURNED);
}

struct Copy : Work {
    char *memory;
    size_t bytes;

    bool operator()() const override {
        return backend::start_copy(memory + bytes, memory, bytes);
    }
};

// The first that works here. Failing that, a copy that moves as many bytes as the call does.
Baseline find_baseline(bool must_match) {
    bool unfinished;
    for (int i = 0; i < state.baseline_count; i++) {
        const bool started = (*state.baselines[i].work)();
        if (!backend::end_call(first_output(), &unfinished).name && started)
            return state.baselines[i];
    }
    static Copy copy;
    copy.bytes = (size_t)(result.speed.amount / 2 + 255) / 256 * 256;
    if (must_match || !result.speed.is_bytes || !copy.bytes ||
        !(copy.memory = (char *)spare_device_memory(2 * copy.bytes)))
        return {};
    return {"device-to-device copy", &copy, state.baseline_count > 0};
}

int clamped(double value, int most) {
    return (int)fmax(1, fmin(most, value));
}

void time_calls() {
    enum { MOST_ROUNDS = 5, MOST_CALLS_IN_A_ROUND = 200, TIMING_SECONDS = 60 };
    constexpr double ROUND_SECONDS = 0.015, ALL_ROUNDS_SECONDS = 0.2;
    const Baseline baseline = find_baseline(false);
    const Work *const sides[] = {state.call, baseline.work};
    int calls[] = {clamped(ROUND_SECONDS / plan.estimate, MOST_CALLS_IN_A_ROUND), 1};
    Timing times[2] = {};
    if (baseline.work) {
        backend::time_in_turns(1, sides + 1, calls + 1, 1, times + 1);
        calls[1] = clamped(ROUND_SECONDS / times[1].typical, MOST_CALLS_IN_A_ROUND);
    }
    watch(TIMING_SECONDS, [&] {
        backend::time_in_turns(baseline.work ? 2 : 1, sides, calls,
                               clamped(ALL_ROUNDS_SECONDS / plan.estimate, MOST_ROUNDS), times);
    });
    result.speed.own = times[0];
    result.speed.baseline = times[1];
    result.speed.baseline_name = baseline.name;
    result.speed.has_stand_in = baseline.is_stand_in;
}

void fill_all() {
    for (const Buffer &buffer : running)
        buffer.type->fill(buffer);
}

// All of an input must be as it was; of the others, only the guard zones.
void find_changes() {
    for (int i = 0; i < running.count && !result.fault; i++) {
        const Buffer &buffer = result.array = running.buffers[i];
        result.tally = buffer.type->find_changes(buffer);
        if (!result.tally.wrong)
            continue;
        result.tally.first -= buffer.guard;
        result.fault = result.tally.first < buffer.count() ? CHANGED_INPUT : STRAY_WRITE;
    }
}

// Fractions are below 1 in size. Rounding errors of random sign then grow no faster than the
// number of terms, in any order of adding; TF32's rounded inputs add errors that grow as its root.
Tolerance with_rounding(Tolerance tolerance, size_t terms) {
    if (tolerance.units > 0 && !(state.has_addends && plan.numbers == WHOLE))
        tolerance.absolute += ldexp(tolerance.units * (double)terms, -24) +
                              (allows_tf32() ? ldexp(sqrt((double)terms), -9) : 0);
    return tolerance;
}

// Tries the counts at which loops and grids tend to stop: one short, a whole tile, a power of two.
const char *missing_terms(const Reference &reference, size_t terms) {
    if ((double)terms * (double)result.array.count() > 2e9 && result.array.count() > 1)
        return nullptr; // each try would take as long as the reference
    for (size_t step = 1; step < terms; step *= 2) {
        const size_t whole_steps = (terms - 1) / step * step, left = terms - whole_steps;
        if (left <= whole_steps && !reference.compare(whole_steps, state.tolerance).wrong)
            return format("the last %zu of the %zu terms %s left out of the sum: is the number of "
                          "blocks or tiles rounded up, and does every loop reach the end?",
                          left, terms, left == 1 ? "is" : "are");
        if (!reference.compare(step, state.tolerance).wrong)
            return format("only the first %zu of the %zu terms %s in the sum: does every thread "
                          "and every block add its part, however many there are?",
                          step, terms, step == 1 ? "is" : "are");
    }
    return nullptr;
}

void check_complete() {
    for (int i = 0; i < running.count; i++) {
        const Buffer &buffer = running.buffers[i];
        if ((buffer.role == OUTPUT || buffer.role == UPDATED) && !state.expected[i])
            refuse_spec(state.lines[i], format("nothing says what to expect of %s", buffer.name));
    }
    if (!state.has_run)
        refuse_spec(0, "the trial expects nothing");
}

} // namespace

Values trial::seeded(Values values) {
    values.seed = plan.seed * 1000003 + state.draws++;
    state.has_addends |= values.kind == Values::ADDENDS;
    if (values.kind == Values::ADDENDS && plan.numbers == WHOLE)
        values.kind = Values::WHOLE_ADDENDS;
    if (values.kind == Values::GARBAGE && plan.numbers == FRACTIONS)
        values.kind = Values::NOT_NUMBERS;
    if (!(values.low <= values.high))
        refuse_spec(0, format("at %s there is no number from %g to %g", size_text(plan.size),
                              values.low, values.high));
    return values;
}

Buffer trial::add(Buffer buffer, int line) {
    if (state.has_run || running.count == Running::MOST_ARRAYS)
        refuse_spec(line, state.has_run ? "every array must be made before the first expect"
                                        : "the trial has too many arrays");
    const size_t each = buffer.type->bytes;
    const double bytes = (double)buffer.rows * (double)buffer.cols * (double)each;
    buffer.guard = has_guard_zones && !backend::IS_MODEL ? GUARD_ELEMENTS : 0;
    buffer.data =
        (char *)device_memory(bytes + 2.0 * (double)(buffer.guard * each)) + buffer.guard * each;
    Values &values = buffer.values = seeded(buffer.values);
    values.d_own = values.h_own;
    if (values.h_own && !backend::IS_MODEL) {
        void *d_own = device_memory(bytes);
        backend::copy(d_own, values.h_own, (size_t)bytes);
        values.d_own = d_own;
    }
    buffer.filled = plan.mode != SAMPLE;
    if (buffer.filled && backend::IS_MODEL)
        backend::zero(buffer.data, (size_t)bytes); // the model does not see the fill
    if (buffer.filled)
        buffer.type->fill(buffer);
    state.lines[running.count] = line;
    return running.buffers[running.count++] = buffer;
}

void trial::charge_host(void (*work)(const void *), const void *closure) {
    const double start = seconds_now();
    work(closure);
    result.spec_seconds += seconds_now() - start;
}

bool trial::has_whole_numbers() {
    return plan.numbers == WHOLE;
}

bool trial::is_row(const char *name) {
    return plan.row && strcmp(plan.row, name) == 0;
}

void trial::set_call(Work *call, int line) {
    if (state.call)
        refuse_spec(line, "a trial has one call");
    state.call = call;
}

void trial::add_baseline(const char *name, Work *baseline, int line) {
    if (state.has_run || state.baseline_count == MOST_BASELINES)
        refuse_spec(line, state.has_run ? "a baseline must come before the first expect"
                                        : "the trial has too many baselines");
    state.baselines[state.baseline_count++] = {name, baseline};
}

void trial::set_amount(double amount, bool is_bytes) {
    if (state.has_run)
        refuse_spec(0, "moves and computes must come before the first expect");
    result.speed.amount = amount;
    result.speed.is_bytes = is_bytes;
}

void trial::run(int line) {
    if (state.has_run)
        return;
    if (!state.call)
        refuse_spec(line, "the call must come before the first expect");
    state.has_run = true;
    const Work *call = plan.mode == BASELINE_ALONE ? find_baseline(true).work : state.call;
    if (!call)
        throw NoRoom();
    if (plan.mode == TIME)
        time_calls();
    if (result.fault)
        return;
    if (plan.mode == TIME || plan.mode == BASELINE_ALONE)
        fill_all();
    watch(plan.time_limit, [&] {
        if (plan.mode != BLIND_EVERYTHING) {
            (*call)();
        } else if (blind_inputs()) {
            (*call)();
            restore_inputs();
        }
    });
    if (plan.mode == SAMPLE)
        throw NoRoom(); // for a reference
    find_changes();
}

void trial::expect(const Buffer &output, const Reference &reference, size_t terms,
                   Tolerance tolerance) {
    for (int i = 0; i < running.count; i++)
        state.expected[i] |= running.buffers[i].data == output.data;
    state.has_reals |= !output.type->is_integer;
    state.has_rounding |= tolerance.units > 0;
    state.has_tolerance |= tolerance.absolute > 0 || tolerance.relative > 0;
    if (result.fault && !plan.trace)
        return;
    state.is_tracing = plan.trace;
    const Tally tally = reference.compare(terms, with_rounding(tolerance, terms));
    state.is_tracing = false;
    if (result.fault || !tally.wrong)
        return;
    state.tolerance = with_rounding(tolerance, terms);
    result.tally = tally;
    result.fault = WRONG_VALUES;
    result.array = output;
    result.terms = terms;
    result.by_rounding = state.has_addends && tolerance.absolute == 0 && tolerance.relative == 0;
    if (plan.mode < BLIND_OWN_WORK)
        result.missing_terms = missing_terms(reference, terms);
}

void trial::mistake(const char *hint, const Buffer &output, const Reference &reference) {
    if (result.fault == WRONG_VALUES && result.array.data == output.data && !result.mistake &&
        plan.mode < BLIND_OWN_WORK &&
        (double)output.count() * (double)result.terms <= MOST_WORK_FOR_A_HINT &&
        !reference.compare(result.terms, state.tolerance).wrong)
        result.mistake = hint;
}

void trial::bad_index(const Buffer &buffer, size_t index) {
    refuse_spec(0, format("at %s it reads %s[%td], but %s has %zu element%s", size_text(plan.size),
                          buffer.name, (ptrdiff_t)index, buffer.name, buffer.count(),
                          plural(buffer.count())));
}

void heard::wrong_element(const void *address) {
    if (state.is_tracing)
        backend::trace_note("wrong", address, "");
}

void heard::broken(Error error) {
    const char *reason = format("%s (%s)", error.text, error.name);
    if (student_has_run) {
        tell(WRONG, format("the checker can no longer use its arrays: %s", reason));
        tell(DETAIL, "hint: do not free the arrays that you are given, or reset the device");
    } else {
        tell(UNUSABLE, format("no usable GPU: %s", reason));
    }
    finish(1);
}

Result run_trial(const Plan &wanted) {
    result = {wanted};
    running.count = 0;
    state = {};
    steer(false);
    begin_taking(plan.mode == SAMPLE);
    try {
        start_trial(plan.size);
        check_complete();
    } catch (const NoRoom &) {
        result.no_room = !result.fault;
    }
    delete state.call;
    for (int i = 0; i < state.baseline_count; i++)
        delete state.baselines[i].work;
    give_all_back(result.fault != CUDA_ERROR);
    result.accuracy = state.has_tolerance                   ? "right within its tolerance"
                      : state.has_rounding && allows_tf32() ? "right to TF32 precision"
                      : state.has_reals                     ? "right to FP32 precision"
                                                            : "exactly right";
    return result;
}

bool blind_inputs() {
    bool has_inputs = false;
    backend::wait();
    for (const Buffer &buffer : running)
        if (buffer.role == INPUT) {
            backend::zero(buffer.data, buffer.count() * buffer.type->bytes);
            has_inputs = true;
        }
    backend::wait();
    return has_inputs;
}

void restore_inputs() {
    backend::wait();
    for (const Buffer &buffer : running)
        if (buffer.role == INPUT)
            buffer.type->fill(buffer);
    backend::wait();
}

uint64_t next_seed() {
    static const char *given = getenv(SEED_VARIABLE);
    static uint64_t seed = (given ? strtoull(given, nullptr, 10) : getpid()) << 20;
    return seed++;
}

void leave_out_guard_zones() {
    has_guard_zones = false;
}

bool allows_tf32() {
    return &warpshop_allows_tf32 != nullptr;
}

} // namespace warpshop
