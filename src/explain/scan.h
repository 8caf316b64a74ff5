/* Reads logs against the catalogue, and keeps the first line that matched each phrase. */
#pragma once

#include "explain/background.h"
#include "explain/catalogue.h"

typedef struct {
    long order; /* among all the lines scanned, from 1; 0 if the phrase was never seen */
    const char *file;
    long line;
    const char *text, *previous, *name;
} Hit;

typedef struct {
    Catalogue *catalogue;
    Hit *hits;                  /* one for each phrase */
    const Form **usual_excuses; /* likewise */
    long order, last_success;
    const char *file;
    bool numbered;
    Place place;       /* of the lines that are being read */
    Line last[2];      /* of the log so far, the latest first */
    LIST(Hit) passage; /* the lines of the first message that has an `until` */
    size_t until;
    LineReader reader;
} Scan;

Scan *scan_start(Catalogue *catalogue);

/* Adds a file, which is streamed; "-" is standard input. */
Problem scan_file(Scan *scan, const char *path);

/* Adds text. Its hits have line numbers only if it is `numbered`. */
void scan_text(Scan *scan, const char *name, const char *text, size_t size, bool numbered);

/* Adds the facts, after the last log. Their hits have the script's line numbers. */
void scan_background(Scan *scan, const Background *background);

/* Readies `reader` for a new log, for a caller that feeds it piece by piece. Its first line follows
 * the last of the log before. */
void scan_begin(Scan *scan, const char *name, bool numbered);
void scan_finish(Scan *scan);
