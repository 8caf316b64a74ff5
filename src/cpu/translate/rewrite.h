// The rewrites that turn CUDA C into C++. Each takes the place of the token that calls for it.
#pragma once
#include "source.h"

// A function with a CUDA keyword. One that is only declared has no body or end.
struct Function {
    size_t parameters, body = 0, end = 0;
    bool on_host = false, on_device = false;

    bool holds(size_t at) const {
        return at > body && at < end;
    }
};

// Steps over an attribute, alignas, decltype, __launch_bounds__ or template arguments at `at`.
// Gives the last token of it, or `at` itself if there is none.
size_t skip_decoration(const Source &source, size_t at);

// The ( that opens the parameters of what is declared from `at` on; size() for a variable.
size_t find_parameters(const Source &source, size_t at);

// The { that opens the body of a function with these parameters; size() if it has none.
size_t find_body(const Source &source, size_t parameters);

// The first token of the declaration that holds `at`.
size_t declaration_start(const Source &source, size_t at);

// kernel<<<grid, block>>>(arguments), at its <<<.
void rewrite_launch(Source &source, size_t at);

// Makes the body of a __global__ function run once for each thread.
void rewrite_kernel(Source &source, size_t keyword, size_t parameters, size_t body);

// A variable in shared, device, constant or managed memory. Gives the place of its semicolon.
size_t rewrite_variable(Source &source, size_t keyword, bool in_function);

// Edits a file as the host sees it so that it also holds what only the device sees.
void join_sides(Source &host, Source &device);

// An asm statement in device code. Gives the place of its last bracket.
size_t rewrite_ptx(Source &source, size_t keyword);

// Fails if one of these, on the device alone, calls a function that is on the host alone.
void refuse_host_calls(const Source &source, const std::vector<Function> &functions);

// Tells the runtime about the call at `at`, if it is one of those that it needs to know more of.
void add_notes(Source &source, size_t at);
