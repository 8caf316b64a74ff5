#!/bin/bash
# The checker takes a kernel to be on the rung whose share is nearest by ratio, and names the next.
# So a ladder's shares must tell its rungs apart on each card that they were measured on.
# shellcheck source=tests/kernels/kernels.sh
source "$KIT/tests/kernels/kernels.sh"

MEASURED=$KIT/tests/kernels/data/measured-shares.txt

# It may take a rung for another that is within 5% of its speed on that card.
tells_its_rungs_apart() {
    sed -nE "s,.*\{([0-9.]+)\, \"([0-9]+_\w+)\".*,$(kernel_of "$1")/\2 \1,p" "$1/spec.cu" >ladder
    [[ -s ladder ]] || fail "its spec has no ladder"
    awk 'function apart(a, b) { return a > b ? a / b : b / a }
        NR == FNR { listed[$1] = $2; next }
        { share["H100", $1] = $2; share["H200", $1] = $3 }
        function misplaced(card, rung,    own, other, nearest) {
            if (!(own = share[card, rung])) return rung " has not been measured\n"
            nearest = rung
            for (other in listed)
                if (apart(own, listed[other]) < apart(own, listed[nearest])) nearest = other
            if (apart(own, share[card, nearest]) > 1.05) return card ": " rung " is taken for " nearest "\n"
        }
        END {
            for (rung in listed) faults = faults misplaced("H100", rung) misplaced("H200", rung)
            printf "%s", faults
            exit faults != ""
        }' ladder "$MEASURED"
}

while IFS= read -r solution; do
    grep -q "^$(kernel_of "$solution")/" "$MEASURED" || continue
    run_case "${solution##*/} tells its rungs apart" tells_its_rungs_apart "$solution"
done < <(with_specs "$KIT")
