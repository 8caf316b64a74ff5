// Which threads an atomic, a barrier or a pipeline of libcu++ is for.
#pragma once

namespace cuda {
enum thread_scope {
    thread_scope_system,
    thread_scope_device,
    thread_scope_block,
    thread_scope_thread = 10
};
} // namespace cuda
