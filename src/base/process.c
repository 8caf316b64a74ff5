#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/files.h"
#include "base/report.h"

enum { MOST_KEPT = 16 * MIB, CHUNK = 64 * KIB, TICK_MILLISECONDS = 20, NOT_STARTED = 127 };

/* One of the child's outputs, while it is collected. */
typedef struct {
    int ends[2];
    char *text;
    size_t size;
} Pipe;

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

const char *process_find(const char *name) {
    const char *search = getenv("PATH");
    Strings folders = text_split(search ? search : "", ":");
    LIST_EACH (folder, folders) {
        const char *path = path_join(*folder, name);
        if (access(path, X_OK) == 0 && !folder_exists(path))
            return path;
    }
    return NULL;
}

char *process_command_line(const char *const *arguments) {
    Strings words = {0};
    for (; *arguments; arguments++)
        LIST_ADD(&words, text_shell_word(*arguments));
    return text_join(words, " ");
}

/* In the child. If the program cannot start, errno goes down the `failure` pipe. */
static _Noreturn void become(const Process *process, const Pipe pipes[2], int failure) {
    if (process->time_limit > 0) {
        /* Its own group can be killed whole, but no longer hears Ctrl-C: so it dies with us. */
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    }
    if (!process->keeps_input)
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    if (process->mode != OUTPUT_SHOWN) {
        dup2(pipes[0].ends[1], STDOUT_FILENO);
        dup2(pipes[process->mode == OUTPUT_COLLECTED].ends[1], STDERR_FILENO);
    }
    for (const char *const *change = process->environment; change && *change; change++) {
        if (strchr(*change, '='))
            putenv((char *)*change);
        else
            unsetenv(*change);
    }
    if (!process->folder || chdir(process->folder) == 0)
        execvp(process->arguments[0], (char *const *)process->arguments);
    _exit(write(failure, &errno, sizeof errno) < 0 ? EXIT_FAILURE : NOT_STARTED);
}

/* Returns false at the pipe's end. */
static bool read_chunk(Pipe *pipe) {
    if (pipe->size > MOST_KEPT) {
        memmove(pipe->text + MOST_KEPT / 2, pipe->text + pipe->size - MOST_KEPT / 4, MOST_KEPT / 4);
        pipe->size = MOST_KEPT / 2 + MOST_KEPT / 4;
    }
    pipe->text = pool_resize(pipe->text, pipe->size + CHUNK + 1);
    ssize_t count = read(pipe->ends[0], pipe->text + pipe->size, CHUNK);
    for (ssize_t i = 0; i < count; i++, pipe->size++)
        if (!pipe->text[pipe->size])
            pipe->text[pipe->size] = '?';
    pipe->text[pipe->size] = '\0';
    return count > 0;
}

/* Collects until the child ends. It does not wait for a daemon that keeps the pipes open. */
static void supervise(pid_t child, const Process *process, Pipe pipes[2], Outcome *outcome) {
    struct pollfd watched[2] = {{pipes[0].ends[0], POLLIN, 0}, {pipes[1].ends[0], POLLIN, 0}};
    double deadline = clock_seconds() + process->time_limit;
    int status = 0;
    for (int last_reads = MIB / CHUNK, ended = false; last_reads > 0; last_reads -= ended) {
        ended = ended || waitpid(child, &status, WNOHANG) != 0;
        bool open = watched[0].fd >= 0 || watched[1].fd >= 0;
        int ready = poll(watched, 2, ended ? 0 : open ? TICK_MILLISECONDS : 1);
        for (int i = 0; ready > 0 && i < 2; i++)
            if (watched[i].revents && !read_chunk(&pipes[i]))
                watched[i].fd = -1;
        if (ended || process->time_limit <= 0)
            continue;
        if (process->overrun && !outcome->overrun)
            outcome->overrun = process->overrun(child, process->context);
        outcome->timed_out = clock_seconds() > deadline;
        if (outcome->timed_out || outcome->overrun)
            kill(-child, SIGKILL);
    }
    outcome->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    outcome->status = outcome->signal ? 128 + outcome->signal : WEXITSTATUS(status);
}

Problem process_run(Process process, Outcome *outcome) {
    *outcome = (Outcome){.status = NOT_STARTED, .output = "", .errors = ""};
    if (process.announce)
        say("$ %s", process_command_line(process.arguments));
    fflush(NULL);

    Pipe pipes[2] = {{.text = pool_alloc(1)}, {.text = pool_alloc(1)}};
    int failure[2];
    if (pipe2(pipes[0].ends, O_CLOEXEC) || pipe2(pipes[1].ends, O_CLOEXEC) ||
        pipe2(failure, O_CLOEXEC))
        return text_format("cannot run %s: %s", process.arguments[0], strerror(errno));
    pid_t child = fork();
    if (child == 0)
        become(&process, pipes, failure[1]);
    int error = child < 0 ? errno : 0;
    close(pipes[0].ends[1]);
    close(pipes[1].ends[1]);
    close(failure[1]);

    if (child > 0) {
        if (read(failure[0], &error, sizeof error) != sizeof error)
            error = 0;
        supervise(child, &process, pipes, outcome);
    }
    close(pipes[0].ends[0]);
    close(pipes[1].ends[0]);
    close(failure[0]);
    outcome->output = pipes[0].text;
    outcome->errors = pipes[1].text;
    return error ? text_format("cannot run %s: %s", process.arguments[0], strerror(error)) : NULL;
}
