# shellcheck shell=bash disable=SC2034,SC2154 # shares its variables with cpucc and its other parts
# For cpucc: what is done with a source file, by its language.

# The model's headers on the path, but none of them included unless the file asks.
host_paths=()
for word in "${preprocess_flags[@]}"; do
    [[ ${last-} != @(-I|-isystem) ]] || host_paths+=("$last" "$word")
    last=$word
done

includes_cuda() {
    local rule
    rule=$("${compiler[@]}" -M -MG -x c++ "${host_paths[@]}" "${user_flags[@]}" "$1" 2>/dev/null) || true
    [[ $rule == *warpshop_cpu/* || $rule == *"$built"/* || $(lacking_headers <<<"${rule// /$'\n'}") ]]
}

# choose_language SOURCE: sets `kind`, and the `flags` that preprocess it. As with nvcc, a host file
# sees CUDA's names only if it includes them, and so may have a float3 of its own.
choose_language() {
    [[ -f $1 && -r $1 ]] || die "cannot read $1"
    case ${language:-${1##*.}} in
    cu) kind=cuda ;;
    c) kind=c ;;
    c++ | cpp | cc | cxx | C) kind=c++ ;;
    *) die "$1 is not a .cu, .cpp or .c file: -x cu takes any file as CUDA" ;;
    esac
    [[ $kind == cuda ]] || ! includes_cuda "$1" || kind=${kind}_with_cuda
    case $kind in
    c) flags=(-x c "${c_flags[@]}") ;;
    c++) flags=(-x c++ "${host_paths[@]}" "${common_flags[@]}") ;;
    *) flags=(-x c++ "${preprocess_flags[@]}" "${common_flags[@]}") ;;
    esac
    flags+=("${user_flags[@]}")
}

# The model's headers are C++, so a C file that includes them is compiled as C++ with C's linkage.
compile_c_with_cuda() {
    local common_flags=("${common_flags[@]}" -fpermissive) wrapper=$scratch/wrapper.cu
    printf 'extern "C" {\n#include "%s"\n}\n' "$(realpath -s -- "$1")" >"$wrapper"
    (compile "$wrapper" "$2") && return
    local status=$?
    ((status != 1)) || echo "$1: note: on the CPU model, a C file that includes CUDA's headers must" \
        "also be valid C++: mend that, or move its calls of CUDA into a .cu file" >&2
    exit "$status"
}

# make_object SOURCE OBJECT. Host C++ gets the hooks too, since it may be handed a GPU's memory.
make_object() {
    local kind flags
    choose_language "$1"
    case $kind in
    c) log=$("${compiler[@]}" "${flags[@]}" -O2 -c "$1" -o "$2" 2>&1) || fail ;;
    c++) log=$("${compiler[@]}" "${flags[@]}" "${code_flags[@]}" -c "$1" -o "$2" 2>&1) || fail ;;
    c_with_cuda) compile_c_with_cuda "$1" "$2" ;;
    *) compile "$1" "$2" ;;
    esac
}

# preprocess SOURCE OPTION...
preprocess() {
    local kind flags
    choose_language "$1"
    if ! "${compiler[@]}" "${flags[@]}" "${@:2}" "$1" >"$scratch/text" 2>/dev/null; then
        [[ $kind == @(c|c++) ]] || read_source "$1" "$scratch/text"
        # The stand-ins are gone by the time that Make reads a rule.
        "${compiler[@]}" "${stand_in_flags[@]}" "${flags[@]}" "${@:2}" "$1" |
            sed "/^# [0-9]/!{ \|^$scratch/.*:\$|d; s|$scratch/[^ ]*||g; }" >"$scratch/text" || exit 1
    fi
    cat "$scratch/text"
}

# list_headers SOURCE [TARGET]: prints a Make rule.
list_headers() {
    local targets=("${list_targets[@]}")
    [[ ${#targets[@]} != 0 || ! ${2-} ]] || targets=(-MQ "$2")
    preprocess "$1" "$list_kind" "${list_flags[@]}" "${targets[@]}"
    [[ $1 != *.cu ]] || ! grep -q __CUDA_ARCH__ "$1" ||
        preprocess "$1" "$list_kind" "${list_flags[@]}" "${targets[@]}" -D__CUDA_ARCH__=__CUDA_ARCH_LIST__
}
