# shellcheck shell=bash disable=SC2154 # cpucc sets here, built, compiler, scratch and user_flags
# For cpucc: one source file becomes an object for the CPU model.

preprocess_flags=(-I "$here/include" -isystem "$here/include/warpshop_cpu/toolkit"
    -isystem "$built/include" -include cuda_runtime.h -ftrack-macro-expansion=0 -fno-canonical-system-headers)
common_flags=(-std=gnu++17 -w -fno-pie -fno-strict-aliasing)
# Every load, store and branch calls the model. -O0 keeps each access as it was written, and
# without -fno-elide-constructors `p[i] = f()` and `f(p[i])` on a struct would call no hook.
read -ra newer_flags <"$built/hook-flags"
code_flags=("${newer_flags[@]}" -O0 -g1 -gdwarf-4 "-fdebug-prefix-map=$PWD=." "-fsanitize=thread,bounds,signed-integer-overflow"
    -fsanitize-coverage=trace-pc -fno-elide-constructors -fno-builtin -fno-omit-frame-pointer
    -fstack-clash-protection -fno-stack-protector)

# shellcheck source=src/cpu/unsupported.sh
source "$here/unsupported.sh"
# shellcheck source=src/cpu/thrust.sh
source "$here/thrust.sh"

# The toolkit's headers that the model lacks, and that an empty one has stood in for.
left_out=()

# Once there is a scratch folder. The path tells findings that these headers are not the program's.
prepare_stand_ins() {
    stand_ins=$scratch/include/warpshop_cpu/front
    stand_in_flags=(-isystem "$stand_ins" -isystem "$stand_ins/behind")
}

missing_header() { sed -nE 's/.*fatal error: (.*): No such file.*/\1/p' <<<"$log"; }

# A failed step is the program's fault unless what it missed is a part of CUDA that we lack.
# Its messages are in $log, not in a file, since they may be about a full disk.
fail() {
    local header
    refuse_missing_names <<<"$log"
    header=$(missing_header | lacking_headers)
    [[ ! $header || -d $stand_ins/nvidia ]] || needs_a_gpu "a header that the model lacks ($header)"
    # What the translator wrote means nothing to the program's author.
    sed -E "/: In lambda function:$/d
        s/storage size of 'warpshop_cpu_storage.*/a __shared__ array needs a constant size: for one chosen at the launch, use extern __shared__/" \
        <(echo "$log") >&2
    exit 1
}

# stand_in_for HEADER: from now on it is found, though it offers nothing.
stand_in_for() {
    [[ $1 =~ ^(thrust|cuda)/ && ! -d $stand_ins/nvidia ]] && add_thrust && return
    # With Thrust at hand, this one is misspelt.
    [[ $1 != thrust/* || ! -d $stand_ins/nvidia || -f $stand_ins/nvidia/$1 ]] || fail
    mkdir -p "$(dirname "$stand_ins/$1")"
    echo '#include <warpshop_cpu/left_out.h>' >"$stand_ins/$1"
    left_out+=("$1")
}

# read_source SOURCE OUTPUT [OPTION...]: a header that the model lacks matters only if it is used, so
# this tries again with a stand-in for each that it meets.
read_source() {
    local header headers worked
    while worked=true; do
        log=$("${compiler[@]}" -x c++ -E "${stand_in_flags[@]}" "${preprocess_flags[@]}" \
            "${common_flags[@]}" "${user_flags[@]}" "${@:3}" "$1" 2>&1 >"$2") || worked=false
        # Where the toolkit's own headers are among the system's, they are found, but do not work here.
        mapfile -t headers < <({
            missing_header
            grep -a '^# 1 "' "$2" | sed -nE '/\/(c\+\+|bits|warpshop_cpu)\//d; s/.*\/include\/(cccl\/)?(.*)" 1 3.*/\2/p'
        } | lacking_headers)
        header=${headers[0]-}
        [[ $header && ! -f $stand_ins/$header ]] || break
        stand_in_for "$header"
    done
    $worked && return
    [[ $log != *'#error'* || ${#left_out[@]} == 0 ]] || needs_a_gpu "a header that the model lacks (${left_out[0]})"
    fail
}

# mentions PATTERN: whether the program's own files or options may have it, even in a comment.
mentions() {
    local files status=0
    [[ ! ${user_flags[*]} =~ $1 ]] || return 0
    mapfile -t files < <(grep -a '^# 1 "[^<].*"\( 1\)\?$' "$scratch/cuda.ii" |
        sed -E '/\/include\/warpshop_cpu\/|\/\/"$/d; s/^# 1 "(.*)".*/\1/; s/\\(.)/\1/g')
    grep -qsE "$1" -- "${files[@]}" </dev/null || status=$?
    ((status != 1))
}

# For each system header that the program's own files include: where, a tab, and its path.
system_includes() {
    awk -F '"' '/^# [0-9]/ {
        if (own && $3 ~ /^ 1 3/) entered = $2
        own = $3 !~ /3/ && $2 !~ /^<|\/include\/(warpshop_cpu\/|cuda_runtime.h$)/
        if (own && entered) { print $1 $2 "\t" entered; entered = "" }
    }' "$1"
}

# read_for_device SOURCE: the second reading. The translator keeps the host's system headers, so
# the host must also read any that only the device includes.
read_for_device() {
    local header more=()
    read_source "$1" "$scratch/device.ii" -D__CUDA_ARCH__=__CUDA_ARCH_LIST__
    while IFS=$'\t' read -r _ header; do
        more+=("$header")
    done < <(system_includes "$scratch/device.ii" | grep -vxFf <(system_includes "$scratch/cuda.ii"))
    ((${#more[@]})) || return 0
    printf '#pragma GCC system_header\n' >"$scratch/device_only.h"
    printf '#include "%s"\n' "${more[@]}" >>"$scratch/device_only.h"
    read_source "$1" "$scratch/cuda.ii" -include "$scratch/device_only.h"
}

compiles_alone() {
    "$built/translate" "$1" 2>/dev/null |
        "${compiler[@]}" "${common_flags[@]}" -fsyntax-only -x c++-cpp-output - 2>/dev/null
}

# fail_to_compile READING...
fail_to_compile() {
    local first_error
    ((${#left_out[@]} == 0)) || refuse_library_words "${left_out[@]}" < <(own_words "$@")
    if (($# == 2)) && compiles_alone "$1" && compiles_alone "$2"; then
        needs_a_gpu "declarations that depend on __CUDA_ARCH__"
    fi
    first_error=$(grep -m 1 -E ' error: |required from' <<<"$log") || true
    [[ $first_error != "$scratch"/*' error: '* ]] || needs_a_gpu "a Thrust that does not compile here"
    fail
}

# Each device variable starts a page. A spare byte before it keeps an array that fills its own last
# page from touching the next, so that a pointer which runs off its end is stopped.
separate_variables() {
    sed -E 's/^\t\.align\s+(4096|12)$/\t.zero 1\n&/; s/^\t\.comm\t([^,]+),[0-9]+,4096$/\t.lcomm \1.gap,1\n&/'
}

# compile_translated SOURCE OBJECT
compile_translated() {
    "${compiler[@]}" "${common_flags[@]}" "${code_flags[@]}" -S "$1" -o - | separate_variables >"$1.s" &&
        "${compiler[@]}" -c "$1.s" -o "$2"
}

compile() {
    local source=$1 object=$2 readings=("$scratch/cuda.ii")
    read_source "$source" "$scratch/cuda.ii"
    # Thrust brings these macros with it, and they would choose the host's side everywhere.
    if [[ -d $stand_ins/nvidia ]] && mentions 'NV_(IF|IF_ELSE|DISPATCH)_TARGET'; then
        needs_a_gpu NV_IF_TARGET
    fi
    if [[ ${preprocess_flags[*]} != *HOST_ONLY* ]] && mentions __CUDA_ARCH__; then
        read_for_device "$source"
        readings+=("$scratch/device.ii")
    fi
    "$built/translate" "${readings[@]}" >"$scratch/plain.ii" || exit
    # An older GCC does not mark volatile accesses, so the model must not call them races.
    if ((${#newer_flags[@]} == 0)) && grep -qx volatile <(own_words "${readings[-1]}"); then
        echo 'extern "C" { __attribute__((weak)) char warpshop_cpu_volatile_unmarked; }' >>"$scratch/plain.ii"
    fi
    log=$(compile_translated "$scratch/plain.ii" "$object" 2>&1) && return
    # With its own device system, each of Thrust's headers brings in many others, and programs rely on that.
    local everything=warpshop_cpu/thrust/everything.h
    if [[ -d $stand_ins/nvidia && ${user_flags[*]} != *$everything* && $log =~ error:\ .*(declared|member\ of|in\ namespace) ]]; then
        local user_flags=("${user_flags[@]}" -include "$everything")
        compile "$source" "$object"
    else
        fail_to_compile "${readings[@]}"
    fi
}
