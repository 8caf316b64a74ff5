/* The terminal, while it shows one page and takes single keys. Without a terminal, pages follow
 * each other as plain text, and keys come from standard input. */
#pragma once

#include "base/text.h"

enum { KEY_NONE = 0, KEY_REDRAW = -1, KEY_QUIT = -2 };

/* From here on, a signal that would end or stop us first gives the terminal back. */
void screen_take(void);
void screen_give_back(void);

bool screen_is_terminal(void);

/* What does not fit between the two is cut from the end of `body`. */
void screen_draw(const char *title, const char *body, const char *keys);

/* Waits that long for a key, or for something to read from `other`, which may be -1. */
int screen_key(int milliseconds, int other);

/* After a lent terminal's command: waits for a key, and takes it again. False if we must quit. */
bool screen_resume(void);

/* If a signal asked us to quit, ends us by that signal. */
void screen_pass_on_signal(void);
