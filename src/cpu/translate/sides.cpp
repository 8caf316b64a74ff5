// nvcc reads a file twice, for the host and for the device, and only the device has __CUDA_ARCH__.
// This edits the host's reading into one program: each function takes the text of the side that it
// runs on, and one that runs on both chooses when it is called.
#include "rewrite.h"

#include <algorithm>
#include <map>
#include <set>

namespace {

struct Declaration {
    size_t start, end;       // its first and last tokens
    size_t parameters, body; // size() if it is no function; `end` if it has no braces of its own
    bool is_scope;           // a namespace, a class or an extern "C" block
};

struct Reading {
    Source &source;
    const Declaration &is;

    bool is_function() const {
        return is.parameters < is.end;
    }
    bool has_body() const {
        return is.body < is.end;
    }
    bool says(std::initializer_list<std::string_view> words) const {
        for (size_t at = is.start; at < std::min(is.body, is.parameters); at++)
            if (source.is(at, words))
                return true;
        return false;
    }
    bool on_device() const {
        return says({"__device__", "__global__", "__constant__", "__managed__", "__shared__"});
    }
    bool on_host() const {
        return !on_device() || says({"__host__"});
    }

    // Of a variable or a type, this is the last word outside brackets before its value.
    std::string_view name() const {
        if (is_function())
            return source[is.parameters - 1];
        std::string_view last;
        for (size_t at = is.start; at < is.body && !source.is(at, {"="}); at++) {
            if (source.is(at, {"(", "[", "{"}))
                at = source.partner(at);
            else if (skip_decoration(source, at) != at)
                at = skip_decoration(source, at);
            else if (source.is_name(at))
                last = source[at];
        }
        return last;
    }

    // What the two readings of one declaration have in common. A macro often adds the words that
    // are left out here on one side only.
    std::string key() const {
        std::string text;
        for (size_t at = is.start; at < is.body; at++) {
            if (source.is(at, {"__launch_bounds__", "__attribute__"}))
                at = source.partner(at + 1);
            else if (!is_function())
                text += source.join(at, at + 1) + ' ';
            else if (!source.is(at, {"__host__", "__device__", "inline", "static"}))
                text += std::string(source[at]) + ' ';
        }
        return has_body() ? text + '{' : text;
    }
};

bool opens_scope(const Source &source, size_t start, size_t brace) {
    bool scope = source.is(brace - 2, {"extern"});
    for (size_t at = start; at < brace; at = skip_decoration(source, at) + 1) {
        if (source.is(at, {"=", "enum"}))
            return false;
        scope |= source.is(at, {"namespace", "struct", "class", "union"});
    }
    return scope;
}

Declaration declaration_at(const Source &source, size_t start, size_t limit) {
    if (source.is(start, {"public", "protected", "private"}))
        return {start, start + 1, source.size(), start + 1, false};
    const size_t parameters = find_parameters(source, start);
    const size_t body = parameters < limit ? find_body(source, parameters) : limit;
    if (body < limit)
        return {start, source.partner(body), parameters, body, false};
    size_t at = start;
    for (; at + 1 < limit && !source.is(at, {";"}); at++) {
        if (source.is(at, {"{"}) && source.partner(at) < limit && opens_scope(source, start, at))
            return {start, source.partner(at), source.size(), at, true};
        if (source.is(at, {"(", "[", "{"}))
            at = std::min(source.partner(at), limit - 2);
    }
    return {start, at, parameters < at ? parameters : source.size(), at, false};
}

// System headers are the same on both sides.
std::vector<Declaration> own_declarations(const Source &source, size_t at, size_t limit) {
    std::vector<Declaration> found;
    for (; at < limit; at++) {
        if (!source.is_own(at) || source.is(at, {";"}))
            continue;
        found.push_back(declaration_at(source, at, limit));
        at = std::max(at, found.back().end);
    }
    return found;
}

std::vector<Function> device_lambdas(const Reading &function) {
    const Source &source = function.source;
    std::vector<Function> lambdas;
    for (size_t at = function.is.body; at < function.is.end; at++) {
        if (!source.is(at, {"__device__", "__host__"}) || !source.is(at - 1, {"]"}))
            continue;
        Function lambda = {at};
        for (; source.is(at, {"__device__", "__host__"}); at++)
            lambda.on_host |= source.is(at, {"__host__"});
        lambda.body = source.is(at, {"{"}) ? at : find_body(source, at);
        at = lambda.end = source.partner(lambda.body);
        if (at < source.size())
            lambdas.push_back(lambda);
    }
    return lambdas;
}

class Joiner {
  public:
    Joiner(Source &host, Source &device) : host(host), device(device) {}

    void join() {
        // A constant or a type that differs gets a second name for the device, which may in turn
        // make others differ.
        for (size_t known = ~size_t(0); known != renamed.size();) {
            known = renamed.size();
            join_scope(0, host.size(), 0, device.size(), false);
        }
        editing = true;
        join_scope(0, host.size(), 0, device.size(), false);
        for (const auto &[next, text] : additions)
            next < host.size() ? host.prepend(next, text + host.marker(next))
                               : host.append(next - 1, text);
    }

  private:
    Source &host, &device;
    std::set<std::string_view> renamed;
    std::map<size_t, std::string> additions; // by the token that they go before
    bool editing = false;

    [[noreturn]] static void refuse(const Reading &reading) {
        reading.source.refuse(reading.is.start, "a declaration that depends on __CUDA_ARCH__");
    }

    void rename(std::string_view name) {
        if (!renamed.insert(name).second)
            return;
        for (size_t at = 0; at < device.size(); at++)
            if (device[at] == name && device.is_own(at) && !device.is(at - 1, {"."}) &&
                !device.spells(at - 2, "->"))
                device.append(at, "_on_device");
    }

    void take(size_t first, size_t last, size_t device_first, size_t device_last) {
        host.erase(first, last + 1);
        host.replace(first, device.quote(device_first, device_last) + host.marker(first));
    }

    void join_bodies(size_t body, size_t device_body, bool on_host) {
        const size_t end = host.partner(body), device_end = device.partner(device_body);
        if (host.join(body, end) == device.join(device_body, device_end))
            return;
        if (!on_host)
            return take(body, end, device_body, device_end);
        host.prepend(body, "{ if (::warpshop_cpu::on_device())" +
                               device.quote(device_body, device_end) + host.marker(body) + "else ");
        host.append(end, "}");
    }

    void join_functions(const Reading &ours, const Reading &theirs) {
        if (!ours.on_host())
            return take(ours.is.start, ours.is.end, theirs.is.start, theirs.is.end);
        if (theirs.on_device() && !ours.on_device()) {
            size_t first = ours.is.start;
            while (host.is(first, {"template"}))
                first = skip_decoration(host, first + 1) + 1;
            host.prepend(first, "__host__ __device__ ");
        }
        if (!ours.has_body())
            return;
        if (theirs.on_device() || ours.says({"constexpr"})) {
            for (size_t at = theirs.is.start; at < theirs.is.body; at++)
                if (renamed.count(device[at]) && !device.is(at + 1, {",", ")", "="}))
                    refuse(theirs);
            return join_bodies(ours.is.body, theirs.is.body, true);
        }
        const auto lambdas = device_lambdas(ours), others = device_lambdas(theirs);
        for (size_t i = 0; i < lambdas.size(); i++) {
            if (lambdas.size() != others.size())
                refuse(ours);
            join_bodies(lambdas[i].body, others[i].body, lambdas[i].on_host);
        }
    }

    // What only the device has goes in before `next`. Gives whether it replaces its namesake.
    bool add(const Reading &theirs, const Declaration *namesake, size_t next, bool in_class) {
        const bool replaces = namesake && !Reading{host, *namesake}.on_host();
        if (namesake && !replaces && !theirs.is_function())
            rename(theirs.name());
        if (!editing || (namesake && theirs.is_function() && !theirs.on_device()))
            return false;
        if (in_class && !theirs.is_function())
            refuse(theirs);
        additions[next] += device.quote(theirs.is.start, theirs.is.end) + ";";
        return replaces;
    }

    void join_scope(size_t first, size_t limit, size_t device_first, size_t device_limit,
                    bool in_class) {
        const auto ours = own_declarations(host, first, limit);
        const auto theirs = own_declarations(device, device_first, device_limit);
        std::vector<std::string> keys;
        for (const Declaration &one : ours)
            keys.push_back(Reading{host, one}.key());

        // For each of the device's declarations, the host's that comes next, and whether it
        // matches.
        std::vector<std::pair<size_t, bool>> places;
        std::vector<bool> matched(ours.size());
        size_t next = 0;
        for (const Declaration &one : theirs) {
            const size_t match =
                std::find(keys.begin() + next, keys.end(), Reading{device, one}.key()) -
                keys.begin();
            places.emplace_back(match < ours.size() ? match : next, match < ours.size());
            if (match < ours.size())
                matched[match] = true, next = match + 1;
        }

        std::vector<bool> replaced(ours.size());
        for (size_t i = 0; i < theirs.size(); i++) {
            const auto [place, matches] = places[i];
            const Reading other = {device, theirs[i]};
            if (matches && other.is.is_scope) {
                join_scope(ours[place].body + 1, ours[place].end, other.is.body + 1, other.is.end,
                           !other.says({"namespace", "extern"}));
            } else if (matches && other.is_function() && editing) {
                join_functions({host, ours[place]}, other);
            } else if (!matches) {
                size_t same = 0;
                while (same < ours.size() &&
                       (matched[same] || Reading{host, ours[same]}.name() != other.name()))
                    same++;
                if (add(other, same < ours.size() ? &ours[same] : nullptr,
                        place < ours.size() ? ours[place].start : limit, in_class))
                    replaced[same] = true;
            }
        }
        for (size_t i = 0; editing && i < ours.size(); i++)
            if (!matched[i])
                keep_or_drop({host, ours[i]}, replaced[i], in_class);
    }

    void keep_or_drop(const Reading &ours, bool replaced, bool in_class) {
        if (ours.says({"__global__"}) || (in_class && !ours.is_function()))
            refuse(ours);
        if (replaced || (ours.is_function() && !ours.on_host()))
            host.erase(ours.is.start, ours.is.end + 1);
    }
};

} // namespace

void join_sides(Source &host, Source &device) {
    Joiner(host, device).join();
}
