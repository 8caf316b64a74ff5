/* What a working copy was given: the checksums that tell an untouched file from an edited one, and
 * an old starter from the kit's present one. docs/marking.md has the format. */
#pragma once

#include "base/files.h"
#include "course/workspace.h"

typedef struct {
    const char *name; /* "03-compile/brighton.sbatch", whatever the copy calls it */
    Strings sums;     /* of the kit's file, then of the forms that it was given in */
} Given;

typedef LIST(Given) Ledger;

/* A copy that has none was made by the first release, whose ledger the kit holds. */
Problem ledger_read(const Workspace *workspace, Ledger *ledger);
Problem ledger_write(const Workspace *workspace, Ledger ledger);

/* NULL if it has no such file. */
const Given *ledger_find(Ledger ledger, const char *name);

void ledger_note(Ledger *ledger, const char *name, Contents in_kit, Contents given);

/* Whether the kit's file was this, and whether the copy was given this. NULL has neither. */
bool given_from(const Given *given, Contents in_kit);
bool given_as(const Given *given, Contents contents);
