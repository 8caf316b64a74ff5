# shellcheck shell=bash
# What the tests on the model and on a GPU both know about the programs in data/.
#
# features/NAME.cu is correct, and prints features/NAME.out, on the model as on a GPU.
# faults/NAME.cu has one fault, and comments that say what to expect of it:
#   // model: PATTERN     the model's finding, which is on the line that ends "// error";
#                         its other half, if marked, is on the line that ends "// note"
#   // fix: PATTERN       its advice
#   // sanitizer: TOOL    the compute-sanitizer tool that sees it; "none"; or "not run, since ..."
#   // then: ERROR        the CUDA error that the program goes on to print
#   // needs: volatile    the model sees it only if the compiler marks volatile accesses
# Either kind may have the line `// needs: Thrust`, which the model takes from a CUDA toolkit.
DATA=$KIT/tests/cpu/data

expectation() { sed -n "s|^// $1: ||p" "$2"; }

# for_each_program FUNCTION FILE...: one case for each program.
for_each_program() {
    local program name
    for program in "${@:2}"; do
        name=${program#"$DATA"/} name=${name%.cu} name=${name/\//: }
        [[ ! $name =~ ${ONLY:-.} ]] || start_case "${name//_/ }" "$1" "$program"
    done
}
