// The worker: it takes the student's function through the sizes, from the smallest up.
#pragma once

namespace warpshop {

// Does what the program's arguments ask.
[[noreturn]] void work(int count, char **words);

} // namespace warpshop
