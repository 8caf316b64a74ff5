#include "api.h"

#include <pthread.h>
#include <utility>

namespace warpshop_cpu {
namespace {

struct ErrorText {
    cudaError_t error;
    const char *name, *text;
};

#define ERROR_ROW(name, number, text) {name, #name, text},
const ErrorText ERRORS[] = {WARPSHOP_ERRORS(ERROR_ROW)};

cudaError_t last_error, lasting_error, unseen_error;
bool lasting_error_seen;

// A program that asks for an error, or for its words, has noticed it.
cudaError_t seen(cudaError_t error) {
    if (error && std::exchange(unseen_error, cudaSuccess))
        error_was_seen();
    return error;
}

ErrorText text_of(cudaError_t error) {
    seen(error);
    for (const ErrorText &row : ERRORS)
        if (row.error == error)
            return row;
    return {error, "unrecognized error code", "unrecognized error code"};
}

} // namespace

cudaError_t fail(cudaError_t error) {
    return last_error = error;
}

cudaError_t fail(cudaError_t error, const Finding &why) {
    warn(why);
    return fail(error);
}

cudaError_t refuse(cudaError_t error, const Finding &why) {
    if (!unseen_error)
        unseen_error = error;
    report_unless_seen(why);
    return fail(error);
}

void fail_for_good(cudaError_t error) {
    lasting_error = error;
}

void forget_errors() {
    last_error = lasting_error = cudaSuccess;
    lasting_error_seen = false;
}

cudaError_t sticky_error() {
    static const pthread_t first_caller = pthread_self();
    if (!pthread_equal(first_caller, pthread_self()))
        unsupported("CUDA calls from several host threads");
    lasting_error_seen = lasting_error != cudaSuccess;
    return lasting_error ? fail(lasting_error) : cudaSuccess;
}

} // namespace warpshop_cpu

using namespace warpshop_cpu;

const char *cudaGetErrorName(cudaError_t error) {
    return text_of(error).name;
}

const char *cudaGetErrorString(cudaError_t error) {
    return text_of(error).text;
}

// As on a GPU, an error inside a kernel shows only once some other call has met it.
cudaError_t cudaPeekAtLastError() {
    return seen(lasting_error_seen ? lasting_error : last_error);
}

cudaError_t cudaGetLastError() {
    const cudaError_t error = cudaPeekAtLastError();
    last_error = cudaSuccess;
    return error;
}
