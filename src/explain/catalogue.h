/* The known causes, read from the kit's src/explain/catalogue. docs/explain.md has the format. */
#pragma once

#include "base/report.h"
#include "explain/finder.h"

/* How much a matching line proves, from least to most. */
typedef enum {
    STRENGTH_SHOWS,    /* nothing, but it is worth quoting once the job is known to have failed */
    STRENGTH_ENDS,     /* that the job failed, but not why */
    STRENGTH_SUGGESTS, /* the cause, unless a better one is found or the job goes on to succeed */
    STRENGTH_SAYS,
} Strength;

/* Where causes share a line, the narrowest has it. */
typedef enum { BREADTH_NARROW, BREADTH_GENERAL, BREADTH_UNKNOWN } Breadth;

typedef struct {
    size_t phrase;
    bool absent;
} Condition;

typedef LIST(Condition) Conditions;

/* "A && B && !C": a line has A, some line has B, and none has C. */
typedef struct {
    Strength strength;
    size_t phrase;
    Conditions conditions;
} Rule;

typedef struct {
    const char *word, *sentence;
    Severity severity;
} Outlook;

typedef struct {
    const char *id, *family;
    const char *cause, *fix, *example, *exercise;
    const Outlook *outlook; /* only a reason for waiting has one */
    Breadth breadth;
    Strings explains; /* ids of what can follow from it */
    Strings reasons;  /* compiled forms of Slurm's reason codes */
    LIST(Rule) rules;
    size_t until; /* the phrase that ends a message of many lines, or 0 if it has just one */
} Cause;

/* What to say of a cause in place of its own sentences, or which other cause it really is. */
typedef struct {
    const char *of;
    Conditions given;
    const char *cause, *fix, *becomes; /* each can be NULL */
} Case;

typedef enum { ROLE_EVIDENCE, ROLE_CONDITION, ROLE_EXCEPTION, ROLE_HARMLESS, ROLE_SUCCESS } Role;

/* One spelling in the catalogue. */
typedef struct {
    Role role;
    size_t cause; /* whose evidence or exception it is */
} Phrase;

typedef enum { PLACE_LOG, PLACE_LOG_END, PLACE_BACKGROUND, PLACE_COUNT } Place;

typedef struct Form {
    const char *text;
    size_t phrase;
    Place place; /* the lines that it can match */
    Key key, second_key;
    const struct Form *next; /* with the same longest key, in the same list */
} Form;

typedef struct {
    LIST(Cause) causes;
    LIST(Case) cases;
    LIST(Phrase) phrases;
    LIST(Form) forms;
    Finder finder;
    /* By place and key: the first form that makes a hit, or forbids one. */
    const Form **claims[PLACE_COUNT], **excuses[PLACE_COUNT];
} Catalogue;

/* Reads every *.txt in a folder; NULL is the kit's. */
Problem catalogue_read(const char *folder, Catalogue *catalogue);

const Cause *catalogue_find(const Catalogue *catalogue, const char *id);

/* The troubleshooting page, in Markdown. */
char *catalogue_page(const Catalogue *catalogue);
