#include "ptx.h"

#include "steps.h"

#include <algorithm>
#include <unordered_map>

namespace warpshop_cpu {
namespace ptx {

void refuse(const std::string &what, Place place) {
    unsupported(what + " (" + source_line(place).text() + ")");
}

void Step::refuse() const {
    ptx::refuse("the PTX instruction " + instruction.name + " with these operands", place);
}

Word Step::value(const Term &term) const {
    const Word bits = term.kind == Term::operand     ? registers[term.value].bits
                      : term.kind == Term::local     ? locals[term.value]
                      : term.kind == Term::predicate ? locals[term.value] & 1
                      : term.kind == Term::special   ? term.read()
                                                     : term.value;
    return term.negated ? !bits : bits;
}

Word Step::get(size_t operand, size_t term) const {
    if (operand >= operands() || term >= terms(operand))
        refuse();
    return value(instruction.operands[operand][term]);
}

void Step::set(Word bits, size_t term) {
    if (!operands() || term >= terms(0))
        refuse();
    const Term &target = instruction.operands[0][term];
    if (target.kind == Term::operand)
        registers[target.value] = {bits, true};
    else if (target.kind == Term::local || target.kind == Term::predicate)
        locals[target.value] = bits;
    else if (target.kind != Term::sink)
        refuse();
}

} // namespace ptx

void run_ptx(Register *registers, unsigned count, const char *text) {
    using namespace ptx;
    // By the call, since statements with other operands may share one text.
    static auto &parsed = *new std::unordered_map<const void *, std::vector<Instruction>>;
    const Place place = HOOK_PLACE;
    if (!running && *text)
        refuse("assembly code that runs on the host", place);
    if (!running)
        return;
    auto found = parsed.find(place.call);
    if (found == parsed.end())
        found = parsed.emplace(place.call, parse(text, count, place)).first;
    Word locals[MOST_LOCALS];
    std::fill_n(locals, MOST_LOCALS, Register::UNSET);
    for (const Instruction &instruction : found->second) {
        Step step = {instruction, registers, locals, place};
        charge_steps(4);
        if (step.value(instruction.guard))
            instruction.run(step);
    }
}

} // namespace warpshop_cpu

using namespace warpshop_cpu;

// All shared memory is static storage, so the low 32 bits of an address tell which is meant.
size_t __cvta_generic_to_shared(const void *address) {
    return uint32_t(uintptr_t(address));
}

void *__cvta_shared_to_generic(size_t address) {
    const uintptr_t near = uintptr_t(dynamic_shared);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): that is this function's job
    return reinterpret_cast<void *>(near + int32_t(address - near));
}

size_t __cvta_generic_to_global(const void *address) {
    return uintptr_t(address);
}

void *__cvta_global_to_generic(size_t address) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): that is this function's job
    return reinterpret_cast<void *>(address);
}
