#include "watch.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace warpshop {

enum { NOT_STARTED = 127, LISTEN_BYTES = 1 << 16 };

// The model's limit is on processor time (see announce_call), so this one is for code that sleeps.
enum { MODEL_PATIENCE = 6 };

[[noreturn]] static void become_worker(const char *const *arguments, const char *token,
                                       int output) {
    const struct rlimit no_core = {0, 0};
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &no_core);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    setenv(TOKEN_VARIABLE, token, 1);
    execvp(arguments[0], (char *const *)arguments);
    _exit(NOT_STARTED);
}

struct Listener {
    Transcript &transcript;
    const char *token;
    bool sanitized;
    double deadline;
    char buffer[LISTEN_BYTES + 1];
    size_t held;

    void allow(double seconds) {
        deadline = wall_seconds() + seconds;
    }

    // A report can follow something printed with no line end.
    void hear_line(char *line) {
        char *report = strstr(line, token);
        if (report)
            *report = '\0';
        if (*line)
            hear_printed(transcript, line, sanitized);
        if (!report)
            return;
        report += strlen(token);
        hear_message(transcript, (Message)*report, report + (*report != '\0'));
        const int limit = transcript.time_limit * (backend::IS_MODEL ? MODEL_PATIENCE : 1);
        allow(limit ? limit : CHECKER_SECONDS);
    }

    // False at the end of the output.
    bool hear_more(int input) {
        const ssize_t count = read(input, buffer + held, LISTEN_BYTES - held);
        for (ssize_t i = 0; i < count; i++, held++)
            buffer[held] = buffer[held] ? buffer[held] : '?';
        buffer[held] = '\0';
        char *line = buffer;
        for (char *end; (end = strchr(line, '\n')); line = end + 1) {
            *end = '\0';
            hear_line(line);
        }
        if (count <= 0)
            hear_line(line);
        // Of an endless line only the end is kept, which may be the start of a report.
        if (line == buffer && held == LISTEN_BYTES)
            line += LISTEN_BYTES - LINE_BYTES;
        held -= line - buffer;
        memmove(buffer, line, held);
        return count > 0;
    }
};

Worker start_worker(const char *const *arguments, const char *token) {
    int ends[2];
    const pid_t pid = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (pid < 0) {
        perror("FAILED the checker cannot start a process");
        _exit(1);
    }
    if (pid == 0)
        become_worker(arguments, token, ends[1]);
    close(ends[1]);
    return {pid, ends[0]};
}

static void stop_worker(Worker worker) {
    kill(-worker.pid, SIGKILL);
    kill(worker.pid, SIGKILL); // it may not have made its group yet
    waitpid(worker.pid, nullptr, 0);
}

Transcript &watch_worker(Worker worker, const char *token, bool sanitized) {
    Transcript &transcript = *new Transcript();
    Listener listener = {transcript, token, sanitized, 0, "", 0};
    listener.allow(CHECKER_SECONDS);
    struct pollfd output = {worker.output, POLLIN, 0};
    for (bool ended = false; !transcript.timed_out;) {
        if (poll(&output, 1, ended ? 0 : output.fd < 0 ? 1 : 50) > 0)
            output.fd = listener.hear_more(output.fd) ? output.fd : -1;
        else if (ended)
            break;
        else
            ended = waitpid(worker.pid, &transcript.status, WNOHANG) == worker.pid;
        transcript.timed_out = wall_seconds() > listener.deadline;
    }
    if (transcript.timed_out)
        stop_worker(worker);
    close(worker.output);
    return transcript;
}

} // namespace warpshop
