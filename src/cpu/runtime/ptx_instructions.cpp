// The PTX instructions and special registers that the model has. A pattern admits only suffixes
// whose meaning its function gives, so that anything else is refused, and never run wrongly.
#include "ptx.h"

#include "access.h"
#include "async_copies.h"
#include "matrices.h"
#include "sync.h"

#include <map>
#include <regex.h>

namespace warpshop_cpu::ptx {
namespace {

Word low_bits(Word bits, unsigned count) {
    return count < 64 ? bits & ((1ULL << count) - 1) : bits;
}

__int128_t extend(Word bits, const Type &type) {
    const unsigned spare = 64 - type.bits;
    return type.kind == 's' ? __int128_t(int64_t(bits << spare) >> spare)
                            : low_bits(bits, type.bits);
}

__int128_t integer(const Step &step, size_t operand) {
    return extend(step.get(operand), step.type());
}

// With braces on one side, it packs or unpacks.
void move(Step &step) {
    step.get(1);
    const size_t from = step.terms(1), to = step.terms(0), bits = step.type().bits;
    Word whole = 0;
    for (size_t i = 0; i < from; i++)
        whole |= low_bits(step.get(1, i), bits / from) << i * bits / from;
    for (size_t i = 0; i < to; i++)
        step.set(low_bits(whole >> i * bits / to, bits / to), i);
}

void multiply_integers(Step &step) {
    const __uint128_t product = __uint128_t(integer(step, 1)) * __uint128_t(integer(step, 2));
    const Word addend = step.has("mad.") ? step.get(3) : 0;
    step.set(Word(product >> (step.has(".hi") ? step.type().bits : 0)) + addend);
}

void shift(Step &step) {
    const unsigned by = std::min(uint32_t(step.get(2)), step.type().bits);
    step.set(step.has("shl") ? __uint128_t(step.get(1)) << by : integer(step, 1) >> by);
}

void extract_field(Step &step) {
    const unsigned bits = step.type().bits, start = std::min<unsigned>(uint8_t(step.get(2)), bits);
    const unsigned length = std::min<unsigned>(uint8_t(step.get(3)), bits);
    const Word field = integer(step, 1) >> start;
    step.set(length ? extend(field, {"", length, step.type().kind}) : 0);
}

void insert_field(Step &step) {
    const unsigned start = uint8_t(step.get(3));
    const Word field = start < 64 ? low_bits(~0ULL, uint8_t(step.get(4))) << start : 0;
    step.set((step.get(2) & ~field) | (step.get(1) << start % 64 & field));
}

// Unlike __byte_perm, it takes the top bit of each choice to ask for copies of the byte's sign.
void permute(Step &step) {
    const Word bytes = step.get(2) << 32 | uint32_t(step.get(1));
    Word picked = 0;
    for (int i = 0; i < 4; i++) {
        const Word choice = step.get(3) >> 4 * i;
        const auto byte = int8_t(bytes >> 8 * (choice & 7));
        picked |= Word(uint8_t(choice & 8 ? byte >> 7 : byte)) << 8 * i;
    }
    step.set(picked);
}

void look_up_bits(Step &step) {
    const auto pick = [&](size_t operand, bool set) {
        return set ? step.get(operand) : ~step.get(operand);
    };
    Word result = 0;
    for (int row = 0; row < 8; row++)
        if (step.get(4) >> row & 1)
            result |= pick(1, row & 4) & pick(2, row & 2) & pick(3, row & 1);
    step.set(result);
}

double flushed(const Step &step, Format format, double value) {
    const double least = format == Format::f16 ? 0x1p-14 : 0x1p-126;
    return fabs(value) < least && step.has(".ftz") ? copysign(0, value) : value;
}

double real(const Step &step, size_t operand, unsigned part = 0) {
    const Format format = step.type().format;
    return flushed(step, format, decode(format, step.get(operand) >> 16 * part));
}

// Floating-point arithmetic, on one number or on each of a pair. "approx" is exact here.
template <class Result> void compute(Step &step, Result result) {
    const Type &type = step.type();
    Word bits = 0;
    for (unsigned part = 0; part < type.count; part++) {
        const auto input = [&](size_t operand) { return real(step, operand, part); };
        const double rounded = decode(type.format, encode(type.format, result(input)));
        bits |= encode(type.format, flushed(step, type.format, rounded)) << 16 * part;
    }
    step.set(bits);
}

void compare(Step &step) {
    const bool reals = step.type().kind == 'f';
    const long double x = reals ? real(step, 1) : (long double)integer(step, 1);
    const long double y = reals ? real(step, 2) : (long double)integer(step, 2);
    const bool holds = (x < y && (step.has(".l") || step.has(".ne"))) ||
                       (x > y && (step.has(".g") || step.has(".ne"))) ||
                       (x == y && (step.has(".eq") || step.has(".le") || step.has(".ge")));
    step.set(holds);
    if (step.terms(0) > 1)
        step.set(!holds, 1);
}

void convert(Step &step) {
    const Type &to = step.instruction.types[0], &from = step.type();
    const Rounding rounding = step.has(".rna")  ? Rounding::rna
                              : step.has(".rz") ? Rounding::rz
                              : step.has(".rp") ? Rounding::ru
                              : step.has(".rm") ? Rounding::rd
                                                : Rounding::rn;
    if (to.kind != 'f')
        return step.set(from.kind == 'f'
                            ? to_integer(real(step, 1), rounding, to.bits / 8, to.kind == 's')
                            : Word(extend(integer(step, 1), to)));
    Word bits = 0;
    for (unsigned operand = 1; operand <= to.count; operand++) // the first becomes the high half
        bits = bits << 16 |
               encode(to.format,
                      from.kind == 'f' ? real(step, operand) : (long double)integer(step, operand),
                      rounding);
    step.set(bits);
}

char *address_in(const Step &step, size_t operand, bool shared) {
    Word sum = step.get(operand);
    for (size_t term = 1; term < step.terms(operand); term++)
        sum += step.get(operand, term);
    return static_cast<char *>(shared ? __cvta_shared_to_generic(sum)
                                      : __cvta_global_to_generic(sum));
}

// Checks a load or a store of `count` elements, and gives their address.
char *access(const Step &step, size_t operand, size_t count, Kind plain, Kind signalling) {
    if (count != (step.has(".v4") ? 4 : step.has(".v2") ? 2 : 1) || count * step.type().bits > 128)
        step.refuse();
    const bool signals = step.has(".volatile") || step.has(".gpu") || step.has(".sys");
    char *address = address_in(step, operand, step.has(".shared"));
    const Touch touch = {address, count * step.type().bits / 8, signals ? signalling : plain,
                         step.place};
    const Region *region = region_at(address);
    // The hooks' own check forgives this in a 16-byte struct, which a vector is not.
    if (region && uintptr_t(address) % touch.bytes)
        report_misaligned(touch, *region);
    check_access(touch, Width::one_instruction);
    return address;
}

void load(Step &step) {
    step.get(1);
    const size_t bytes = step.type().bits / 8;
    const char *address = access(step, 1, step.terms(0), Kind::read, Kind::volatile_read);
    for (size_t i = 0; i < step.terms(0); i++) {
        Word bits = 0;
        memcpy(&bits, address + i * bytes, bytes);
        step.set(extend(bits, step.type()), i);
    }
}

void store(Step &step) {
    step.get(1);
    if (step.has(".release"))
        __threadfence();
    const size_t bytes = step.type().bits / 8;
    char *address = access(step, 0, step.terms(1), Kind::write, Kind::volatile_write);
    for (size_t i = 0; i < step.terms(1); i++) {
        const Word bits = step.get(1, i);
        memcpy(address + i * bytes, &bits, bytes);
    }
}

// A last operand is how many bytes to read, or a predicate that says to read none.
void copy(Step &step) {
    const size_t bytes = uint32_t(step.get(2));
    size_t read = step.operands() > 3 ? uint32_t(step.get(3)) : bytes;
    if (step.operands() > 3 && step.instruction.operands[3][0].kind == Term::predicate)
        read = read ? 0 : bytes;
    start_copy(address_in(step, 0, true), address_in(step, 1, false), bytes, bytes - read,
               step.place);
}

void wait_for_all_copies(Step &) {
    __pipeline_commit();
    __pipeline_wait_prior(0);
}

// A barrier for only some warps is refused.
void block_barrier(Step &step) {
    if (step.operands() > 1 && uint32_t(step.get(1)) != launched.warps * WARP)
        step.refuse();
    barrier_at(step.place);
}

unsigned own_lane() {
    return running->number % WARP;
}

// The third input holds the last lane that may be read, and which bits number a group of lanes.
void shuffle_lanes(Step &step) {
    const int lane = int(own_lane()), by = int(step.get(2) % WARP);
    const int group = int((step.get(3) >> 8) % WARP), first = lane & group;
    const int limit = first | (int(step.get(3) % WARP) & ~group);
    const int source = step.has(".up")     ? lane - by
                       : step.has(".down") ? lane + by
                       : step.has(".bfly") ? lane ^ by
                                           : first | (by & ~group);
    const bool within = step.has(".up") ? source >= limit : source <= limit;
    step.set(warp_call_at(step.place, WarpCall::shuffle, step.get(4), uint32_t(step.get(1)),
                          within ? source : lane));
    if (step.terms(0) > 1)
        step.set(within, 1);
}

// The suffixes name the types of d, a, b and c, which is the order of the operands too.
void multiply_matrices(Step &step) {
    const uint8_t k = step.has("k16") ? 16 : step.has("k8") ? 8 : 4;
    const Role roles[] = {Role::sum, Role::a, Role::b, Role::sum};
    const uint8_t counts[] = {4, uint8_t(k / 2), uint8_t(k / 4), 4};
    uint32_t words[4][4];
    Fragment parts[4];
    step.get(3);
    for (size_t i = 0; i < 4; i++) {
        const Type &type = step.instruction.types[i];
        parts[i] = {roles[i], type.format, 16, 8, k, counts[i], words[i]};
        if (step.terms(i) * 32 != size_t(counts[i]) * type.bits)
            step.refuse();
        for (size_t term = 0; term < step.terms(i); term++)
            words[i][term] = step.get(i, term);
    }
    multiply(parts[0], parts[1], parts[2], parts[3], false, step.place);
    for (size_t term = 0; term < step.terms(0); term++)
        step.set(words[0][term], term);
}

void load_matrix(Step &step) {
    const unsigned matrices = step.has(".x4") ? 4 : step.has(".x2") ? 2 : 1;
    uint32_t pairs[4];
    load_matrices(pairs, matrices, address_in(step, 1, step.has(".shared")), step.has(".trans"),
                  step.place);
    for (unsigned i = 0; i < matrices; i++)
        step.set(pairs[i], i);
}

void trap(Step &step) {
    fault({"trap", step.place, running_name() + " runs the PTX instruction trap",
           "find out why that thread takes this branch"},
          cudaErrorLaunchFailure);
}

// In a pattern, a dot stands for itself. In a result, x(1) is the first input.
#define INTEGER ".[su](16|32|64)"
#define BITS ".(pred|b16|b32|b64)"
#define ANY ".([bsu](8|16|32|64)|f32|f64)"
#define REAL "(.ftz)?.(f32|f64|b?f16(x2)?)"
#define SHARED "(.shared(::cta)?)"
#define PREFETCH "(.L2::(64|128|256)B)?"
#define HINTS "(.L1::(evict_(normal|unchanged|first|last)|no_allocate))?"
#define DOES(...) [](Step &step [[maybe_unused]]) { __VA_ARGS__; }
#define WHOLE(result) \
    DOES(const auto x = [&](size_t i) { return integer(step, i); }; step.set(result))
#define ROUNDED(result) DOES(compute(step, [&](auto x) { return result; }))

constexpr Form FORMS[] = {
    {"mov(.pred|" ANY ")", move},
    {"add" INTEGER, WHOLE(x(1) + x(2))},
    {"sub" INTEGER, WHOLE(x(1) - x(2))},
    {"(mul|mad).(lo|hi|wide)" INTEGER, multiply_integers},
    {"min" INTEGER, WHOLE(std::min(x(1), x(2)))},
    {"max" INTEGER, WHOLE(std::max(x(1), x(2)))},
    {"and" BITS, WHOLE(x(1) & x(2))},
    {"or" BITS, WHOLE(x(1) | x(2))},
    {"xor" BITS, WHOLE(x(1) ^ x(2))},
    {"not" BITS, WHOLE(~x(1))},
    {"sh[lr].[bsu](16|32|64)", shift},
    {"popc.b(32|64)", WHOLE(__popcll(x(1)))},
    {"clz.b(32|64)", WHOLE(__clzll(x(1)) + step.type().bits - 64)},
    {"brev.b(32|64)", WHOLE(__brevll(x(1)) >> (64 - step.type().bits))},
    {"bfind.u(32|64)", WHOLE(63 - __clzll(x(1)))},
    {"bfe.[su](32|64)", extract_field},
    {"bfi.b(32|64)", insert_field},
    {"prmt.b32", permute},
    {"lop3.b32", look_up_bits},
    {"setp.(eq|ne|lt|le|gt|ge)" ANY, compare},
    {"selp" ANY, DOES(step.set(step.get(step.get(3) ? 1 : 2)))},

    {"add(.rn)?" REAL, ROUNDED(x(1) + x(2))},
    {"sub(.rn)?" REAL, ROUNDED(x(1) - x(2))},
    {"mul(.rn)?" REAL, ROUNDED(x(1) * x(2))},
    {"(fma|mad).rn.f64", ROUNDED(fma(x(1), x(2), x(3)))},
    {"(fma|mad).rn" REAL, ROUNDED(multiply_add(x(1), x(2), x(3)))},
    {"div.(rn|approx|full)" REAL, ROUNDED(x(1) / x(2))},
    {"min" REAL, ROUNDED(lesser(x(1), step.operands() > 3 ? lesser(x(2), x(3)) : x(2)))},
    {"max" REAL, ROUNDED(greater(x(1), step.operands() > 3 ? greater(x(2), x(3)) : x(2)))},
    {"abs" REAL, ROUNDED(fabs(x(1)))},
    {"neg" REAL, ROUNDED(-x(1))},
    {"rcp.(rn|approx)(.ftz)?.f32|rcp.rn.f64", ROUNDED(1 / x(1))},
    {"sqrt.(rn|approx)" REAL, ROUNDED(sqrt(x(1)))},
    {"rsqrt.approx(.ftz)?.f32|rsqrt.approx.f64", ROUNDED(1 / sqrt(x(1)))},
    {"ex2.approx" REAL, ROUNDED(exp2(x(1)))},
    {"lg2.approx" REAL, ROUNDED(log2(x(1)))},
    {"sin.approx" REAL, ROUNDED(sin(x(1)))},
    {"cos.approx" REAL, ROUNDED(cos(x(1)))},
    {"tanh.approx" REAL, ROUNDED(tanh(x(1)))},

    {"cvt.r(na|n|z).tf32.f32|cvt.r[nz].b?f16x2.f32", convert},
    {"cvt((.r[nzmp])?.(f32|b?f16)|(.rn)?.f64)(" ANY "|.b?f16)", convert},
    {"cvt(.r[nzmp]i)?.[su](8|16|32).(f32|b?f16|[su](8|16|32|64))", convert},
    {"cvt.[su]64.[su](8|16|32|64)", convert},
    {"cvta.to" SHARED ".u(32|64)", WHOLE(uint32_t(x(1)))},
    {"cvta" SHARED ".u64", DOES(step.set(uintptr_t(address_in(step, 1, true))))},
    {"cvta(.to)?.global.u64", WHOLE(x(1))},

    {"ld(.volatile|.weak)?(.global|" SHARED ")?(.c[agsv]|.lu)?(.nc)?" HINTS PREFETCH
     "(.v[24])?" ANY,
     load},
    {"st(.volatile|.weak)?(.global|" SHARED ")?(.c[gs]|.w[bt])?" HINTS "(.v[24])?" ANY, store},
    {"ld(.global)?.(relaxed|acquire).(gpu|sys)(.global)?" ANY, load},
    {"st(.global)?.(relaxed|release).(gpu|sys)(.global)?" ANY, store},
    {"prefetchu?(.global)?.L[12](::evict_(last|normal))?", DOES()},
    {"cp.async.c[ag]" SHARED ".global" PREFETCH, copy},
    {"cp.async.commit_group", DOES(__pipeline_commit())},
    {"cp.async.wait_group", DOES(__pipeline_wait_prior(step.get(0)))},
    {"cp.async.wait_all", wait_for_all_copies},

    {"bar(rier)?(.cta)?.sync(.aligned)?", block_barrier},
    {"bar.warp.sync", DOES(warp_call_at(step.place, WarpCall::sync, step.get(0), 0))},
    {"membar.cta|fence(.sc|.acq_rel)?.cta", DOES(__threadfence_block())},
    {"membar.(gl|sys)|fence(.sc|.acq_rel)?.(gpu|sys)", DOES(__threadfence())},
    {"shfl.sync.(up|down|bfly|idx).b32", shuffle_lanes},
    {"vote.sync.ballot.b32",
     DOES(step.set(warp_call_at(step.place, WarpCall::ballot, step.get(2), step.get(1) != 0)))},
    {"activemask.b32", DOES(step.set(warp_call_at(step.place, WarpCall::active, ~0U, 0)))},
    {"nanosleep.u32", DOES(__nanosleep(step.get(0)))},
    {"trap", trap},

    {"mma.sync.aligned.m16n8k[48].row.col.f32.tf32.tf32.f32", multiply_matrices},
    {"mma.sync.aligned.m16n8k(8|16).row.col.(f32.f16.f16.f32|f16.f16.f16.f16|f32.bf16.bf16.f32)",
     multiply_matrices},
    {"ldmatrix.sync.aligned(.m8n8|.x[124]|.trans|" SHARED "){2,4}.b16", load_matrix},
};

#define SPECIAL(name, value)                 \
    {                                        \
        name, []() -> Word { return value; } \
    }
#define COORDINATES(name, variable) \
    SPECIAL(name ".x", variable.x), SPECIAL(name ".y", variable.y), SPECIAL(name ".z", variable.z)

constexpr Special SPECIALS[] = {
    COORDINATES("%tid", threadIdx),
    COORDINATES("%ntid", blockDim),
    COORDINATES("%ctaid", blockIdx),
    COORDINATES("%nctaid", gridDim),
    SPECIAL("%laneid", own_lane()),
    SPECIAL("%warpid", running->number / WARP),
    SPECIAL("%nwarpid", MULTIPROCESSOR_THREADS / WARP),
    SPECIAL("%smid", running->block->number % MULTIPROCESSORS),
    SPECIAL("%nsmid", MULTIPROCESSORS),
    SPECIAL("%lanemask_eq", 1U << own_lane()),
    SPECIAL("%lanemask_lt", (1U << own_lane()) - 1),
    SPECIAL("%lanemask_le", (2U << own_lane()) - 1),
    SPECIAL("%lanemask_gt", ~1U << own_lane()),
    SPECIAL("%lanemask_ge", ~0U << own_lane()),
    SPECIAL("%dynamic_smem_size", dynamic_shared_region().bytes),
    SPECIAL("%clock", clock64()),
    SPECIAL("%clock64", clock64()),
    SPECIAL("%globaltimer", clock64()),
    SPECIAL("WARP_SZ", WARP),
};

bool matches(const char *pattern, const std::string &name) {
    std::string whole = "^(";
    for (; *pattern; pattern++)
        whole += *pattern == '.' ? "[.]" : std::string(1, *pattern);
    regex_t compiled;
    if (regcomp(&compiled, (whole + ")$").c_str(), REG_EXTENDED | REG_NOSUB) != 0)
        return false;
    const bool found = regexec(&compiled, name.c_str(), 0, nullptr, 0) == 0;
    regfree(&compiled);
    return found;
}

} // namespace

const Form *find_form(const std::string &name) {
    static std::map<std::string, const Form *> known;
    const Form *&found = known[name];
    for (const Form &form : FORMS)
        if (!found && matches(form.pattern, name))
            found = &form;
    return found;
}

const Special *find_special(const std::string &name) {
    for (const Special &special : SPECIALS)
        if (name == special.name)
            return &special;
    return nullptr;
}

} // namespace warpshop_cpu::ptx
