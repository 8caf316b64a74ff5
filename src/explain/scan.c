#include "explain/scan.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"

enum { LONGEST_QUOTE = 200, QUOTE_LEAD = 60, LONGEST_PASSAGE = 16 };

static bool excuses(const Phrase *excuse, const Phrase *matched) {
    return excuse->role == ROLE_HARMLESS ||
           (matched->role == ROLE_EVIDENCE && excuse->cause == matched->cause);
}

static bool line_has(const Catalogue *catalogue, const Form *form, const Line *line, Slice *name) {
    return finder_found(&catalogue->finder, form->key) &&
           finder_found(&catalogue->finder, form->second_key) &&
           spelling_matches(form->text, line, name);
}

/* What makes the line harmless, or an exception to the cause that it would be evidence of. */
static const Form *find_excuse(const Catalogue *catalogue, const Phrase *matched, const Line *line,
                               Place place) {
    const Finder *finder = &catalogue->finder;
    for (size_t i = 0; i < finder->found_count; i++)
        for (const Form *form = catalogue->excuses[place][finder->found[i]]; form;
             form = form->next)
            if (excuses(&catalogue->phrases.items[form->phrase], matched) &&
                line_has(catalogue, form, line, &(Slice){0}))
                return form;
    return place == PLACE_LOG_END ? find_excuse(catalogue, matched, line, PLACE_LOG) : NULL;
}

static const char *character_start(const char *text, const char *at) {
    while (at > text && (*at & 0xc0) == 0x80)
        at--;
    return at;
}

/* The line, or if it is long the part around `focus`. */
static const char *quote(const char *text, const char *focus) {
    const char *start = text, *end = text + strlen(text);
    if (end - text > LONGEST_QUOTE && focus - text > LONGEST_QUOTE - QUOTE_LEAD)
        start = character_start(text, focus - QUOTE_LEAD);
    if (end - start > LONGEST_QUOTE)
        end = character_start(start, start + LONGEST_QUOTE);
    return text_format("%s%.*s%s", start > text ? "..." : "", (int)(end - start), start,
                       *end ? "..." : "");
}

static Hit make_hit(const Scan *scan, const Form *form, const Line *line, Slice name) {
    Slice key, second;
    spelling_keys(form->text, &key, &second);
    const char *focus = strcasestr(line->text, text_slice(key.start, key.length));
    const char *kept = text_slice(name.start, name.length);
    return (Hit){.order = scan->order,
                 .file = scan->file,
                 .line = scan->numbered ? line->number : 0,
                 .text = quote(line->text, focus ? focus : line->text),
                 .previous = quote(line->previous, line->previous),
                 .name = quote(kept, kept)};
}

/* `excuse` is the last one found for this line, which saves looking again. Logs repeat themselves,
 * so what excused this phrase the last time is tried first. */
static void try_form(Scan *scan, const Form *form, const Line *line, const Phrase **excuse) {
    const Catalogue *catalogue = scan->catalogue;
    const Phrase *phrase = &catalogue->phrases.items[form->phrase];
    const Form **usual = &scan->usual_excuses[form->phrase];
    if (*excuse && phrase->role != ROLE_SUCCESS && excuses(*excuse, phrase))
        return;
    Slice name;
    if (!*usual || !line_has(catalogue, *usual, line, &name)) {
        if (!spelling_matches(form->text, line, &name))
            return;
        if (phrase->role == ROLE_SUCCESS) {
            scan->last_success = scan->order;
            return;
        }
        *usual = find_excuse(catalogue, phrase, line, scan->place);
    }
    if (*usual) {
        *excuse = &catalogue->phrases.items[(*usual)->phrase];
        return;
    }
    scan->hits[form->phrase] = make_hit(scan, form, line, name);
    if (phrase->role == ROLE_EVIDENCE && !scan->until)
        scan->until = catalogue->causes.items[phrase->cause].until;
}

static void match_line(Scan *scan, const Line *line) {
    Finder *finder = &scan->catalogue->finder;
    const Phrase *excuse = NULL;
    finder_search(finder, line->text, line->length);
    for (size_t i = 0; i < finder->found_count; i++)
        for (const Form *form = scan->catalogue->claims[scan->place][finder->found[i]]; form;
             form = form->next)
            if (finder_found(finder, form->second_key) && !scan->hits[form->phrase].order)
                try_form(scan, form, line, &excuse);
}

static void extend_passage(Scan *scan, const Line *line) {
    long end = scan->hits[scan->until].order;
    if (scan->passage.count < LONGEST_PASSAGE && scan->numbered && (!end || end == scan->order))
        LIST_ADD(&scan->passage, (Hit){.order = scan->order,
                                       .line = line->number,
                                       .text = quote(line->text, line->text)});
}

static void scan_line(void *context, const Line *line) {
    Scan *scan = context;
    scan->order += !line->cut_before;
    scan->last[1] = scan->last[0];
    scan->last[0] = *line;
    match_line(scan, line);
    if (scan->until && scan->place == PLACE_LOG)
        extend_passage(scan, line);
}

/* The reader still holds the last two lines, which are matched again for what `closes` a log. */
void scan_finish(Scan *scan) {
    lines_finish(&scan->reader);
    long order = scan->order;
    scan->place = PLACE_LOG_END;
    for (int back = 1; back >= 0; back--) {
        Line line = scan->last[back];
        line.previous = "";
        scan->order = order - back;
        if (line.text && strlen(line.text) == line.length)
            match_line(scan, &line);
    }
    scan->place = PLACE_LOG;
}

Scan *scan_start(Catalogue *catalogue) {
    Scan *scan = pool_alloc(sizeof *scan);
    scan->catalogue = catalogue;
    scan->hits = pool_alloc(catalogue->phrases.count * sizeof *scan->hits);
    scan->usual_excuses = pool_alloc(catalogue->phrases.count * sizeof(const Form *));
    scan->reader = (LineReader){.take = scan_line, .context = scan};
    return scan;
}

void scan_begin(Scan *scan, const char *name, bool numbered) {
    scan->file = name;
    scan->numbered = numbered;
    scan->reader.lines_ended = 0;
    scan->last[0] = scan->last[1] = (Line){0};
}

void scan_text(Scan *scan, const char *name, const char *text, size_t size, bool numbered) {
    scan_begin(scan, name, numbered);
    lines_feed(&scan->reader, text, size);
    scan_finish(scan);
}

void scan_background(Scan *scan, const Background *background) {
    scan_begin(scan, background->script, true);
    scan->place = PLACE_BACKGROUND;
    LIST_EACH (fact, background->facts) {
        scan->reader.lines_ended = fact->line - 1;
        lines_feed(&scan->reader, fact->text, strlen(fact->text));
        lines_finish(&scan->reader);
    }
    scan->place = PLACE_LOG;
}

Problem scan_file(Scan *scan, const char *path) {
    bool standard_input = text_equal(path, "-");
    int descriptor = standard_input ? dup(STDIN_FILENO) : open(path, O_RDONLY);
    if (descriptor < 0)
        return text_format("cannot read %s: %s", path, strerror(errno));
    scan_begin(scan, standard_input ? "<stdin>" : path, true);
    char bytes[64 * KIB];
    ssize_t size;
    while ((size = read(descriptor, bytes, sizeof bytes)) > 0)
        lines_feed(&scan->reader, bytes, size);
    Problem problem = size ? text_format("cannot read %s: %s", path, strerror(errno)) : NULL;
    close(descriptor);
    scan_finish(scan);
    return problem;
}
