/* Writing a working copy's record into the class folder. class.h reads them. */
#pragma once

#include "course/progress_file.h"

/* Writes the record, if the copy is in a class, and says so. Trouble is only reported. `before` is
 * the progress that the copy had, and `now` the text of its new file. */
void publish_progress(const Workspace *workspace, const Progress *before, const char *now);

/* Nobody can guess the id, so nobody can take the name first. */
const char *publish_record_name(unsigned owner, const char *id);
