#include "watch/watch.h"

#include <ctype.h>

#include "base/process.h"
#include "course/progress.h"
#include "watch/attempt.h"
#include "watch/saves.h"
#include "watch/screen.h"

/* An editor saves in several steps, so the files must hold still for a moment. */
enum { LOOK_MILLISECONDS = 700, STILL_MILLISECONDS = 100 };

static const char KEYS[] =
    "h hint   p picture   g run the job on a GPU   c check again   n next   q quit";

typedef enum { GO_ON, CHECK_AGAIN, PASSED, MOVE_ON, QUIT } Turn;

typedef struct {
    Exercise exercise;
    KernelPlace place;
    const char *news; /* of the exercise before, until this one's files change */
    Attempt attempt;
    size_t run;
} Watch;

static void draw(const Watch *watch) {
    const Exercise *exercise = &watch->exercise;
    if (watch->attempt.process && !screen_is_terminal())
        return;
    screen_draw(
        text_format("%s: %s", exercise->name, exercise->key.title),
        text_format("%s%s", watch->news,
                    watch->attempt.process ? "Checking..." : text_trim(watch->attempt.text)),
        KEYS);
}

/* As the student would have typed it, and in the terminal's own scrollback. */
static Turn run_command(Watch *watch, const char *command, const char *run) {
    const char *folder = watch->exercise.folder;
    screen_give_back();
    say("\n$ %s %s %s%s%s", workspace_command(), command, watch->exercise.number, run ? " " : "",
        run ? run : "");
    Outcome outcome;
    Problem problem = process_run(
        (Process){.arguments = WORDS("/proc/self/exe", command, folder, run)}, &outcome);
    if (problem)
        complain(STATUS_FINE, "%s", problem);
    if (!screen_resume())
        return QUIT;
    if (screen_is_terminal())
        draw(watch);
    return GO_ON;
}

static Turn obey(Watch *watch, int key) {
    const Key *steps = &watch->exercise.key;
    switch (key > 0 ? tolower(key) : key) {
    case 'h':
        return run_command(watch, "hint", NULL);
    case 'p':
        return run_command(watch, "show", NULL);
    case 'g':
        return run_command(watch, "run", watch->run ? steps->runs.items[watch->run].name : NULL);
    case 'c':
        return CHECK_AGAIN;
    case 'n':
        return MOVE_ON;
    case 'q':
    case KEY_QUIT:
        return QUIT;
    case KEY_REDRAW:
        draw(watch);
        return GO_ON;
    default:
        return GO_ON;
    }
}

/* One check, and the wait that follows it. */
static Turn watch_once(Watch *watch) {
    const char *folder = watch->exercise.folder;
    uint64_t checked = saves_fingerprint(folder), seen = checked;
    watch->attempt = attempt_start(&watch->exercise, watch->place);
    draw(watch);
    Turn turn = GO_ON;
    while (turn == GO_ON) {
        turn = obey(watch, screen_key(seen == checked ? LOOK_MILLISECONDS : STILL_MILLISECONDS,
                                      watch->attempt.output));
        uint64_t before = seen;
        seen = saves_fingerprint(folder);
        if (turn == GO_ON && seen != checked && seen == before)
            return watch->news = "", CHECK_AGAIN;
        if (turn != GO_ON || !attempt_follow(&watch->attempt))
            continue;
        watch->run = watch->attempt.run;
        if (watch->attempt.status == STATUS_FINE && seen == checked)
            return PASSED;
        draw(watch);
    }
    return turn;
}

/* False at the end of the course. */
static bool move_on(Watch *watch, const char *verdict) {
    const Exercise old = watch->exercise;
    const char *name = progress_next(&old.workspace, &old.course, old.name);
    Exercise next;
    Problem problem = name ? exercise_open(old.workspace, &old.course, name, &next) : NULL;
    if (!name || problem) {
        watch->news =
            text_format("%s%s", verdict, problem ? problem : "No later exercise is left to do.");
        return false;
    }
    *watch = (Watch){
        .exercise = next,
        .place = watch->place,
        .news = text_format("%sNow read %s\n\n", verdict, exercise_path(&next, "README.md"))};
    return true;
}

Status watch_course(Exercise first, KernelPlace place) {
    Watch watch = {.exercise = first, .place = place, .news = ""};
    screen_take();
    Turn turn = CHECK_AGAIN;
    for (bool has_work = true; has_work && turn != QUIT;) {
        PoolMark mark = pool_mark();
        turn = watch_once(&watch);
        attempt_stop(&watch.attempt);
        if (turn == PASSED || turn == MOVE_ON)
            has_work = move_on(&watch, turn == PASSED ? watch.attempt.text : "");
        else
            pool_release(mark);
    }
    screen_give_back();
    screen_pass_on_signal();
    if (turn != QUIT)
        say("%s", watch.news);
    return STATUS_FINE;
}
