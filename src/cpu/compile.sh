# shellcheck shell=bash disable=SC2154 # cpucc sets here, built, compiler, scratch and user_flags
# For cpucc: one source file becomes an object for the CPU model.

preprocess_flags=(-I "$here/include" -isystem "$here/include/warpshop_cpu/toolkit" -I "$built/include"
    -include cuda_runtime.h -ftrack-macro-expansion=0)
common_flags=(-std=gnu++17 -w -fno-pie -fno-strict-aliasing)
# Every load, store and branch calls the model. -O0 keeps each access as it was written, and
# without -fno-elide-constructors `p[i] = f()` and `f(p[i])` on a struct would call no hook.
read -ra newer_flags <"$built/hook-flags"
code_flags=("${newer_flags[@]}" -O0 -g1 -gdwarf-4 "-fdebug-prefix-map=$PWD=." "-fsanitize=thread,bounds,signed-integer-overflow"
    -fsanitize-coverage=trace-pc -fno-elide-constructors -fno-builtin -fno-omit-frame-pointer
    -fstack-clash-protection -fno-stack-protector)

# refuse_unsupported KIND SCRIPT FILE: exits with 77 if a name that the sed script finds in the
# file matches a row of that kind in the table.
refuse_unsupported() {
    local found
    found=$(sed -nE "$2" "$3" | awk -v kind="$1" -F '  ' '
        FILENAME != "-" { if ($1 == kind) { pattern[++rows] = "^(" $2 ")$"; reason[rows] = $3 }; next }
        { for (i = 1; i <= rows && !said; i++) if ($0 ~ pattern[i]) said = reason[i] " (" $0 ")" }
        END { print said }' "$here/unsupported.txt" -)
    [[ $found ]] || return 0
    echo "needs a GPU because of $found" >&2
    exit 77
}

# A failed step is the program's fault unless what it missed is a part of CUDA that we lack.
# Its messages are in $log, not in a file, since they may be about a full disk.
fail() {
    refuse_unsupported header 's/.*fatal error: (.*): No such file.*/\1/p' <(echo "$log")
    refuse_unsupported name "s/.*error: '(::)?(\w+)' (was not|has not been|does not name).*/\2/p
        s/.*error: 'struct (cuda\w+)' has no member named '(\w+)'.*/\1.\2/p" <(echo "$log")
    # What the translator wrote means nothing to the program's author.
    sed -E "/: In lambda function:$/d
        s/storage size of 'warpshop_cpu_storage.*/a __shared__ array needs a constant size: for one chosen at the launch, use extern __shared__/" \
        <(echo "$log") >&2
    exit 1
}

# Looks outside system headers, whose line markers carry the flag 3.
uses_volatile() {
    awk '/^# [0-9]/ { own = $0 !~ /" [12 ]*3/ } own && /volatile/ { found = 1 } END { exit !found }' "$1"
}

compile() {
    local source=$1 object=$2 preprocessed=true
    log=$("${compiler[@]}" -x c++ -E "${preprocess_flags[@]}" "${common_flags[@]}" "${user_flags[@]}" \
        "$source" 2>&1 >"$scratch/cuda.ii") || preprocessed=false
    # Where the toolkit's own headers are among the system's, they are found, but do not work here.
    refuse_unsupported header '/\/(c\+\+|bits|warpshop_cpu)\//d; s/^# 1 ".*\/include\/(.*)" 1 3.*/\1/p' "$scratch/cuda.ii"
    $preprocessed || fail
    "$built/translate" "$scratch/cuda.ii" >"$scratch/plain.ii" || exit
    # An older GCC does not mark volatile accesses, so the model must not call them races.
    if ((${#newer_flags[@]} == 0)) && uses_volatile "$scratch/cuda.ii"; then
        echo 'extern "C" { __attribute__((weak)) char warpshop_cpu_volatile_unmarked; }' >>"$scratch/plain.ii"
    fi
    log=$("${compiler[@]}" -pipe "${common_flags[@]}" "${code_flags[@]}" -c "$scratch/plain.ii" \
        -o "$object" 2>&1) || fail
}
