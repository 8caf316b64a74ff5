/* What can be proved of a kernel exercise: its spec, by the verdicts that it gives. */
#pragma once

#include "author/proof.h"

void prove_kernel(Proof *proof, const Step *step);
