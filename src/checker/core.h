// What a spec and the checker's library share. The library is plain C++, built once. All that needs
// CUDA, or an array's type, is compiled with the spec.
#pragma once

#include <initializer_list>
#include <stddef.h>
#include <stdint.h>

#ifdef __CUDACC__
#define ANYWHERE __host__ __device__
#else
#define ANYWHERE
#endif

namespace warpshop {

// The size arguments of a trial, in order. Those that it lacks are 1.
struct Size {
    int x = 0, y = 1, z = 1;

    double work() const {
        return (double)x * y * z;
    }
};

class Trial;

// A spec's trial, and the names of its one, two or three sizes.
struct TrialFunction {
    using Name = const char *;
    void (*of_one)(Trial &, int) = nullptr;
    void (*of_two)(Trial &, int, int) = nullptr;
    void (*of_three)(Trial &, int, int, int) = nullptr;
    Name names[3];

    TrialFunction(decltype(of_one) f, Name x) : of_one(f), names{x} {}
    TrialFunction(decltype(of_two) f, Name x, Name y) : of_two(f), names{x, y} {}
    TrialFunction(decltype(of_three) f, Name x, Name y, Name z) : of_three(f), names{x, y, z} {}
    int sizes() const {
        return of_one ? 1 : of_two ? 2 : 3;
    }
};

// A step of the solution's ladder, and the share of the baseline that it reached on a Hopper card.
struct Rung {
    double share;
    const char *name, *idea;
};

// A further row of `make bench`: one of the solution's files, without its .cu, perhaps at a size.
struct Row {
    const char *name, *file;
    Size size = {};
};

struct Spec {
    TrialFunction trial;
    const char *advice = nullptr;           // for wrong values that fit no pattern
    std::initializer_list<Size> sizes = {}; // in place of the usual ones
    Size timed = {};                        // in place of the usual largest for timing
    std::initializer_list<Rung> ladder = {};
    std::initializer_list<Row> rows = {};
    Size shown = {}; // in place of the usual size for a picture
};

// Where an array's values come from. A stock source is a hash of the index, so it takes no memory.
struct Values {
    enum Kind { UNIFORM, WHOLE, ADDENDS, WHOLE_ADDENDS, GARBAGE, NOT_NUMBERS, OWN } kind;
    double low = 0, high = 0;
    uint64_t seed = 0;
    const void *h_own = nullptr, *d_own = nullptr;
};

// An element may be out by absolute + relative * |expected|, and by `units` of 2^-24 for each term.
struct Tolerance {
    double absolute = 0, relative = 0, units = 0;
};

// An element of any type, with no digit lost.
struct Number {
    double real = 0;
    long long whole = 0;
};

constexpr size_t NOWHERE = ~(size_t)0;

// What a look at every element has found.
struct Tally {
    size_t wrong = 0, first = NOWHERE, last = 0;
    size_t unwritten = 0, added_to = 0, not_numbers = 0;    // kinds of wrong element
    size_t top_row_from = NOWHERE, left_col_from = NOWHERE; // where those two first go wrong
    Number actual, expected;                                // the first wrong element
    double allowed = 0;                                     // and its tolerance
    double worst_error = 0;
    Number total;

    ANYWHERE void add(const Tally &other) {
        if (other.first < first) {
            first = other.first;
            actual = other.actual;
            expected = other.expected;
            allowed = other.allowed;
        }
        last = other.last > last ? other.last : last;
        top_row_from = other.top_row_from < top_row_from ? other.top_row_from : top_row_from;
        left_col_from = other.left_col_from < left_col_from ? other.left_col_from : left_col_from;
        worst_error = other.worst_error > worst_error ? other.worst_error : worst_error;
        wrong += other.wrong;
        unwritten += other.unwritten;
        added_to += other.added_to;
        not_numbers += other.not_numbers;
        total.real += other.total.real;
        total.whole += other.total.whole;
    }
};

enum Role { INPUT, UPDATED, OUTPUT, SCRATCH };

struct Buffer;

// What the library cannot do without knowing the type.
struct Type {
    size_t bytes;
    bool is_integer;
    void (*fill)(const Buffer &buffer);
    void (*generate)(const Buffer &buffer, size_t first, size_t count, void *to); // on the host
    Tally (*find_changes)(const Buffer &buffer);
};

// One array of a trial.
struct Buffer {
    const char *name;
    Role role;
    size_t rows, cols;
    Values values; // before the call
    const Type *type;
    void *data = nullptr; // device memory
    size_t guard = 0;     // the elements before and after it that must not change
    bool filled = false;  // or else each element is made when a kernel reads it

    ANYWHERE size_t count() const {
        return rows * cols;
    }
};

// A closure that outlives its statement. A baseline gives false where it cannot be used.
struct Work {
    virtual ~Work() = default;
    virtual bool operator()() const = 0;
};

// Compares an output with what it should be. Of a sum, only the first `terms` terms are taken.
struct Reference {
    virtual Tally compare(size_t terms, Tolerance tolerance) const = 0;
};

// The library's side of class Trial.
namespace trial {
Buffer add(Buffer buffer, int line);
void *host_memory(size_t count, size_t bytes_each); // zeroed; it lasts as long as the trial
Values seeded(Values values);
bool has_whole_numbers();
bool is_row(const char *name);
void set_call(Work *call, int line);
void add_baseline(const char *name, Work *baseline, int line);
void set_amount(double amount, bool is_bytes);
void run(int line); // the first time, this calls the student's function
void expect(const Buffer &output, const Reference &reference, size_t terms, Tolerance tolerance);
void mistake(const char *hint, const Buffer &output, const Reference &reference);
void charge_host(void (*work)(const void *), const void *closure); // for a loop that may be slow
[[noreturn]] void bad_index(const Buffer &buffer, size_t index);
} // namespace trial

// A launch by the student's code, as a back end saw it.
struct Launch {
    const char *kernel;
    unsigned grid[3], block[3];
    const char *refusal;  // why it never ran, or NULL
    const void *function; // on the model, if its block size does not depend on the card
    const void *place;    // on the model: the <<<
};

struct Error {
    const char *name, *text; // NULL for none
};

// What a back end tells the library.
namespace heard {
// Around a launch of the student's own, or a copy within device memory. False means: leave it out.
bool own_work_begins();
void own_work_ends();
void launch(const Launch &launch);
void shares_nothing(const char *kernel); // it seems to have an array that should be __shared__
void wrong_element(const void *address); // on the model, in any comparison
// The checker's own CUDA call has failed.
[[noreturn]] void broken(Error error);
// These are from the model: see its Steering.
bool unwritten_read(const void *address, size_t bytes, bool by_first_block);
[[noreturn]] void sample_ends();
void finding(const char *id);
void model_lacks(const char *feature);
void warning(const char *line);
} // namespace heard

struct Timing {
    double best, typical; // seconds a call
};

struct Steering {
    bool sample, last_block_first, ignore_races, profile;
    double deadline;
    const char *trace; // the file for `warpshop show`, or NULL
};

// What the library asks of a back end: backend.cuh, with gpu.cuh or model.cuh.
namespace backend {
extern const bool IS_MODEL;
extern const char KERNEL[];
const char *device();
size_t free_bytes();
void *allocate(size_t bytes); // NULL if there is no room
void release(void *memory);
void copy(void *to, const void *from, size_t bytes);
bool start_copy(void *to, const void *from, size_t bytes);
void zero(void *memory, size_t bytes);
void wait();
// Waits for every stream. `unfinished` says whether the default stream had not waited for `output`.
Error end_call(const Buffer &output, bool *unfinished);
// Each side makes `calls` calls in a round. They take turns, so that a GPU that warms slows both.
void time_in_turns(int sides, const Work *const *work, const int *calls, int rounds, Timing *times);
void steer(const Steering &steering);
void print_profile();
void trace_note(const char *word, const void *address, const char *text);
void end_trace();
void report_forgiven_read();
size_t allocation_count();
void warn_of_leaks(size_t from, size_t to);
const char *source_line(const void *place); // as "sum.cu:12", or NULL
} // namespace backend

void start_trial(Size size);

} // namespace warpshop

extern const warpshop::Spec SPEC;
