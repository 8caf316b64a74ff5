// For a library, such as Thrust, whose work on the device is done by loops on the host.
#pragma once
#include "language.h"

namespace warpshop_cpu {

// A copy may carry bytes that nothing wrote, and runs no device code.
enum class LibraryWork : unsigned char { none, copy, algorithm };

// Waits for the stream. While it lives, this host thread may use device memory, within its bounds.
// In a kernel it does nothing.
class LibraryCall {
  public:
    LibraryCall(cudaStream_t stream, LibraryWork work);
    ~LibraryCall();

  private:
    LibraryWork outer;
};

bool in_kernel();

// As cudaMalloc and its kin, but findings name the program's call of the library. The first throws
// std::bad_alloc.
void *library_allocate(size_t bytes, Space space);
void library_free(void *memory, Space space);

} // namespace warpshop_cpu
