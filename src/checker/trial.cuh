// One call of the student's function on fresh inputs, and all that can be found wrong with it.
#pragma once

#include "values.cuh"

enum { CALL_SECONDS = 10, GUARD_FLOATS = 16384 };

// The arrays for one size.
struct Trial {
    Call call;    // with the pointers that the student gets
    Call visible; // with those that survey() can use: on the model, copies in host memory
    size_t guard; // the floats before and after each array that must not change
    int time_limit;
    bool launch_alone, last_block_first; // on the model
};

enum Fault { NO_FAULT, CUDA_ERROR, STRAY_WRITE, CHANGED_INPUT, WRONG_VALUES };

struct Result {
    Fault fault;
    cudaError_t error;
    int array;
    Tally tally;
    double seconds;
    bool unfinished; // the default stream did not wait for all of the work
};

// The model and compute-sanitizer see a stray access themselves, if no guard zone hides it.
static bool accesses_are_watched = ON_CPU_MODEL;

static const char *size_text(Size size) {
    return format(exercise().size_format, size.x, size.y, size.z);
}

static size_t bytes_needed(Size size) {
    size_t floats = 0;
    for (Shape shape : layout_of(size).shapes)
        floats += shape.count();
    return floats * sizeof(float);
}

static void close_trial(Trial &trial) {
    for (int array = 0; array < ARRAYS; array++) {
        if (trial.call.arrays[array])
            require(cudaFree(trial.call.arrays[array] - trial.guard));
        if (ON_CPU_MODEL)
            free(trial.visible.arrays[array]);
    }
}

// False if the arrays would leave the student less memory than they take themselves.
static bool open_trial(Trial &trial, Size size) {
    size_t free_bytes, total_bytes;
    require(cudaMemGetInfo(&free_bytes, &total_bytes));
    if (bytes_needed(size) > free_bytes / 2)
        return false;
    trial = Trial{};
    trial.call.size = size;
    trial.call.layout = layout_of(size);
    trial.call.largest_whole = largest_whole(trial.call.layout.terms);
    trial.call.updates_output = exercise().updates_output;
    trial.guard = accesses_are_watched ? 0 : GUARD_FLOATS;
    trial.time_limit = CALL_SECONDS;
    for (int array = 0; array < ARRAYS; array++) {
        const size_t count = trial.call.layout.shapes[array].count();
        float *d_start;
        if (count == 0)
            continue;
        if (cudaMalloc(&d_start, (count + 2 * trial.guard) * sizeof(float)) != cudaSuccess) {
            cudaGetLastError(); // another program took the memory meanwhile
            close_trial(trial);
            return false;
        }
        trial.call.arrays[array] = d_start + trial.guard;
        trial.visible.arrays[array] = ON_CPU_MODEL ? host_floats(count) : d_start + trial.guard;
    }
    return true;
}

static void copy_for_model(const Call &to, const Call &from, cudaMemcpyKind direction) {
    for (int array = 0; ON_CPU_MODEL && array < ARRAYS; array++)
        if (const size_t count = to.layout.shapes[array].count())
            require(
                cudaMemcpy(to.arrays[array], from.arrays[array], count * sizeof(float), direction));
}

static void fill_arrays(Trial &trial, Numbers numbers, uint64_t seed) {
    Call call = trial.call;
    call.numbers = numbers;
    call.seed = seed;
    // Never 0 or 1, which would hide a missing multiplication.
    const float whole = random_whole(random_bits(seed, NOWHERE / 2), 8);
    call.scalar = numbers == WHOLE ? whole + copysignf(1, whole)
                                   : copysignf(0.6f, whole) + random_float(seed, NOWHERE / 3) / 4;
    trial.call = call;
    memcpy(call.arrays, trial.visible.arrays, sizeof call.arrays);
    trial.visible = call;
    for (int array = 0; array < ARRAYS; array++)
        if (const size_t count = call.layout.shapes[array].count())
            start_survey(count + 2 * trial.guard, Fill{call, array, trial.guard});
    copy_for_model(trial.call, trial.visible, cudaMemcpyHostToDevice);
    require(cudaDeviceSynchronize());
}

// As a caller would read it, after the work in the default stream.
static float last_output(const Call &call) {
    float value = 0;
    if (!ON_CPU_MODEL)
        cudaMemcpy(&value, call.arrays[OUTPUT] + call.layout.shapes[OUTPUT].count() - 1,
                   sizeof value, cudaMemcpyDeviceToHost);
    return value;
}

#ifdef WARPSHOP_CPU_MODEL

using warpshop_cpu::report_forgiven_read;

// A kernel that is only too slow for the model must give up before its time limit fails it.
static void steer_model(const Trial &trial) {
    const double deadline = getenv(TOKEN_VARIABLE) ? seconds_now() + 0.75 * trial.time_limit : 0;
    warpshop_cpu::steer({trial.launch_alone, trial.last_block_first, true, deadline});
}

#else

static void report_forgiven_read() {}
static void steer_model(const Trial &) {}

#endif

// Calls the function `calls` times, and waits for every stream.
static Result run_calls(const Trial &trial, int calls) {
    Result result = {};
    announce_call(size_text(trial.call.size), trial.time_limit);
    steer_model(trial);
    student_has_run = true;
    const double start = seconds_now();
    for (int i = 0; i < calls; i++)
        call_student(trial.call);
    const cudaError_t launch_error = cudaGetLastError();
    const float early = last_output(trial.call);
    const cudaError_t run_error = cudaDeviceSynchronize();
    result.seconds = (seconds_now() - start) / calls;
    result.unfinished = !same_bits(early, last_output(trial.call));
    result.error = run_error ? run_error : launch_error;
    result.fault = result.error ? CUDA_ERROR : NO_FAULT;
    cudaGetLastError();
    tell(RETURNED);
    return result;
}

// All of an input must be as it was; of the output, only the guard zones.
static Tally find_changes(const Trial &trial, int array) {
    const size_t count = trial.call.layout.shapes[array].count(), guard = trial.guard;
    if (array != OUTPUT)
        return survey(count ? count + 2 * guard : 0, FindChanges{trial.visible, array, guard, 0});
    Tally tally = survey(guard, FindChanges{trial.visible, array, guard, 0});
    tally.add(survey(guard, FindChanges{trial.visible, array, guard, guard + count}));
    return tally;
}

static Result run_trial(Trial &trial, Numbers numbers, uint64_t seed) {
    fill_arrays(trial, numbers, seed);
    Result result = run_calls(trial, 1);
    if (result.fault)
        return result;
    copy_for_model(trial.visible, trial.call, cudaMemcpyDeviceToHost);
    for (result.array = 0; result.array < ARRAYS; result.array++) {
        result.tally = find_changes(trial, result.array);
        if (result.tally.wrong) {
            const size_t count = trial.call.layout.shapes[result.array].count();
            result.tally.first -= trial.guard;
            result.fault = result.tally.first < count ? CHANGED_INPUT : STRAY_WRITE;
            return result;
        }
    }
    result.array = OUTPUT;
    result.tally = compare_output(trial.visible, trial.call.layout.terms, 0);
    result.fault = result.tally.wrong ? WRONG_VALUES : NO_FAULT;
    return result;
}

static uint64_t next_seed() {
    static const char *given = getenv(SEED_VARIABLE);
    static const uint64_t seed = given ? strtoull(given, NULL, 10) : (uint64_t)getpid();
    static uint64_t used;
    return random_bits(seed, used++);
}
