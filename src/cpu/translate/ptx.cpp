// Inline PTX becomes a call of the runtime's interpreter, so PTX that is never reached does no
// harm.
#include "rewrite.h"

namespace {

struct Operands {
    std::string references, registers, results;
    size_t count = 0;
};

// One operand is "constraint" (expression). Gives the place of its last token.
size_t add_operand(const Source &source, size_t at, Operands &operands) {
    std::string constraint;
    for (; source[at].substr(0, 1) == "\""; at++)
        constraint += source[at].substr(1, source[at].size() - 2);
    const size_t close = source.partner(at);
    if (constraint.empty() || !source.is(at, {"("}))
        source.fail(at, "an operand of inline PTX is written \"constraint\"(expression)");
    if (constraint.find_first_not_of("=+&") != constraint.size() - 1 ||
        std::string_view("hrlfdn").find(constraint.back()) == constraint.npos)
        source.refuse(at, "inline PTX with the constraint " + constraint);
    const std::string number = std::to_string(operands.count++);
    std::string value = source.join(at, close + 1);
    if (constraint[0] == '=' || constraint[0] == '+') {
        const std::string name = "warpshop_cpu_operand" + number;
        operands.references += "auto &" + name + " = " + value + "; ";
        operands.results +=
            "::warpshop_cpu::from_register(" + name + ", warpshop_cpu_registers[" + number + "]); ";
        value = constraint[0] == '+' ? name : "::warpshop_cpu::Register::UNSET";
    } else if (constraint == "n") {
        value = "(long long)" + value;
    }
    operands.registers += "{::warpshop_cpu::register_bits(" + value + ")}, ";
    return close;
}

} // namespace

// asm volatile("text" : outputs : inputs : clobbers)
size_t rewrite_ptx(Source &source, size_t keyword) {
    size_t open = keyword + 1;
    while (source.is(open, {"volatile", "__volatile__", "__volatile"}))
        open++;
    const size_t close = source.partner(open);
    if (!source.is(open, {"("}) || close == source.size())
        source.fail(keyword, "inline PTX is written asm(\"text\" : outputs : inputs)");
    size_t text_end = open + 1;
    while (text_end < close && !source.is(text_end, {":", "::"}))
        text_end++;
    Operands operands;
    for (size_t at = text_end, colons = 0; at < close && colons < 3; at++) {
        if (source.is(at, {":", "::"}))
            colons += source[at].size();
        else if (!source.is(at, {","}))
            at = add_operand(source, at, operands);
    }
    const std::string call =
        "do { " + operands.references + "::warpshop_cpu::Register warpshop_cpu_registers[] = {" +
        operands.registers + "{}}; ::warpshop_cpu::run_ptx(warpshop_cpu_registers, " +
        std::to_string(operands.count) + ", " + source.join(open + 1, text_end) + "); " +
        operands.results + "} while (false)";
    source.erase(keyword, close + 1);
    source.replace(keyword, call);
    return close;
}
