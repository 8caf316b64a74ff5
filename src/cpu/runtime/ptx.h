// Inline PTX, which is read when a thread first reaches it, and then interpreted.
#pragma once
#include "grid.h"

#include <warpshop_cpu/formats.h>

namespace warpshop_cpu::ptx {

using Word = unsigned long long;

constexpr unsigned MOST_LOCALS = 64;

// A suffix such as .s32 or .f16x2.
struct Type {
    const char *name;
    unsigned bits;
    char kind; // 's', 'u' or 'f'
    Format format = Format::s32;
    unsigned count = 1; // of numbers, side by side
};

struct Term {
    enum { operand, local, predicate, constant, special, sink } kind;
    Word value; // the number of the register, or the constant itself
    bool negated = false;
    Word (*read)() = nullptr; // for a special register
};

// One term, a {vector} or a|pair of them, or those of an [address], which are added.
using Operand = std::vector<Term>;

struct Step;

struct Instruction {
    std::string name; // with all its suffixes
    void (*run)(Step &);
    std::vector<Type> types;
    Term guard;
    std::vector<Operand> operands;
};

// An instruction, as one thread runs it.
struct Step {
    const Instruction &instruction;
    Register *registers;
    Word *locals;
    Place place;

    bool has(const char *part) const {
        return strstr(instruction.name.c_str(), part);
    }
    // The type of its inputs, which is the last that it names.
    const Type &type() const {
        return instruction.types.back();
    }
    size_t operands() const {
        return instruction.operands.size();
    }
    size_t terms(size_t operand) const {
        return instruction.operands[operand].size();
    }
    Word value(const Term &term) const;
    // These two refuse an instruction that has no such operand.
    Word get(size_t operand, size_t term = 0) const;
    void set(Word bits, size_t term = 0);
    [[noreturn]] void refuse() const;
};

struct Form {
    const char *pattern; // an extended regular expression for the whole name
    void (*run)(Step &);
};

struct Special {
    const char *name;
    Word (*read)();
};

// Both are null for what the model lacks.
const Form *find_form(const std::string &name);
const Special *find_special(const std::string &name);

// Exits with 77 at anything that the model lacks.
std::vector<Instruction> parse(const char *text, unsigned operands, Place place);
[[noreturn]] void refuse(const std::string &what, Place place);

} // namespace warpshop_cpu::ptx
