#include "base/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/process.h"
#include "base/report.h"

enum { PAUSE_MICROSECONDS = 10000, NOTICEABLE_TRIES = 200 };

Problem lock_take(const char *path, double most_seconds, Lock *lock) {
    lock->descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (lock->descriptor < 0)
        return text_format("cannot write %s: %m", path);
    double deadline = clock_seconds() + most_seconds;
    for (long tries = 0; clock_seconds() < deadline; tries++) {
        if (lockf(lock->descriptor, F_TLOCK, 0) == 0 || (errno != EAGAIN && errno != EACCES))
            return NULL;
        if (tries == NOTICEABLE_TRIES)
            say("Waiting for another warpshop that is at work here.");
        usleep(PAUSE_MICROSECONDS);
    }
    lock_release(lock);
    return text_format("another warpshop holds the lock %s; 'jobs' shows a stopped one", path);
}

void lock_release(Lock *lock) {
    if (lock->descriptor >= 0)
        close(lock->descriptor);
    lock->descriptor = -1;
}
