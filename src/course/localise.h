/* The course is written for one site. This makes its files read right for another. */
#pragma once

#include "base/files.h"
#include "course/site_words.h"

/* A script that names no site: it has {partition} and the like where a site has its own words. */
#define NEUTRAL_SCRIPT "job.sbatch"

enum { LARGEST_STARTER = 64 * MIB };

/* The name that one of the kit's files has in a working copy. */
const char *localise_name(const char *name, const Site *site);

/* A lesson whose links and closing "Next:" follow a course that has those exercises. */
const char *localise_order(const char *text, const char *exercise, Strings exercises);

bool is_job_script(const char *name);

/* One of the kit's files as a working copy has it. Answers that somebody typed in the kit are left
 * out. */
Problem localise_file(const char *path, const Site *site, Contents *contents);

/* One of a solution's files, in that site's words. */
Problem localise_solved(const char *path, const Site *site, Contents *contents);

/* A job script, moved between sites. `notes` gains what porting has to say. */
Problem localise_script(const char *path, const Site *from, const Site *to, Contents *contents,
                        Strings *notes);
