// What a spec is written with. See docs/specs.md.
#pragma once

#include <dlfcn.h>

#include "elements.cuh"

namespace warpshop {

// From `low` to `high`. An array of integers gets whole numbers, `high` included.
inline Values uniform(double low, double high) {
    return {Values::UNIFORM, low, high};
}

inline Values whole(double low, double high) {
    return {Values::WHOLE, low, high};
}

// For an output that adds up `terms` products of `factors` elements. Most trials get whole numbers,
// whose sums are exact in any order and so show one lost term among millions. The others get
// fractions below 1, which show lost precision.
inline Values addends(size_t terms, int factors = 1) {
    // The terms' sizes must not add up to 2^24, past which a float skips integers. Over 2^22 terms
    // that is left to the random signs. TF32 holds integers up to 2048.
    return {Values::ADDENDS, 0, fmax(4, fmin(1000, pow(0x1p24 / (double)terms, 1.0 / factors)))};
}

inline Tolerance exact() {
    return {};
}

inline Tolerance absolute(double error) {
    return {error};
}

inline Tolerance relative(double share) {
    return {0, share};
}

// For addends: none for whole numbers, and for fractions so many units of 2^-24 for each term.
inline Tolerance rounding(double units) {
    return {0, 0, units};
}

inline Tolerance operator+(Tolerance one, Tolerance other) {
    return {one.absolute + other.absolute, one.relative + other.relative, one.units + other.units};
}

// As a pointer it is the device memory that the student gets. With an index it is what that element
// held before the call, on the host and on the device alike.
template <typename T> struct Array {
    Buffer buffer;

    operator T *() const {
        return (T *)buffer.data;
    }

    template <typename Index> ANYWHERE Value<T> operator[](Index index) const {
#if defined(WARPSHOP_CPU_MODEL) || !defined(__CUDA_ARCH__)
        if ((size_t)index >= buffer.count())
            trial::bad_index(buffer, index);
#endif
#ifdef __CUDA_ARCH__
        if (buffer.role == INPUT && buffer.filled) // quicker, and it is known to be unchanged
            return value_of(((const T *)buffer.data)[index]);
#endif
        return value_of(value_before<T>(buffer, index));
    }

    // The same values as a plain array on the host.
    const T *on_host() const {
        T *values = (T *)trial::host_memory(buffer.count(), sizeof(T));
        buffer.type->generate(buffer, 0, buffer.count(), values);
        return values;
    }

    // For an output of which only the start is defined.
    Array first(size_t count) const {
        if (count > buffer.count())
            trial::bad_index(buffer, count - 1);
        Array start = *this;
        start.buffer.rows = 1;
        start.buffer.cols = count;
        return start;
    }
};

template <typename Function> struct WorkOf : Work {
    Function function;

    explicit WorkOf(Function given) : function(given) {}
    bool operator()() const override {
        if constexpr (std::is_void<decltype(function())>::value)
            return function(), true;
        else
            return (bool)function();
    }
};

// The line of the spec that a call stands on, for messages to its author.
struct Line {
    int number;
    Line(int called_from = __builtin_LINE()) : number(called_from) {} // NOLINT(*-explicit-*)
};

class Trial {
    template <typename T, typename Source>
    Array<T> add(const char *name, Role role, size_t rows, size_t cols, Source source, Line line) {
        Values values = {Values::OWN};
        if constexpr (std::is_same<Source, Values>::value) {
            static_assert(IS_NUMBER<T>, "only a function of the spec's own can fill this type");
            values = source;
        } else {
            T *own = (T *)trial::host_memory(rows, cols * sizeof(T));
            const auto fill = [&] { source(own); };
            trial::charge_host([](const void *closure) { (*(decltype(&fill))closure)(); }, &fill);
            values.h_own = own;
        }
        return {trial::add({name, role, rows, cols, values, type_of<Stored<T>>()}, line.number)};
    }

  public:
    // `source` is one of the generators above, or a function that fills a zeroed T * on the host.
    template <typename T, typename Source>
    Array<T> input(const char *name, size_t rows, size_t cols, Source source, Line line = {}) {
        return add<T>(name, INPUT, rows, cols, source, line);
    }

    // An input that is an output too.
    template <typename T, typename Source>
    Array<T> updated(const char *name, size_t rows, size_t cols, Source source, Line line = {}) {
        return add<T>(name, UPDATED, rows, cols, source, line);
    }

    template <typename T>
    Array<T> output(const char *name, size_t rows, size_t cols, Line line = {}) {
        return add<T>(name, OUTPUT, rows, cols, Values{Values::GARBAGE}, line);
    }

    template <typename T, typename Source,
              typename = std::enable_if_t<std::is_class<Source>::value>>
    Array<T> input(const char *name, size_t count, Source source, Line line = {}) {
        return input<T>(name, 1, count, source, line);
    }

    template <typename T, typename Source,
              typename = std::enable_if_t<std::is_class<Source>::value>>
    Array<T> updated(const char *name, size_t count, Source source, Line line = {}) {
        return updated<T>(name, 1, count, source, line);
    }

    template <typename T> Array<T> output(const char *name, size_t count, Line line = {}) {
        return output<T>(name, 1, count, line);
    }

    // Memory for the student to use freely.
    template <typename T> Array<T> scratch(const char *name, size_t count, Line line = {}) {
        return add<T>(name, SCRATCH, 1, count, Values{Values::GARBAGE}, line);
    }

    // One random number.
    template <typename T> T draw(Values values) {
        return stock_value<T>(trial::seeded(values), 0);
    }

    // A number to multiply addends by. It is never 0 or 1, which would hide a missing product.
    float factor() {
        const float size =
            draw<float>(trial::has_whole_numbers() ? whole(2, 9) : uniform(0.35, 0.85));
        return draw<int>(whole(0, 1)) ? size : -size;
    }

    // How to call the student's function. The first `expect` has it called.
    template <typename Call> void call(Call function, Line line = {}) {
        trial::set_call(new WorkOf<Call>(function), line.number);
    }

    // What one call amounts to, for its speed.
    void moves(double bytes) {
        trial::set_amount(bytes, true);
    }

    void computes(double operations) {
        trial::set_amount(operations, false);
    }

    // A library's way to the same result. The first that does not give false is used.
    template <typename Call> void baseline(const char *name, Call function, Line line = {}) {
        trial::add_baseline(name, new WorkOf<Call>(function), line.number);
    }

    // Whether `make bench` is measuring that row of the spec's.
    bool is_row(const char *name) const {
        return trial::is_row(name);
    }

    // `loop(wanted)` writes the whole right answer into a zeroed array on the host.
    template <typename T, typename Loop>
    void expect(const Array<T> &output, Loop loop, Tolerance tolerance, Line line = {}) {
        static_assert(
            std::is_invocable<Loop, Value<T> *>::value,
            "the loop must take a double * for a floating type, and a T * for an integer");
        const auto write = [&](Value<T> *wanted, size_t) { loop(wanted); };
        trial::run(line.number);
        trial::expect(output.buffer, HostReference<T, decltype(write)>(output.buffer, write), 1,
                      tolerance);
    }

    // Element i is the sum of `term(i, 0)` to `term(i, terms - 1)`, worked out on the GPU.
    template <typename T, typename Term>
    void expect_sum(const Array<T> &output, size_t terms, Term term, Tolerance tolerance,
                    Line line = {}) {
        trial::run(line.number);
        trial::expect(output.buffer, DeviceReference<T, Term>(output.buffer, term), terms,
                      tolerance);
    }

    // Element i is `each(i)`, worked out on the GPU.
    template <typename T, typename Each>
    void expect_each(const Array<T> &output, Each each, Tolerance tolerance, Line line = {}) {
        expect_sum(output, 1, OnlyTerm<T, Each>{each}, tolerance, line);
    }

    // After an output's `expect`: the hint for a student whose output is what `wrong` gives. That
    // is a loop, an `each` or a `term`, and runs on the host.
    template <typename T, typename Wrong>
    void mistake(const Array<T> &output, const char *hint, Wrong wrong) {
        const auto write = [&](Value<T> *wanted, size_t terms) {
            if constexpr (std::is_invocable<Wrong, Value<T> *>::value) {
                wrong(wanted);
            } else if constexpr (std::is_invocable<Wrong, size_t>::value) {
                for (size_t i = 0; i < output.buffer.count(); i++)
                    wanted[i] = wrong(i);
            } else {
                for (size_t i = 0; i < output.buffer.count(); i++)
                    for (size_t index = 0; index < terms; index++)
                        wanted[i] += wrong(i, index);
            }
        };
        trial::mistake(hint, output.buffer,
                       HostReference<T, decltype(write)>(output.buffer, write));
    }
};

template <typename Argument> Argument plain(Argument argument) {
    return argument;
}

template <typename T> T *plain(Array<T> array) {
    return array;
}

// Libraries are loaded only when a kernel is timed, so that a toolkit without them can still mark.
// The arguments must have just the types that the function takes.
template <typename Result, typename... Arguments>
Result call_in(void *library, const char *name, Result otherwise, Arguments... arguments) {
    void *function = library ? dlsym(library, name) : nullptr;
    return function ? ((Result(*)(Arguments...))function)(arguments...) : otherwise;
}

// Calls `extern "C" bool baseline(...)` in the solution's baseline.cu, which is built ahead of
// time.
template <typename... Arguments> bool prebuilt(Arguments... arguments) {
    static void *library = dlopen("$ORIGIN/build/" KERNEL_NAME "-baseline.so", RTLD_LAZY);
    return call_in(library, "baseline", false, plain(arguments)...);
}

enum { CUBLAS_AS_IS, CUBLAS_TRANSPOSED };

inline void *cublas_library, *cublas_handle;

// Calls a function of cuBLAS, with a handle before these arguments.
template <typename... Arguments> bool cublas(const char *name, Arguments... arguments) {
    if (!cublas_library) {
        char file[32];
        snprintf(file, sizeof file, "libcublas.so.%d", CUDART_VERSION / 1000);
        cublas_library = dlopen(file, RTLD_LAZY);
        call_in(cublas_library, "cublasCreate_v2", 1, &cublas_handle);
    }
    return cublas_handle && !call_in(cublas_library, name, 1, cublas_handle, plain(arguments)...);
}

// The library starts each trial here, where the class is known.
void start_trial(Size size) {
    const TrialFunction &function = SPEC.trial;
    Trial trial;
    function.of_one   ? function.of_one(trial, size.x)
    : function.of_two ? function.of_two(trial, size.x, size.y)
                      : function.of_three(trial, size.x, size.y, size.z);
}

} // namespace warpshop

using warpshop::absolute, warpshop::exact, warpshop::relative, warpshop::rounding;
using warpshop::addends, warpshop::uniform, warpshop::whole;
using warpshop::Array, warpshop::Spec, warpshop::Trial;
using warpshop::cublas, warpshop::CUBLAS_AS_IS, warpshop::CUBLAS_TRANSPOSED, warpshop::prebuilt;
