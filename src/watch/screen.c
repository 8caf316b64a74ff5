#include "watch/screen.h"

#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "base/report.h"

#define SECOND_SCREEN "\033[?1049h\033[?25l"
#define FIRST_SCREEN "\033[?25h\033[?1049l"
#define CLEAR "\033[H\033[2J"

static struct termios found;
static bool has_keyboard, is_taken, has_input = true;
static volatile sig_atomic_t ending_signal, must_stop, must_redraw;

static void note_signal(int number) {
    if (number == SIGTSTP)
        must_stop = true;
    else if (number == SIGWINCH || number == SIGCONT)
        must_redraw = true;
    else
        ending_signal = number;
}

static void listen_for(int number) {
    struct sigaction before, action = {.sa_handler = note_signal};
    if (sigaction(number, &action, &before) == 0 && before.sa_handler == SIG_IGN)
        sigaction(number, &before, NULL); /* as nohup asks */
}

bool screen_is_terminal(void) {
    return isatty(STDOUT_FILENO) && !text_equal(getenv("TERM"), "dumb");
}

static void take_keys(void) {
    has_keyboard = tcgetattr(STDIN_FILENO, &found) == 0;
    struct termios single = found;
    single.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    single.c_cc[VMIN] = 1;
    single.c_cc[VTIME] = 0;
    if (has_keyboard)
        tcsetattr(STDIN_FILENO, TCSANOW, &single);
}

static void give_back_keys(void) {
    if (has_keyboard)
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &found);
    has_keyboard = false;
}

void screen_take(void) {
    static const int signals[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT,
                                  SIGPIPE, SIGTSTP, SIGCONT, SIGWINCH};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        listen_for(signals[i]);
    take_keys();
    is_taken = screen_is_terminal();
    fputs(is_taken ? SECOND_SCREEN : "", stdout);
    fflush(stdout);
}

void screen_give_back(void) {
    fputs(is_taken ? FIRST_SCREEN : "", stdout);
    fflush(stdout);
    is_taken = false;
    give_back_keys();
    if (signal(SIGTSTP, SIG_DFL) == SIG_IGN)
        signal(SIGTSTP, SIG_IGN);
}

static void draw_line(const char *line) {
    for (Verdict verdict = VERDICT_PASSED; verdict <= VERDICT_SKIPPED; verdict++) {
        const char *start = text_format("%s ", verdict_word(verdict));
        if (text_starts(line, start)) {
            say_verdict(verdict, "%s", line + strlen(start));
            return;
        }
    }
    say("%s", line);
}

void screen_draw(const char *title, const char *body, const char *keys) {
    if (!is_taken)
        return say("== %s\n%s\n%s", title, body, keys);
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    const int columns = size.ws_col >= 20 ? size.ws_col : 80, rows = size.ws_row ? size.ws_row : 24;
    PoolMark mark = pool_mark();
    Strings top = text_wrap(text_printable(title), columns), bottom = text_wrap(keys, columns);
    Strings paragraphs = text_lines(text_replace(text_printable(body), "\t", " ")), lines = {0};
    LIST_EACH (paragraph, paragraphs)
        strings_add_all(&lines, text_wrap(*paragraph, columns).items);
    long room = rows - 3 - (long)(top.count + bottom.count);
    if ((long)lines.count > room && room > 0) {
        lines.count = room;
        lines.items[room - 1] = "(there is more than fits)";
    }
    fputs(CLEAR, stdout);
    print_styled("1", text_join(top, "\n"));
    say("\n");
    LIST_EACH (line, lines)
        draw_line(*line);
    say("\n%s", text_join(bottom, "\n"));
    pool_release(mark);
}

int screen_key(int milliseconds, int other) {
    struct pollfd inputs[] = {{has_input ? STDIN_FILENO : -1, POLLIN, 0}, {other, POLLIN, 0}};
    unsigned char typed[16] = {KEY_NONE};
    if (!ending_signal && poll(inputs, COUNT_OF(inputs), milliseconds) > 0 && inputs[0].revents) {
        /* An arrow key comes as several bytes at once, which are not so many keys. */
        has_input = read(STDIN_FILENO, typed, has_keyboard ? sizeof typed : 1) > 0;
        if (has_keyboard && (!has_input || *typed == found.c_cc[VEOF]))
            return KEY_QUIT;
    }
    if (must_stop) {
        must_stop = false;
        screen_give_back();
        raise(SIGTSTP);
        screen_take();
    }
    if (ending_signal)
        return KEY_QUIT;
    if (*typed || !must_redraw)
        return *typed;
    must_redraw = false;
    return is_taken ? KEY_REDRAW : KEY_NONE;
}

bool screen_resume(void) {
    ending_signal = ending_signal == SIGINT ? 0 : ending_signal; /* that was for the command */
    int key = KEY_NONE;
    if (screen_is_terminal() && isatty(STDIN_FILENO) && !ending_signal) {
        say("\nPress any key to go on watching, or q to quit.");
        signal(SIGTSTP, SIG_IGN);
        take_keys();
        while (key == KEY_NONE)
            key = screen_key(-1, -1);
        give_back_keys();
        signal(SIGTSTP, SIG_DFL);
    }
    screen_take();
    return key != KEY_QUIT && key != 'q' && !ending_signal;
}

void screen_pass_on_signal(void) {
    if (!ending_signal)
        return;
    signal(ending_signal, SIG_DFL);
    raise(ending_signal);
}
