// Lets a thrust::system_error carry one of the runtime's errors.
#pragma once
#include <thrust/system_error.h>

THRUST_NAMESPACE_BEGIN
namespace system {

inline const error_category &cuda_category() {
    static const struct : error_category {
        const char *name() const override {
            return "cuda";
        }
        std::string message(int error) const override {
            return std::string(cudaGetErrorName(cudaError_t(error))) + ": " +
                   cudaGetErrorString(cudaError_t(error));
        }
    } category{};
    return category;
}

} // namespace system

using system::cuda_category;
THRUST_NAMESPACE_END
