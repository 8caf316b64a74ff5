// The kernel checker, which each NAME.cu here includes. The program starts as a supervisor, and
// runs itself again as each worker.
#pragma once

#include "supervisor.cuh"
#include "worker.cuh"

// The constructors of the student's globals run before main, and could print or exit. So the
// supervisor does all its work before them. glibc gives a constructor the arguments of main.
__attribute__((constructor(101))) static void supervise_first(int argc, char **) {
    if (argc > 1 || getenv(TOKEN_VARIABLE))
        return;
    const int status = supervise();
    fflush(NULL);
    _exit(status);
}

int main(int argc, char **argv) {
    work(argc - 1, argv + 1);
}
