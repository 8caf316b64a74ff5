#include "grade/workers.h"

#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"

/* A log gets a line for each tenth. */
static void show_progress(const Workload *load, size_t done) {
    bool is_terminal = isatty(STDERR_FILENO);
    if (is_terminal || done == load->count ||
        (load->count > 10 &&
         (done == 0 || done * 10 / load->count != (done - 1) * 10 / load->count)))
        fprintf(stderr, "%s: %zu of %zu%s", load->doing, done, load->count,
                is_terminal && done < load->count ? "\r" : "\n");
}

static const char *answer_file(const char *folder, size_t index) {
    return text_format("%s/%zu", folder, index);
}

static _Noreturn void work(const Workload *load, size_t index, const char *folder) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    Problem problem = load->work(index, load->context);
    problem = problem ? problem : "";
    file_write(answer_file(folder, index), problem, strlen(problem), 0600);
    _exit(EXIT_SUCCESS);
}

Problem workers_run(Workload load, Problem **problems) {
    *problems = pool_alloc((load.count + 1) * sizeof **problems);
    if (!load.count)
        return NULL;
    const char *folder;
    TRY(folder_scratch(&folder));
    show_progress(&load, 0);
    fflush(NULL);
    for (size_t started = 0, done = 0; done < load.count;) {
        if (started == load.count || (long)(started - done) == load.at_once) {
            wait(NULL);
            show_progress(&load, ++done);
            continue;
        }
        pid_t child = fork();
        if (child < 0)
            return text_format("cannot start a process: %m");
        if (child == 0)
            work(&load, started, folder);
        started++;
    }
    for (size_t i = 0; i < load.count; i++) {
        Contents answer;
        if (file_read(answer_file(folder, i), MIB, &answer))
            (*problems)[i] = "the process that had this work was killed, or the disk is full";
        else if (answer.size)
            (*problems)[i] = answer.text;
    }
    return NULL;
}
