# shellcheck shell=bash disable=SC2034,SC2154 # shares its variables with cpucc and its other parts
# For cpucc: reads nvcc's command line. Each action in options.txt is an on_ACTION here.

stage=program output='' output_folder='' language='' runs=false run_arguments=()
sources=() objects=() user_flags=() c_flags=() link_flags=()
list_kind='' list_file='' list_flags=() list_targets=()

# The model is the runtime. Of the rest, link.sh says so if the program turns out to need one.
nvidia_library='^(cuda|cudart|cudadevrt|culibos|cu(blas|fft|rand|sparse|solver|dnn|tensor|file|pti).*'
nvidia_library+='|npp.*|nccl|nvidia-ml|nv(ToolsExt|tx3interop|rtc|JitLink|jpeg|blas|ptxcompiler).*)(_static)?$'

# split_list TEXT: sets `items`. As in nvcc, a comma parts them unless it is quoted or escaped.
split_list() {
    if [[ $1 == \"*\" ]]; then
        items=("${1:1:-1}")
    else
        # shellcheck disable=SC2162 # a backslash escapes
        IFS=, read -a items < <(printf '%s\n' "$1")
    fi
}

on_ignore() { :; }
on_stage() { [[ $stage == @(object|text|list) && $1 != text ]] || stage=$1; }
on_list() { stage=list list_kind=$1; }
on_list_too() { list_kind=$1; }
on_list_flag() { list_flags+=("$1"); }
on_list_target() { list_targets+=(-MT "$1"); }
on_list_file() { list_file=$1; }
on_output() { output=$1; }
on_output_folder() { output_folder=$1/; }
on_run() { runs=true; }
on_run_arguments() { split_list "$1" && run_arguments+=("${items[@]}"); }
on_library_path() { split_list "$1" && link_flags+=("${items[@]/#/-L}"); }
on_say() { echo "$1" && exit; }
on_help() { cat "$here/help.txt" && exit; }
on_nvcc_steps() { die "$word is about nvcc's own steps, which the CPU model lacks: leave it out"; }

on_gpu_code() {
    echo "needs a GPU because of $word, which makes code for one: use nvcc itself for this step" >&2
    exit 77
}

# Makefiles look for the word "release". Stored builds are told apart by the checksum.
on_version() {
    echo "cpucc: the Warpshop CPU model, build $(cat "$here"/{cpucc,*.sh,*.txt} "$built/version" |
        cksum | cut -d' ' -f1)"
    echo "It stands in for CUDA, release 12.9, V12.9.0"
    exit
}

on_host_only() {
    code_flags=(-O2 -fno-omit-frame-pointer)
    preprocess_flags+=(-DWARPSHOP_CPU_HOST_ONLY)
}

on_include() {
    local path
    if [[ -e $2 ]]; then items=("$2"); else split_list "$2"; fi
    for path in "${items[@]}"; do
        # The toolkit's headers must not come before the model's, but others may be beside them.
        if [[ -f $path/crt/host_config.h || -f $path/thrust/version.h ]]; then
            user_flags+=(-idirafter "$path")
        else
            user_flags+=("$1" "$path")
        fi
    done
}

# -DA,B=1 is two macros, as nvcc has it, but -DSIZES=1,2 is one, as g++ does.
on_define() {
    local macro
    items=("${2//\\,/,}")
    [[ ! $2 =~ ^[^,\(\"\\]+(,[A-Za-z_][^,\(\"\\]*)+$ ]] || split_list "$2"
    for macro in "${items[@]}"; do user_flags+=("$1" "$macro"); done
}

on_language() {
    [[ $1 == @(c|c++|cu) ]] || die "-x takes c, c++ or cu, not '$1'"
    language=$1
}

# The model's headers need C++17, which serves for the earlier standards too.
on_standard() {
    case $1 in
    @(c|gnu)++@(98|03|0x|11|1y|14|1z|17)) ;;
    @(c|gnu)++@(20|2a)) common_flags+=(-std=gnu++2a) ;;
    @(c|gnu)++2?) common_flags+=("-std=gnu++${1#*++}") ;;
    @(c|gnu)[0-9]?) c_flags+=("-std=$1") ;;
    *) die "-std takes a standard such as c++17, not '$1'" ;;
    esac
}

on_default_stream() {
    [[ $1 == @(legacy|null|per-thread) ]] || die "$word takes legacy or per-thread, not '$1'"
    [[ $1 != per-thread ]] || user_flags+=(-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1)
}

on_library() {
    local name
    split_list "$1"
    for name in "${items[@]}"; do
        [[ $name =~ $nvidia_library ]] || link_flags+=("-l$name")
    done
}

on_linker_options() {
    local item
    split_list "$1"
    for item in "${items[@]}"; do link_flags+=("-Wl,${item// /,}"); done
}

on_host_options() {
    local words
    split_list "$1"
    read -ra words < <(printf '%s\n' "${items[*]}")
    read_options "${words[@]}"
}

on_options_file() {
    local file words
    split_list "$1"
    for file in "${items[@]}"; do
        [[ -f $file && -r $file ]] || die "cannot read $file"
        mapfile -t words < <(xargs -r printf '%s\n' <"$file")
        read_options "${words[@]}"
    done
}

# g++'s own options come through -Xcompiler, or bare where a Makefile's CXX is this too.
# Only those that change what a program means are kept: the checks need their own code generation.
take_host_option() {
    case $1 in
    -fopenmp | -pthread) common_flags+=("$1") c_flags+=("$1") link_flags+=("$1") ;;
    -fpermissive | -fconcepts | -fcoroutines) common_flags+=("$1") ;;
    -m32) die "the CPU model runs only 64-bit programs: leave out -m32" ;;
    -f?(un)signed-char | -fcommon | -m@(arch=|cpu=|avx|sse|ssse|fma|f16c|bmi|popcnt)*)
        common_flags+=("$1") c_flags+=("$1")
        ;;
    -Wl,* | -rdynamic) link_flags+=("$1") ;;
    -[Wfgm]?* | -pedantic* | -pipe | -ansi | -?(no-)pie | -static* | -s) ;;
    *) die "unknown option $1; 'warpshop cc --help' lists the usual ones" ;;
    esac
}

take_file() {
    local name=${1##*/}
    if [[ $name != *.@(o|obj|a|so|so.[0-9]*) ]]; then
        sources+=("$1")
    elif name=${name#lib} && [[ $1 == *.o || ! ${name%%.*} =~ $nvidia_library ]]; then
        objects+=("$1")
    fi
}

declare -A action_of value_of
joinable=()
while read -r action value names; do
    [[ $action == [a-z]* ]] || continue
    set -f
    for name in $names; do
        [[ $name != *\* ]] || joinable+=("${name%\*}")
        action_of[${name%\*}]=$action value_of[${name%\*}]=$value
    done
    set +f
done <"$here/options.txt"

# find_option WORD: sets `name`, to nothing if it is not nvcc's, and `value` if the word holds one.
find_option() {
    name=${1#-} value=()
    name=${name#-}
    [[ $name != *=* ]] || value=("${name#*=}") name=${name%%=*}
    [[ ! $name || ! ${action_of[$name]-} ]] || return 0
    for name in "${joinable[@]}"; do
        value=("${1#-"$name"}")
        [[ $1 != -"$name"?* ]] || return 0
    done
    name=''
}

read_options() {
    local word name value action items
    while (($#)); do
        word=$1
        shift
        [[ $word == -* ]] || { take_file "$word" && continue; }
        find_option "$word"
        [[ $name ]] || { take_host_option "$word" && continue; }
        case ${value_of[$name]}:${#value[@]} in
        -:1) die "${word%%=*} takes no value" ;;
        needed:0)
            (($#)) || die "$word needs a value"
            value=("$1") && shift
            ;;
        maybe:0) [[ ${1-} != [a-z0-9]*([a-z0-9,-]) ]] || shift ;;
        esac
        action=${action_of[$name]}
        [[ $action != *:* ]] || value=("${action#*:}" "${value[@]}")
        "on_${action%%:*}" "${value[@]}"
    done
}
