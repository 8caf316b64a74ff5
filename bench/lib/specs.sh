# shellcheck shell=bash
# Finding the kernel exercises, for benchmarks and tests. A solution's folder stands for each.

# kernel_of SOLUTION: the name of the student's function.
kernel_of() { sed -nE 's/^\s*\[\s*kernel\s+(\w+)\s*\].*/\1/Ip' "$1/key.txt" | sed -n 1p; }

# with_specs ROOT: each folder there that has a spec, on a line.
with_specs() {
    local spec
    for spec in "$1"/solutions/*/spec.cu; do
        [[ ! -f $spec ]] || echo "${spec%/spec.cu}"
    done
}

# lay_kernel KIT SOLUTION FILE FOLDER: a folder in which `make` builds that file as a job would.
lay_kernel() {
    local kernel
    kernel=$(kernel_of "$2")
    mkdir -p "$4"
    ln -sfT "$(realpath "$1")" "$4/kit"
    ln -sfT "$(realpath "$2/../..")" "$4/course"
    cp -f "$3" "$4/$kernel.cu"
    find "$2" -maxdepth 1 -name '*.cuh' ! -name 'spec[._-]*' -exec cp -ft "$4" {} +
    printf '%s\n' "PROGRAMS := $kernel" "KERNEL := $kernel" "SPEC := course/solutions/${2##*/}/spec.cu" \
        'KIT := kit' 'include kit/mk/exercise.mk' >"$4/Makefile"
}

# card_lacks CARD FILE: prints what a line such as `// needs: sm_80` asks of a card such as 75 in vain.
# Only that very architecture has what sm_90a names. With no CARD, any other file will do.
card_lacks() {
    local needed
    needed=$(sed -nE 's,^// needs: sm_([0-9]+a?)\s*$,\1,p' "$2")
    case $needed in
    *a) [[ $needed != "${1}a" ]] ;;
    *) [[ $1 ]] && (($1 < ${needed:-0})) ;;
    esac && echo "sm_$needed"
}
