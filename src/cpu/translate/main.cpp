// translate FILE.ii: prints preprocessed CUDA C as C++ for the CPU model, line for line.
// Working after the preprocessor, it sees launches in macros and kernels in headers.
// A second file is the same source as the device sees it, if that differs.
#include "rewrite.h"

#include <cstdio>
#include <fstream>

namespace {

Function enter_function(Source &source, size_t keyword, size_t parameters) {
    Function function = {parameters};
    for (size_t at = declaration_start(source, keyword); at < parameters; at++) {
        function.on_host |= source.is(at, {"__host__"});
        function.on_device |= source.is(at, {"__device__", "__global__"});
    }
    const size_t body = find_body(source, parameters);
    if (body == source.size())
        return function;
    if (source.is(keyword, {"__global__"}))
        rewrite_kernel(source, keyword, parameters, body);
    function.body = body;
    function.end = source.partner(body);
    return function;
}

// GCC counts no steps in a loop with no code in it, such as `while (true);`.
void count_empty_loop(Source &source, size_t keyword) {
    const size_t close = source.partner(keyword + 1);
    if (!source.is(close + 1, {";"}) && !source.spells(close + 1, "{}"))
        return;
    size_t before_test = keyword + 1;
    while (source.is(keyword, {"for"}) && before_test < close && !source.is(before_test, {";"}))
        before_test++;
    if (before_test < close)
        source.append(before_test, source.is(before_test + 1, {";"}) ? "::warpshop_cpu::step()"
                                                                     : "::warpshop_cpu::step(), ");
}

bool starts_launch(const Source &source, size_t at) {
    return source.spells(at, "<<<") && !source.is(at - 1, {"operator"});
}

void refuse_unsupported(const Source &source, size_t at, const Function &function) {
    if (source.is(at, {"experimental"}) && source.is(at + 2, {"precision"}))
        source.refuse(at, "tensor-core products of 4-bit and 1-bit numbers");
    if (function.on_host)
        return;
    if (starts_launch(source, at))
        source.refuse(at, "a launch from inside a kernel");
    const bool allocates = source.is(at, {"malloc", "cudaMalloc"}) && source.is(at + 1, {"("});
    if (allocates || (source.is(at, {"new"}) && !source.is(at + 1, {"("})))
        source.refuse(at, "allocating memory inside a kernel");
}

void translate(Source &source) {
    std::vector<Function> functions;
    for (size_t at = 0; at < source.size(); at++) {
        const bool inside = !functions.empty() && functions.back().holds(at);
        if (inside)
            refuse_unsupported(source, at, functions.back());
        add_notes(source, at);
        if (starts_launch(source, at)) {
            rewrite_launch(source, at);
        } else if (inside && functions.back().on_device &&
                   source.is(at, {"asm", "__asm__", "__asm"})) {
            at = rewrite_ptx(source, at);
        } else if (source.is(at, {"__cluster_dims__"})) {
            source.refuse(at, "thread block clusters");
        } else if (source.is(at, {"__shared__", "__constant__", "__managed__"})) {
            at = rewrite_variable(source, at, inside);
        } else if (inside && source.is(at, {"while", "for"})) {
            count_empty_loop(source, at);
        } else if (inside && source.is(at, {"static"})) {
            if (find_parameters(source, at) == source.size())
                at = rewrite_variable(source, at, inside);
        } else if (source.is(at, {"__global__", "__device__", "__host__"})) {
            source.erase(at, at + 1);
            if (source.is(at + 1, {"{"}))
                continue; // a lambda with no parameters
            const size_t parameters = find_parameters(source, at);
            if (parameters < source.size() && !inside)
                functions.push_back(enter_function(source, at, parameters));
            else if (parameters == source.size() && source.is(at, {"__device__"}))
                at = rewrite_variable(source, at, inside);
        }
    }
    refuse_host_calls(source, functions);
    // Last, because a kernel may carry them before __global__ or after it.
    for (size_t at = 0; at < source.size(); at++)
        if (source.is(at, {"__launch_bounds__"}) && source.partner(at + 1) < source.size())
            source.erase(at, source.partner(at + 1) + 1);
}

std::string contents(const char *path) {
    std::ifstream file(path);
    if (!file) {
        fprintf(stderr, "translate: cannot read %s\n", path);
        exit(2);
    }
    return {std::istreambuf_iterator<char>(file), {}};
}

} // namespace

int main(int argc, char **argv) {
    if (argc != 2 && argc != 3) {
        fputs("usage: translate FILE.ii [DEVICE.ii]\n", stderr);
        return 2;
    }
    Source source(contents(argv[1]));
    if (argc == 3) {
        Source device(contents(argv[2]));
        join_sides(source, device);
        source = Source(source.edited());
    }
    translate(source);
    const std::string text = source.edited();
    fwrite(text.data(), 1, text.size(), stdout);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return 0;
    perror("translate: cannot write");
    return 2;
}
