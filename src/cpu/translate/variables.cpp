// Variables in shared, device, constant and managed memory.
#include "rewrite.h"

#include <set>

namespace {

struct Declaration {
    size_t start, end;         // its first token and its semicolon
    std::vector<size_t> names; // what it declares
    bool initialised = false;

    bool has(const Source &source, std::string_view word) const {
        for (size_t at = start; at < end; at++)
            if (source[at] == word)
                return true;
        return false;
    }
};

size_t end_of_initialiser(const Source &source, size_t at) {
    for (; at < source.size() && !source.is(at, {",", ";"}); at++)
        if (source.is(at, {"(", "[", "{"}))
            at = source.partner(at);
    return at;
}

// In each declarator, the name is the last word outside brackets, or the word in (*name).
Declaration parse(const Source &source, size_t keyword) {
    Declaration found{declaration_start(source, keyword), 0, {}};
    size_t name = keyword;
    for (size_t at = found.start; at < source.size(); at++) {
        if (source.is(at, {"="})) {
            found.initialised = true;
            at = end_of_initialiser(source, at);
        }
        if (source.is(at, {",", ";"})) {
            found.names.push_back(name);
            found.end = at;
            if (source.is(at, {";"}))
                return found;
        } else if (skip_decoration(source, at) != at) {
            at = skip_decoration(source, at);
        } else if (source.is(at, {"(", "[", "{"})) {
            name = source.spells(at, "(*") ? at + 2 : name;
            at = source.partner(at);
        } else if (source.is_name(at)) {
            name = at;
        }
    }
    source.fail(keyword, "expected ';' at the end of this declaration");
}

std::string announce(const std::string &name, const char *space, size_t unique, bool in_function) {
    const std::string address = "__builtin_addressof(" + name + ")";
    const std::string call = "::warpshop_cpu::declare(" + address + ", sizeof " + name + ", \"" +
                             name + "\", ::warpshop_cpu::Space::" + space +
                             ", ::warpshop_cpu::shape_of(" + address + "));";
    return in_function ? call
                       : "static bool warpshop_cpu_known" + std::to_string(unique) + " = " + call;
}

// An extern declaration may be repeated in one scope, but the reference that it becomes may not.
bool is_repeated(const Source &source, size_t name) {
    static std::set<std::pair<size_t, std::string_view>> declared;
    size_t scope = name;
    while (scope < source.size() && !source.is(scope, {"{"}))
        scope = std::min(source.is(scope, {"}"}) ? source.partner(scope) : scope, scope) - 1;
    return !declared.insert({scope, source[name]}).second;
}

// The declaration becomes a typedef, and each name a reference into storage with wide margins.
void rewrite_shared(Source &source, const Declaration &declaration, bool in_function) {
    if (declaration.initialised)
        source.fail(
            declaration.start,
            "a __shared__ variable cannot have an initialiser: let one thread assign it, then call __syncthreads()");
    const bool is_extern = declaration.has(source, "extern");
    for (size_t at = declaration.start; at < declaration.end; at++) {
        if (source.is(at, {"alignas"}))
            source.erase(at, skip_decoration(source, at) + 1);
        else if (source.is(at, {"{", "["}))
            at = source.partner(at);
        else if (source.is(at, {"static", "extern"}))
            source.erase(at, at + 1);
    }
    source.prepend(declaration.start, "typedef ");
    for (const size_t at : declaration.names) {
        const std::string name(source[at]), type = "warpshop_cpu_type" + std::to_string(at);
        // With a size of its own it is an ordinary shared array to nvcc, extern or not.
        const bool dynamic = is_extern && source.spells(at + 1, "[]");
        const std::string storage = dynamic ? "::warpshop_cpu::dynamic_shared"
                                            : "warpshop_cpu_storage" + std::to_string(at);
        source.replace(at, type);
        if (is_extern && is_repeated(source, at))
            continue;
        if (!dynamic)
            source.append(declaration.end, " alignas(::warpshop_cpu::PAGE) static char " + storage +
                                               "[sizeof(" + type +
                                               ") + 2 * ::warpshop_cpu::SHARED_MARGIN];");
        source.append(declaration.end, " static " + type + " &" + name + " = reinterpret_cast<" +
                                           type + " &>(" + storage +
                                           "[::warpshop_cpu::SHARED_MARGIN]);");
        if (!dynamic)
            source.append(declaration.end, announce(name, "shared", at, in_function));
    }
}

void rewrite_global(Source &source, const Declaration &declaration, size_t keyword,
                    bool in_function) {
    if (declaration.has(source, "template"))
        source.refuse(keyword, "a template variable in device memory");
    if (declaration.has(source, "extern") && !declaration.initialised)
        return;
    // A static local has no keyword of its own, and its function may run on the host too.
    const char *space = declaration.has(source, "__constant__")                 ? "constant"
                        : declaration.has(source, "__managed__") || in_function ? "managed"
                                                                                : "device";
    source.append(keyword, " __attribute__((aligned(::warpshop_cpu::PAGE))) ");
    for (const size_t at : declaration.names)
        source.append(declaration.end, announce(std::string(source[at]), space, at, in_function));
}

} // namespace

size_t rewrite_variable(Source &source, size_t keyword, bool in_function) {
    const Declaration declaration = parse(source, keyword);
    for (size_t at = keyword; at < declaration.end; at++)
        if (source.is(at, {"__device__", "__shared__", "__constant__", "__managed__"}))
            source.erase(at, at + 1);
    if (declaration.has(source, "__shared__"))
        rewrite_shared(source, declaration, in_function);
    else if (!in_function ||
             !(declaration.has(source, "const") || declaration.has(source, "constexpr")))
        rewrite_global(source, declaration, keyword, in_function);
    return declaration.end;
}
