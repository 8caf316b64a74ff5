#include "watch/attempt.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"

/* The child's exit status holds both of its results. */
static const Status statuses[] = {STATUS_FINE, STATUS_WRONG, STATUS_USAGE, STATUS_CANNOT};
enum { MOST_RUNS = 256 / COUNT_OF(statuses) };

static _Noreturn void check(const Exercise *exercise, KernelPlace place, int output) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    size_t run, code = 0;
    Status status = mark_first_thing(exercise, place, &run);
    while (code + 1 < COUNT_OF(statuses) && statuses[code] != status)
        code++;
    exit((int)(code + COUNT_OF(statuses) * (run < MOST_RUNS ? run : 0)));
}

Attempt attempt_start(const Exercise *exercise, KernelPlace place) {
    Attempt attempt = {.output = -1, .text = "", .status = STATUS_CANNOT};
    int ends[2] = {-1, -1};
    fflush(NULL);
    pid_t process = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (process == 0)
        check(exercise, place, ends[1]);
    if (process < 0)
        attempt.text = text_format("SKIPPED the check cannot start: %m");
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        return attempt;
    }
    setpgid(process, process);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    attempt.process = process;
    attempt.output = ends[0];
    return attempt;
}

static void read_output(Attempt *attempt) {
    char chunk[16 * KIB];
    for (ssize_t got;
         attempt->output >= 0 && (got = read(attempt->output, chunk, sizeof chunk)) >= 0;) {
        attempt->text = text_format("%s%.*s", attempt->text, (int)got, chunk);
        if (got == 0) {
            close(attempt->output);
            attempt->output = -1;
        }
    }
}

bool attempt_follow(Attempt *attempt) {
    int ending;
    read_output(attempt);
    if (!attempt->process ||
        waitpid(attempt->process, &ending, attempt->output < 0 ? 0 : WNOHANG) <= 0)
        return false;
    read_output(attempt);
    attempt->process = 0;
    attempt_stop(attempt);
    if (WIFEXITED(ending)) {
        attempt->status = statuses[WEXITSTATUS(ending) % COUNT_OF(statuses)];
        attempt->run = WEXITSTATUS(ending) / COUNT_OF(statuses);
    } else {
        attempt->text = text_format("SKIPPED the check was ended: %s", strsignal(WTERMSIG(ending)));
    }
    return true;
}

void attempt_stop(Attempt *attempt) {
    if (attempt->process && kill(-attempt->process, SIGKILL) == 0)
        while (waitpid(attempt->process, NULL, 0) < 0 && errno == EINTR)
            continue;
    if (attempt->output >= 0)
        close(attempt->output);
    attempt->process = 0;
    attempt->output = -1;
}
