#include "queue/follow.h"

#include <math.h>
#include <string.h>

#include "base/files.h"
#include "base/process.h"
#include "base/report.h"
#include "queue/tail.h"

/* Thirty students waiting at once ask the controller twice a second between them. */
static const double FIRST_GAP = 0.2, GAP_GROWTH = 1.5, LONGEST_GAP = 15;
enum { LAG_SECONDS = 60, BRIEF_LAG_SECONDS = 2, MOST_FAILED_ASKS = 5 };

typedef struct {
    const Follow *follow;
    Jobs *ended;
    Job job; /* the one in hand, as last seen; its id is NULL between two */
    Tail tail;
    double gap; /* seconds until the controller is asked again */
} Following;

static bool is_done(const Following *following, const Job *job) {
    LIST_EACH (ended, *following->ended)
        if (text_equal(ended->id, job->id))
            return true;
    return false;
}

/* The first that we have not seen to its end, or NULL. */
static const Job *next_job(const Following *following, Jobs jobs) {
    LIST_EACH (job, jobs)
        if (!is_done(following, job))
            return job;
    return NULL;
}

static bool is_news(const Job *before, const Job *now) {
    return !text_equal(before->id, now->id) || !text_equal(before->state, now->state) ||
           !text_equal(before->reason, now->reason);
}

/* Watches the file until it is time to ask the controller. That is at once if the output has just
 * begun or ended, since looking at a file costs the controller nothing. */
static void watch_output(Following *following) {
    const char *path = following->job.id ? following->job.output : "";
    bool existed = file_exists(path), was_whole = following->tail.saw_marker;
    double deadline = clock_seconds() + following->gap;
    following->gap = fmin(following->gap * GAP_GROWTH, LONGEST_GAP);
    while (clock_seconds() < deadline && !interrupt_signal()) {
        tail_pause();
        /* While it waits, a file of that name can only be an earlier job's. */
        if (following->job.id && !job_is_waiting(&following->job))
            tail_show(&following->tail, path, false);
        if (following->tail.saw_marker != was_whole || (!existed && file_exists(path))) {
            following->gap = FIRST_GAP;
            return;
        }
    }
}

/* A script that Slurm killed may never print its marker, and one that never started has no file. */
static double lag_to_allow(const Job *job) {
    if (!*job->nodes)
        return 0;
    bool ran_to_end = text_equal(job->state, "COMPLETED") || text_equal(job->state, "FAILED");
    return ran_to_end && !job->signal ? LAG_SECONDS : BRIEF_LAG_SECONDS;
}

static void finish_output(Following *following) {
    const Job *job = &following->job;
    Tail *tail = &following->tail;
    double start = clock_seconds(), lag = lag_to_allow(job);
    bool told = tail->quiet;
    for (;; tail_pause()) {
        tail_show(tail, job->output, false);
        double waited = clock_seconds() - start;
        if (tail->saw_marker || (!tail->marker && tail->shown) || waited >= lag ||
            interrupt_signal())
            break;
        if (!told && waited > BRIEF_LAG_SECONDS) {
            say("Job %s has ended, but not all of its output is there yet. Shared file systems "
                "lag: waiting up to a minute.",
                job->id);
            told = true;
        }
    }
    tail_show(tail, job->output, true);
    LIST_ADD(following->ended, *job);
    following->job.id = NULL;
}

/* Takes in a change. False if the caller gives up waiting. */
static bool take_news(Following *following, const Job *job) {
    const Follow *follow = following->follow;
    bool starts = !text_equal(following->job.id, job->id) || job_is_waiting(&following->job);
    following->job = *job;
    if (starts)
        following->tail = (Tail){.marker = follow->marker, .quiet = follow->quiet};
    if (job_is_waiting(job))
        return !follow->on_wait || !*job->reason || follow->on_wait(job, follow->context);
    if (starts && *job->nodes && !follow->quiet)
        say("Job %s started on %s. Its output, from %s:", job->id, job->nodes,
            path_name(job->output));
    if (starts)
        following->gap = FIRST_GAP;
    if (job_has_ended(job))
        finish_output(following);
    return true;
}

typedef enum { ROUND_QUIET, ROUND_NEWS, ROUND_LAST, ROUND_GAVE_UP } Round;

static Round take_answer(Following *following, Jobs answer) {
    const Job *job = next_job(following, answer);
    if (!job && following->job.id) {
        following->job.state = "UNKNOWN";
        finish_output(following);
    }
    Round round = ROUND_QUIET;
    for (; job && is_news(&following->job, job); job = next_job(following, answer)) {
        if (!take_news(following, job))
            return ROUND_GAVE_UP;
        round = ROUND_NEWS;
    }
    return job ? round : ROUND_LAST;
}

static bool out_of_patience(const Following *following, double start) {
    double patience = following->follow->patience;
    return patience > 0 && job_is_waiting(&following->job) && clock_seconds() - start > patience;
}

Problem follow_job(const Follow *follow, Jobs *jobs, FollowEnd *end) {
    Following following = {.follow = follow, .ended = jobs, .gap = FIRST_GAP};
    double start = clock_seconds();
    *jobs = (Jobs){0};
    for (int failed_asks = 0;; watch_output(&following)) {
        PoolMark mark = pool_mark();
        Jobs answer;
        Problem problem = queue_look_up(follow->id, &answer);
        failed_asks = problem ? failed_asks + 1 : 0;
        if (failed_asks == MOST_FAILED_ASKS || (problem && interrupt_signal()))
            return problem;
        Round round = problem ? ROUND_QUIET : take_answer(&following, answer);
        if (round == ROUND_LAST) {
            *end = FOLLOW_ENDED;
            return jobs->count ? NULL : text_format("Slurm knows no job %s", follow->id);
        }
        if (round == ROUND_GAVE_UP || interrupt_signal() || out_of_patience(&following, start)) {
            *end = interrupt_signal() ? FOLLOW_INTERRUPTED : FOLLOW_GAVE_UP;
            LIST_ADD(jobs, following.job);
            return NULL;
        }
        if (round == ROUND_QUIET)
            pool_release(mark);
    }
}
