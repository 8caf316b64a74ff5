// Reads the text of an asm statement: instructions, guards, and registers declared in { scopes }.
#include "ptx.h"

#include <algorithm>

namespace warpshop_cpu::ptx {
namespace {

constexpr Type TYPES[] = {
    {"pred", 1, 'u'},
    {"b8", 8, 'u'},
    {"b16", 16, 'u'},
    {"b32", 32, 'u'},
    {"b64", 64, 'u'},
    {"u8", 8, 'u'},
    {"u16", 16, 'u'},
    {"u32", 32, 'u'},
    {"u64", 64, 'u'},
    {"s8", 8, 's'},
    {"s16", 16, 's'},
    {"s32", 32, 's'},
    {"s64", 64, 's'},
    {"f16", 16, 'f', Format::f16},
    {"f16x2", 32, 'f', Format::f16, 2},
    {"bf16", 16, 'f', Format::bf16},
    {"bf16x2", 32, 'f', Format::bf16, 2},
    {"tf32", 32, 'f', Format::tf32},
    {"f32", 32, 'f', Format::f32},
    {"f64", 64, 'f', Format::f64},
};

std::vector<Type> types_in(const std::string &name) {
    std::vector<Type> types;
    for (size_t dot = name.find('.'); dot != name.npos;) {
        const size_t start = dot + 1;
        dot = name.find('.', start);
        for (const Type &type : TYPES)
            if (name.compare(start, dot - start, type.name) == 0)
                types.push_back(type);
    }
    return types;
}

class Parser {
  public:
    Parser(const char *text, unsigned operands, Place place)
        : at(text), operands(operands), place(place) {}

    std::vector<Instruction> instructions() {
        std::vector<Instruction> found;
        std::vector<size_t> scopes;
        while (skip_space(), *at) {
            if (take("{")) {
                scopes.push_back(names.size());
            } else if (!scopes.empty() && take("}")) {
                names.resize(scopes.back());
                scopes.pop_back();
            } else if (take(".reg")) {
                declaration();
            } else if (!take(";")) {
                found.push_back(instruction());
            }
        }
        return found;
    }

  private:
    void skip_space() {
        for (;; at++) {
            if (strncmp(at, "//", 2) == 0)
                at += strcspn(at, "\n");
            else if (strncmp(at, "/*", 2) == 0 && strstr(at + 2, "*/"))
                at = strstr(at + 2, "*/") + 1;
            else if (!isspace(static_cast<unsigned char>(*at)))
                return;
            if (!*at)
                return;
        }
    }

    bool take(const char *symbol) {
        skip_space();
        const bool found = strncmp(at, symbol, strlen(symbol)) == 0;
        at += found ? strlen(symbol) : 0;
        return found;
    }

    [[noreturn]] void give_up() const {
        refuse(format("inline PTX that the model cannot read, at '%.*s'",
                      int(std::min<size_t>(strcspn(at, "\n"), 40)), at),
               place);
    }

    void expect(const char *symbol) {
        if (!take(symbol))
            give_up();
    }

    std::string word() {
        skip_space();
        at += strncmp(at, "%%", 2) == 0;
        const char *start = at;
        for (at += *at == '%';
             isalnum(static_cast<unsigned char>(*at)) || (*at && strchr("_$.:", *at));)
            at++;
        if (at == start)
            give_up();
        return {start, at};
    }

    // .reg .b32 low, high, part<4>;
    void declaration() {
        const std::string type = word();
        if (types_in(type).size() != 1 || type.rfind('.') != 0)
            refuse("a PTX register of type " + type, place);
        const auto declare = [&](const std::string &name) {
            if (locals == MOST_LOCALS)
                refuse("inline PTX with this many registers of its own", place);
            names.push_back({name, {type == ".pred" ? Term::predicate : Term::local, locals++}});
        };
        do {
            const std::string name = word();
            if (!take("<")) {
                declare(name);
                continue;
            }
            for (unsigned long i = 0, count = strtoul(word().c_str(), nullptr, 10); i < count; i++)
                declare(name + std::to_string(i));
            expect(">");
        } while (take(","));
        expect(";");
    }

    // 0f and 0d start the bits of a float and a double. One of either takes the instruction's type.
    Word number(const std::string &text, bool negative, Format wanted) {
        const int mark = text[0] == '0' ? tolower(text[1]) : 0;
        const bool as_bits = mark == 'f' || mark == 'd';
        char *end;
        Word bits = strtoull(&text[as_bits || mark == 'b' ? 2 : 0], &end,
                             as_bits       ? 16
                             : mark == 'b' ? 2
                                           : 0);
        if (!as_bits && (!*end || strcmp(end, "U") == 0))
            return negative ? -bits : bits;
        const Format own = mark == 'f' ? Format::f32 : Format::f64;
        const double value = as_bits ? decode(own, bits) : strtod(text.c_str(), &end);
        if (*end || (!as_bits && wanted == Format::s32))
            refuse("the PTX constant " + text, place);
        if (as_bits && !negative && (wanted == own || wanted == Format::s32))
            return bits;
        return encode(wanted == Format::s32 ? own : wanted, negative ? -value : value);
    }

    Term term(Format wanted = Format::s32) {
        const bool negated = take("!"), negative = take("-");
        const std::string name = word();
        if (isdigit(name[0]))
            return {Term::constant, number(name, negative, wanted), negated};
        if (negative)
            give_up();
        if (name == "_")
            return {Term::sink, 0};
        if (name[0] == '%' && isdigit(name[1]) && strtoul(&name[1], nullptr, 10) < operands)
            return {Term::operand, strtoul(&name[1], nullptr, 10), negated};
        for (auto known = names.rbegin(); known != names.rend(); ++known)
            if (known->first == name)
                return {known->second.kind, known->second.value, negated};
        if (const Special *special = find_special(name))
            return {Term::special, 0, negated, special->read};
        refuse("the PTX register or name " + name, place);
    }

    Operand operand(Format wanted) {
        const bool vector = take("{"), address = !vector && take("[");
        Operand terms;
        do {
            terms.push_back(term(wanted));
        } while (take(vector ? "," : address ? "+" : "|") || (address && *at == '-'));
        if (vector || address)
            expect(vector ? "}" : "]");
        return terms;
    }

    Instruction instruction() {
        Instruction made = {};
        made.guard = take("@") ? term() : Term{Term::constant, 1};
        made.name = word();
        const Form *form = find_form(made.name);
        if (!form)
            refuse((made.name.find('.') == made.name.npos && made.name.back() == ':'
                        ? "the PTX label "
                        : "the PTX instruction ") +
                       made.name,
                   place);
        made.run = form->run;
        made.types = types_in(made.name);
        if (take(";"))
            return made;
        do {
            made.operands.push_back(
                operand(made.types.empty() ? Format::s32 : made.types.back().format));
        } while (take(","));
        expect(";");
        return made;
    }

    const char *at;
    unsigned operands, locals = 0;
    Place place;
    std::vector<std::pair<std::string, Term>> names;
};

} // namespace

std::vector<Instruction> parse(const char *text, unsigned operands, Place place) {
    return Parser(text, operands, place).instructions();
}

} // namespace warpshop_cpu::ptx
