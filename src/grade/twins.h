/* Right kernels that were handed in twice. That costs no points: it is for the instructor to judge.
 */
#pragma once

#include "grade/score.h"

/* Sets `same_as` in each score whose right kernel is, byte for byte, another's or a solution's. */
void twins_note(Scores scores);
