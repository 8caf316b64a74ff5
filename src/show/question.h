/* From what the user typed to a choice in a trace. */
#pragma once

#include "show/choice.h"

/* Each is NULL if it was not given. */
typedef struct {
    const char *launch, *block, *warp, *thread, *step, *line;
} Question;

bool question_is_open(Question question);

/* Its launch and block are always given: by default those of the mistake, or else the first. */
Problem question_choice(const Trace *trace, Question question, Choice *choice);
