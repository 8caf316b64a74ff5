#include "explain/verdict.h"

#include <stdlib.h>

#include "explain/wording.h"

enum { MOST_FINDINGS = 6, MOST_QUOTES = 3, LONGEST_MESSAGE = 8 };

/* A rule that held, and where. */
typedef struct {
    const Cause *cause;
    const Hit *hit;
    Strength strength;
    const char *name;
} Suspect;

typedef LIST(Suspect) Suspects;

typedef struct {
    const Scan *scan;
    const Background *background;
} Evidence;

static bool conditions_hold(const Scan *scan, Conditions conditions) {
    LIST_EACH (condition, conditions)
        if ((scan->hits[condition->phrase].order == 0) != condition->absent)
            return false;
    return true;
}

static bool rule_holds(const Scan *scan, const Rule *rule) {
    long order = scan->hits[rule->phrase].order;
    if (!order || (rule->strength == STRENGTH_SUGGESTS && order < scan->last_success))
        return false;
    return conditions_hold(scan, rule->conditions);
}

/* The first case that applies, or NULL. */
static const Case *find_case(const Scan *scan, const Cause *cause) {
    LIST_EACH (variant, scan->catalogue->cases)
        if (text_equal(variant->of, cause->id) && conditions_hold(scan, variant->given))
            return variant;
    return NULL;
}

static const Cause *true_cause(const Scan *scan, const Cause *cause) {
    const Case *variant = find_case(scan, cause);
    return variant && variant->becomes ? catalogue_find(scan->catalogue, variant->becomes) : cause;
}

static bool is_unknown(const Suspect *suspect) {
    return suspect->cause->breadth == BREADTH_UNKNOWN;
}

/* An unknown failure stands below a known one that is as certain, and above one that is less so. */
static int weight(const Suspect *suspect) {
    return 2 * (int)suspect->strength + !is_unknown(suspect);
}

/* The weightiest first; then the earliest; then as the catalogue has them. */
static int compare_suspects(const void *left, const void *right) {
    const Suspect *a = left, *b = right;
    if (weight(a) != weight(b))
        return weight(b) - weight(a);
    if (a->hit->order != b->hit->order)
        return a->hit->order < b->hit->order ? -1 : 1;
    return (a->hit > b->hit) - (a->hit < b->hit);
}

static bool has_narrower_rival(Suspects all, const Suspect *suspect) {
    LIST_EACH (other, all)
        if (other->hit->order == suspect->hit->order &&
            other->cause->breadth < suspect->cause->breadth)
            return true;
    return false;
}

/* A message of several lines may give its subject on a later one. */
static const char *name_nearby(const Scan *scan, const Cause *cause, const Hit *hit) {
    const char *name = hit->name;
    LIST_EACH (rule, cause->rules) {
        const Hit *other = &scan->hits[rule->phrase];
        if (!*name && other->order >= hit->order && other->order < hit->order + LONGEST_MESSAGE)
            name = other->name;
    }
    return name;
}

static Suspects gather_suspects(const Scan *scan) {
    Suspects all = {0}, kept = {0};
    LIST_EACH (cause, scan->catalogue->causes)
        LIST_EACH (rule, cause->rules) {
            const Hit *hit = &scan->hits[rule->phrase];
            if (rule_holds(scan, rule))
                LIST_ADD(&all, (Suspect){true_cause(scan, cause), hit, rule->strength,
                                         name_nearby(scan, cause, hit)});
        }
    LIST_EACH (suspect, all)
        if (!has_narrower_rival(all, suspect))
            LIST_ADD(&kept, *suspect);
    if (kept.count)
        qsort(kept.items, kept.count, sizeof *kept.items, compare_suspects);
    return kept;
}

static bool explains(const Cause *cause, const Cause *effect) {
    return strings_contain(cause->explains, effect->id);
}

/* Standard output is buffered and standard error is not, so a cause can stand after its effect. One
 * that is only suggested must stand before it, and so must one that can also be the effect. */
static const Suspect *find_root(Suspects suspects) {
    const Suspect *root = suspects.items;
    for (const Suspect *other = root + 1; other < suspects.items + suspects.count; other++) {
        bool credible = other->hit->order < root->hit->order ||
                        (other->strength >= root->strength && !explains(root->cause, other->cause));
        if (credible && explains(other->cause, root->cause))
            root = other;
    }
    return root;
}

/* A case's first condition is the one that its sentences speak of. */
static Finding word_cause(const Scan *scan, const Background *background, const Cause *cause,
                          const char *name) {
    const Case *variant = find_case(scan, cause);
    const Hit *hit =
        variant && variant->given.count ? &scan->hits[variant->given.items->phrase] : &(Hit){0};
    Filling filling = {*background, name, hit->name,
                       hit->file == background->script ? hit->line : 0};
    Finding finding = {
        .id = cause->id,
        .message =
            wording_fill(variant && variant->cause ? variant->cause : cause->cause, &filling),
        .fix = wording_fill(variant && variant->fix ? variant->fix : cause->fix, &filling)};
    if (cause->outlook) {
        finding.message = text_format("%s; %s", finding.message, cause->outlook->sentence);
        finding.severity = cause->outlook->severity;
    }
    return finding;
}

Finding verdict_describe(Scan *scan, const Background *background, const Cause *cause,
                         const char *name) {
    scan_background(scan, background);
    return word_cause(scan, background, cause, name);
}

static Finding describe(const Evidence *evidence, const Suspect *suspect, const char *lead) {
    Finding finding =
        word_cause(evidence->scan, evidence->background, suspect->cause, suspect->name);
    finding.file = suspect->hit->file;
    finding.line = suspect->hit->line;
    finding.message = text_format("%s%s", lead, finding.message);
    return finding;
}

static void add_detail(Finding *finding, const char *detail) {
    finding->fix = text_format("%s\n  %s", finding->fix, detail);
}

static void add_quote(Finding *finding, const Hit *hit) {
    add_detail(finding, hit->line ? text_format("line %ld: \"%s\"", hit->line, hit->text)
                                  : text_format("seen: \"%s\"", hit->text));
}

static bool is_new_line(Suspects shown, const Suspect *suspect) {
    LIST_EACH (other, shown)
        if (other->hit->order == suspect->hit->order)
            return false;
    return true;
}

/* With nothing but the bad ending to go by, the line before it is the likeliest to matter. */
static void quote_likeliest(Finding *finding, Suspects suspects) {
    Suspects shown = {0};
    LIST_EACH (suspect, suspects)
        if (is_unknown(suspect) && shown.count < MOST_QUOTES && is_new_line(shown, suspect)) {
            LIST_ADD(&shown, *suspect);
            add_quote(finding, suspect->hit);
        }
    const Suspect *first = suspects.items;
    if (first->strength == STRENGTH_ENDS && *first->hit->previous && shown.count < MOST_QUOTES)
        add_detail(finding, text_format("just before: \"%s\"", first->hit->previous));
}

/* Lines after the message's start belong to it only if its end came, or its own cause is meant. */
static bool is_in_passage(const Scan *scan, const Suspect *suspect) {
    if (!scan->hits[scan->until].order && !suspect->cause->until)
        return false;
    LIST_EACH (line, scan->passage)
        if (line->order == suspect->hit->order)
            return true;
    return false;
}

static Finding describe_root(const Evidence *evidence, const Suspect *root, Suspects suspects) {
    bool doubtful = root->strength < STRENGTH_SAYS && !is_unknown(root);
    Finding finding = describe(evidence, root, doubtful ? "most likely, " : "");
    if (is_unknown(root))
        quote_likeliest(&finding, suspects);
    else if (is_in_passage(evidence->scan, root))
        LIST_EACH (line, evidence->scan->passage)
            add_quote(&finding, line);
    else
        add_quote(&finding, root->hit);
    if (root->cause->exercise)
        add_detail(&finding, text_format("taught in: exercise %s", root->cause->exercise));
    return finding;
}

static bool is_new_cause(Suspects shown, const Suspect *suspect) {
    LIST_EACH (other, shown)
        if (other->cause == suspect->cause)
            return false;
    return true;
}

static bool has_followed(Suspects shown, const Suspect *suspect) {
    LIST_EACH (other, shown)
        if (explains(other->cause, suspect->cause))
            return true;
    return false;
}

/* What followed needs no fix of its own. Anything else may be a second fault, so it keeps its. */
static bool describe_other(const Evidence *evidence, Suspects shown, const Suspect *other,
                           Finding *note) {
    const Suspect *root = shown.items;
    if (is_in_passage(evidence->scan, root) && is_in_passage(evidence->scan, other))
        return false;
    bool earlier = other->hit->order < root->hit->order;
    if (has_followed(shown, other)) {
        *note = describe(evidence, other, "this followed: ");
        note->fix = NULL;
    } else if (is_unknown(other)) {
        *note = describe(evidence, other, "earlier, ");
        add_quote(note, other->hit);
        return earlier && other->strength == STRENGTH_SAYS;
    } else {
        *note = describe(evidence, other, earlier ? "also, " : "later, and perhaps as a result: ");
        return other->strength == STRENGTH_SAYS || is_unknown(root);
    }
    return true;
}

Findings verdict_findings(Scan *scan, const Background *background) {
    Evidence evidence = {scan, background ? background : &(Background){0}};
    scan_background(scan, evidence.background);
    Findings findings = {0};
    Suspects suspects = gather_suspects(scan), shown = {0};
    if (!suspects.count || suspects.items[0].strength == STRENGTH_SHOWS)
        return findings;
    const Suspect *root = find_root(suspects);
    LIST_ADD(&findings, describe_root(&evidence, root, suspects));
    LIST_ADD(&shown, *root);
    LIST_EACH (other, suspects) {
        Finding note;
        if (findings.count < MOST_FINDINGS && is_new_cause(shown, other) &&
            is_new_line(shown, other) && describe_other(&evidence, shown, other, &note)) {
            note.severity = SEVERITY_NOTE;
            LIST_ADD(&findings, note);
            LIST_ADD(&shown, *other);
        }
    }
    return findings;
}
