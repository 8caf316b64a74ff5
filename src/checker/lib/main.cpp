// The kernel checker starts as a supervisor, and runs itself again as each worker.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "channel.h"
#include "supervisor.h"
#include "worker.h"

// The constructors of the student's globals run before main, and could print or exit. So the
// supervisor does all its work before them. glibc gives a constructor the arguments of main.
__attribute__((constructor(101))) static void supervise_first(int argc, char **argv) {
    const bool has_outcome = (argc == 3 || argc == 4) && strcmp(argv[1], "--outcome") == 0;
    if ((argc > 1 && !has_outcome) || warpshop::is_supervised())
        return;
    const int status =
        warpshop::supervise(has_outcome ? argv[2] : nullptr, argc == 4 ? argv[3] : nullptr);
    fflush(nullptr);
    _exit(status);
}

int main(int argc, char **argv) {
    warpshop::work(argc - 1, argv + 1);
}
