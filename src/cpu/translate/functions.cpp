// Kernels and their launches.
#include "rewrite.h"

size_t skip_decoration(const Source &source, size_t at) {
    if (source.is(at, {"__attribute__", "alignas", "decltype", "__typeof__", "__launch_bounds__"}))
        return source.partner(at + 1);
    if (source.spells(at, "[["))
        return source.partner(at);
    return source.is(at, {"<"}) ? source.angle_partner(at) : at;
}

size_t find_parameters(const Source &source, size_t at) {
    for (; at < source.size(); at = skip_decoration(source, at) + 1) {
        if (source.is(at, {"operator"})) {
            for (at += 2; at < source.size() && !source.is(at, {"("});)
                at++;
            return at;
        }
        if (source.is(at, {"("})) {
            const bool pointer_or_value =
                source.is(at + 1, {"*", "-"}) || isdigit(source[at + 1].data()[0]);
            return pointer_or_value ? source.size() : at;
        }
        if (source.is(at, {"[", "=", ";", ",", "{"}) && !source.spells(at, "[["))
            break;
    }
    return source.size();
}

size_t find_body(const Source &source, size_t parameters) {
    bool initialisers = false;
    for (size_t at = source.partner(parameters) + 1; at < source.size(); at++) {
        initialisers |= source.is(at, {":"});
        if (source.is(at, {";"}))
            break;
        if (source.is(at, {"{"}) && !(initialisers && !source.is(at - 1, {")", "}"})))
            return source.partner(at) < source.size() ? at : source.size();
        if (source.is(at, {"(", "{"}))
            at = source.partner(at);
    }
    return source.size();
}

size_t declaration_start(const Source &source, size_t at) {
    while (at > 0 && !source.is(at - 1, {";", "{", "}", ":"}))
        at = source.is(at - 1, {")"}) && source.partner(at - 1) < at ? source.partner(at - 1)
                                                                     : at - 1;
    return at;
}

namespace {

bool ends_operand(const Source &source, size_t at) {
    return source.is(at, {">", "]"}) ||
           (source.is_name(at) && !source.is(at, {"return", "else", "do", "if", "for", "while"}));
}

// Walks back from <<< over a name such as space::kernel<int>, table[i].kernel or (*pointer).
size_t start_of_kernel_name(const Source &source, size_t launch) {
    size_t at = launch - 1;
    while (at < launch) {
        if (source.is(at, {">"})) {
            at = source.angle_partner(at) - 1;
        } else if (source.is(at, {"]", ")"})) {
            at = source.partner(at);
            if (!ends_operand(source, at - 1) && !source.is(at, {"["}))
                return at;
            at--;
        } else if (!source.is_name(at)) {
            break;
        } else if (source.is(at - 1, {"::"}) && !ends_operand(source, at - 2)) {
            return at - 1;
        } else if (source.is(at - 1, {"::", "."})) {
            at -= 2;
        } else if (source.spells(at - 2, "->")) {
            at -= 3;
        } else {
            return at;
        }
    }
    source.fail(launch, "expected the name of a kernel before <<<");
}

size_t end_of_configuration(const Source &source, size_t launch) {
    for (size_t at = launch + 3; at < source.size() && !source.is(at, {";"}); at++) {
        if (source.spells(at, ">>>(") && source.partner(at + 3) < source.size())
            return at;
        if (source.is(at, {"(", "[", "{"}))
            at = source.partner(at);
    }
    source.fail(launch, "a launch is written kernel<<<blocks, threads>>>(arguments)");
}

// The places of the names of those parameters that are plainly numbers, pointers or references.
std::vector<size_t> simple_parameters(const Source &source, size_t open) {
    std::vector<size_t> names;
    for (size_t at = open + 1; at < source.partner(open); at++) {
        const bool after_type = source.is(at - 1, {"*", "&", "__restrict__", "int", "unsigned",
                                                   "long", "size_t", "float", "double"});
        const bool keyword = source.is(at, {"const", "volatile", "__restrict__", "__restrict",
                                            "int", "unsigned", "long", "short", "char", "double"});
        if (after_type && !keyword && source.is_name(at) && source.is(at + 1, {",", ")"}))
            names.push_back(at);
        if (source.is(at, {"="}))
            break; // from here on, a * may be a multiplication
        at = source.is(at, {"(", "["}) ? source.partner(at) : skip_decoration(source, at);
    }
    return names;
}

} // namespace

void rewrite_launch(Source &source, size_t at) {
    const size_t name = start_of_kernel_name(source, at);
    const size_t close = end_of_configuration(source, at);
    source.prepend(name, "(::warpshop_cpu::configure(" + source.join(at + 3, close) + "), ");
    source.erase(at, close + 3);
    source.append(source.partner(close + 3), ")");
}

namespace {

// A kernel's address is of use only to the calls that launch by it. They may be in another file, if
// this one launches nothing.
bool may_launch_by_address(const Source &source) {
    bool launches = false;
    for (size_t at = 0; at < source.size(); at++) {
        if (!source.is_own(at))
            continue;
        if (source.is(at, {"cudaLaunchKernel", "cudaLaunchCooperativeKernel", "cudaLaunchKernelExC",
                           "cudaKernelNodeParams", "cudaGraphNodeParams"}))
            return true;
        launches |= source.spells(at, "<<<");
    }
    return !launches;
}

// Code for the start of a kernel that makes its address and its parameters' types known before main
// runs. A label stands for the address, since overloads and templates have no simple name.
std::string enrolment(const Source &source, size_t parameters) {
    std::string types;
    const size_t close = source.partner(parameters);
    for (size_t at = parameters + 1; at < close; at++) {
        const bool is_default = source.is(at, {"="});
        size_t last = at;
        for (;; last++) {
            if (source.is(last, {"(", "[", "{"}))
                last = source.partner(last);
            else if (source.is(last, {"<"}) && source.angle_partner(last) < close)
                last = source.angle_partner(last);
            if (last + 1 >= close || source.is(last + 1, {",", "="}))
                break;
        }
        if (!is_default)
            types += source.join(at, last + 1);
        at = last;
    }
    return "warpshop_cpu_start: static const void *volatile warpshop_cpu_address = &&warpshop_cpu_start; "
           "struct warpshop_cpu_tag { static const void *address() { return warpshop_cpu_address; } }; "
           "(void)&::warpshop_cpu::Enrolled<warpshop_cpu_tag, void(" +
           types + ")>::done; ";
}

} // namespace

// The body becomes a closure over the parameters, so the kernel stays an ordinary function, with
// C++'s own overloads, conversions and default arguments. Simple parameters are copied out of the
// closure once, because each use of one inside it would call a hook.
void rewrite_kernel(Source &source, size_t keyword, size_t parameters, size_t body) {
    static const bool by_address = may_launch_by_address(source);
    std::string bounds = "()", inside, captures = "=";
    std::string outside = by_address ? enrolment(source, parameters) : "";
    for (size_t at = declaration_start(source, keyword); at < body; at++)
        if (source.is(at, {"__launch_bounds__"}))
            bounds = source.join(at + 1, source.partner(at + 1) + 1);
    for (const size_t at : simple_parameters(source, parameters)) {
        const std::string name(source[at]), copy = "warpshop_cpu_" + name;
        if (source.is(at - 1, {"&"})) {
            captures += ", &" + name;
            continue;
        }
        if (source.is(at - 1, {"*", "__restrict__"}))
            outside +=
                "::warpshop_cpu::check_argument((const void *)" + name + ", \"" + name + "\"); ";
        outside += "decltype(" + name + ") " + copy + " = " + name + "; ";
        inside += "decltype(" + copy + ") " + name + " = " + copy + "; ";
    }
    for (size_t at = body; at < source.partner(body); at++)
        if (source.is(at, {"__func__", "__FUNCTION__"}))
            source.replace(at, "warpshop_cpu_kernel_name");
    source.prepend(body, "{ const char *warpshop_cpu_kernel_name = __func__; " + outside +
                             "::warpshop_cpu::launch(__func__, ::warpshop_cpu::launch_bounds" +
                             bounds + ", [" + captures + "]() mutable -> void { " + inside);
    source.prepend(source.partner(body), "::warpshop_cpu::reach_end(); ");
    source.append(source.partner(body), "}); }");
}
