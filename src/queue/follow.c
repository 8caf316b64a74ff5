#include "queue/follow.h"

#include <math.h>
#include <string.h>
#include <time.h>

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
    Jobs early; /* tasks that ended out of turn, which Slurm may forget before we come to them */
    Job job;    /* the one in hand, as last seen; its id is NULL between two */
    Tail tail, error_tail;
    double gap; /* seconds until the controller is asked again */
} Following;

static bool is_among(Jobs jobs, const Job *job) {
    LIST_EACH (other, jobs)
        if (text_equal(other->id, job->id))
            return true;
    return false;
}

static void show_output(Following *following, bool to_end) {
    const Job *job = &following->job;
    tail_show(&following->tail, job->output, to_end);
    if (!text_equal(job->errors, job->output))
        tail_show(&following->error_tail, job->errors, to_end);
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
            show_output(following, false);
        if (following->tail.saw_marker != was_whole || (!existed && file_exists(path))) {
            following->gap = FIRST_GAP;
            return;
        }
    }
}

/* A script that Slurm killed may never print its marker, and one that never started has no file. */
static double lag_to_allow(const Job *job) {
    if (!*job->nodes || !*job->output || text_starts(job->output, "/dev/null"))
        return 0;
    if (!folder_exists(path_folder(job->output)))
        return BRIEF_LAG_SECONDS;
    bool ran_to_end = text_equal(job->state, "COMPLETED") || text_equal(job->state, "FAILED");
    return ran_to_end && !job->signal ? LAG_SECONDS : BRIEF_LAG_SECONDS;
}

static void finish_output(Following *following) {
    const Job *job = &following->job;
    Tail *tail = &following->tail;
    double start = clock_seconds(), lag = lag_to_allow(job);
    bool told = tail->quiet;
    tail->not_before = 0;
    for (;; tail_pause()) {
        show_output(following, false);
        double waited = clock_seconds() - start;
        if (tail->saw_marker || (!tail->marker && file_exists(job->output)) || waited >= lag ||
            interrupt_signal())
            break;
        if (!told && waited > BRIEF_LAG_SECONDS) {
            say("Job %s has ended, but not all of its output is there yet. Shared file systems "
                "lag: waiting up to a minute.",
                job->id);
            told = true;
        }
    }
    show_output(following, true);
    LIST_ADD(following->ended, *job);
    following->job.id = NULL;
}

static void start_tails(Following *following, const Job *before) {
    const Job *job = &following->job;
    struct tm start = {.tm_isdst = -1};
    Tail fresh = {.quiet = following->follow->quiet};
    if (strptime(job_detail(job, "StartTime"), "%Y-%m-%dT%H:%M:%S", &start))
        fresh.not_before = mktime(&start);
    /* An array's tasks can share a file, which is shown just once. */
    if (!text_equal(before->errors, job->errors))
        following->error_tail = fresh;
    fresh.marker = following->follow->marker;
    if (text_equal(before->output, job->output))
        following->tail.marker = NULL;
    else
        following->tail = fresh;
}

static const char *files_of(const Job *job) {
    return text_equal(job->output, job->errors)
               ? path_name(job->output)
               : text_format("%s and %s", path_name(job->output), path_name(job->errors));
}

/* Takes in a change. False if the caller gives up waiting. */
static bool take_news(Following *following, const Job *job) {
    const Follow *follow = following->follow;
    bool starts = !text_equal(following->job.id, job->id) || job_is_waiting(&following->job);
    following->job = *job;
    if (job_is_waiting(job))
        return !follow->on_wait || !*job->reason || follow->on_wait(job, follow->context);
    const Jobs *ended = following->ended;
    if (starts)
        start_tails(following, ended->count ? &ended->items[ended->count - 1] : &(Job){0});
    if (starts && *job->nodes && *job->output && !follow->quiet)
        say("Job %s started on %s. Its output, from %s:", job->id, job->nodes, files_of(job));
    if (starts)
        following->gap = FIRST_GAP;
    if (job_has_ended(job))
        finish_output(following);
    return true;
}

typedef enum { ROUND_GOES_ON, ROUND_LAST, ROUND_GAVE_UP } Round;

/* Goes through the jobs in turn, as far as the first that has not ended. */
static Round take_in_turn(Following *following, Jobs jobs) {
    Round round = ROUND_LAST;
    LIST_EACH (job, jobs) {
        if (is_among(*following->ended, job))
            continue;
        if (round == ROUND_LAST && is_news(&following->job, job)) {
            if (!take_news(following, job))
                return ROUND_GAVE_UP;
        } else if (round != ROUND_LAST && job_has_ended(job) && !is_among(following->early, job)) {
            LIST_ADD(&following->early, *job);
        }
        round = job_has_ended(job) ? round : ROUND_GOES_ON;
    }
    return round;
}

/* The controller has forgotten the job in hand, but the accounts may know how it ended. */
static void take_forgotten(Following *following) {
    Jobs known = queue_look_up_accounts(following->job.id);
    Job *job = &following->job;
    job->state = "UNKNOWN";
    if (known.count == 1 && job_has_ended(known.items)) {
        job->state = known.items->state;
        job->status = known.items->status;
        job->signal = known.items->signal;
    }
    finish_output(following);
}

static Round take_answer(Following *following, Jobs answer) {
    const Job *held = &following->job;
    if (held->id && !job_is_waiting(held) && !is_among(answer, held))
        take_forgotten(following);
    Round round = take_in_turn(following, answer);
    if (round != ROUND_LAST)
        return round;
    if (held->id)
        take_forgotten(following);
    return take_in_turn(following, following->early);
}

typedef enum { INTO_POOL, OUT_OF_POOL } Move;

static void move_texts(Job *job, Move move) {
    const char **texts[] = {&job->id,     &job->number, &job->name,   &job->state,
                            &job->reason, &job->nodes,  &job->folder, &job->script,
                            &job->output, &job->errors, &job->details};
    for (size_t i = 0; job->id && i < COUNT_OF(texts); i++) {
        char *old = (char *)*texts[i];
        *texts[i] = !old ? NULL : move == OUT_OF_POOL ? strdup(old) : text_copy(old);
        if (move == INTO_POOL)
            free(old);
    }
}

/* An array's every answer lists all its tasks. Of that, only the jobs that were taken are kept. */
static void release_answer(Following *now, const Following *before, size_t ended, PoolMark mark) {
    bool holds_new = now->job.details != before->job.details;
    for (int move = OUT_OF_POOL; move >= INTO_POOL; move--) {
        if (holds_new)
            move_texts(&now->job, move);
        for (size_t i = ended; i < now->ended->count; i++)
            move_texts(&now->ended->items[i], move);
        for (size_t i = before->early.count; i < now->early.count; i++)
            move_texts(&now->early.items[i], move);
        if (move == OUT_OF_POOL)
            pool_release(mark);
    }
}

static bool out_of_patience(const Following *following, double start) {
    double patience = following->follow->patience;
    return patience > 0 && job_is_waiting(&following->job) && clock_seconds() - start > patience;
}

Problem follow_job(const Follow *follow, Jobs *jobs, FollowEnd *end) {
    Following following = {.follow = follow, .ended = jobs, .gap = FIRST_GAP};
    double start = clock_seconds();
    /* Made before any mark, so that they outlive each release. */
    *jobs = (Jobs){pool_alloc(sizeof(Job)), 0};
    following.early.items = pool_alloc(sizeof(Job));
    for (int failed_asks = 0;; watch_output(&following)) {
        PoolMark mark = pool_mark();
        Following before = following;
        size_t ended = jobs->count;
        Jobs answer;
        Problem problem = queue_look_up(follow->id, &answer);
        failed_asks = problem ? failed_asks + 1 : 0;
        if (failed_asks == MOST_FAILED_ASKS || (problem && interrupt_signal()))
            return problem;
        Round round = problem ? ROUND_GOES_ON : take_answer(&following, answer);
        if (round == ROUND_LAST) {
            *end = FOLLOW_ENDED;
            return jobs->count ? NULL : text_format("Slurm knows no job %s", follow->id);
        }
        if (round == ROUND_GAVE_UP || interrupt_signal() || out_of_patience(&following, start)) {
            *end = interrupt_signal() ? FOLLOW_INTERRUPTED : FOLLOW_GAVE_UP;
            LIST_ADD(jobs, following.job);
            return NULL;
        }
        release_answer(&following, &before, ended, mark);
    }
}
