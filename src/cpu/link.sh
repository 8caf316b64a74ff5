# shellcheck shell=bash disable=SC2154 # shares its variables with cpucc and its other parts
# For cpucc: objects become a program or a library.

label="this is built for the CPU model, so only 'warpshop cc' can link it: give make CXX=\"warpshop cc\""
label+=" too, or whichever variable names the linker. To build for a GPU again, start with 'make clean'"

# A linker prints this section where its symbol is used, which every program does. So g++ and nvcc
# say why they fail.
label_object() {
    local section=.gnu.warning.__libc_start_main
    [[ -f $1 ]] || return 0
    echo -n "$label" >"$scratch/label"
    objcopy --remove-section $section --add-section "$section=$scratch/label" "$1" || exit 1
}

refuse_object() {
    echo "$1: error: $2" >&2
    exit 1
}

# Sets `ordered`. Of an inline function the linker keeps the first copy, which must be one that the
# model checks, so what g++ built goes last.
order_objects() {
    local object foreign=()
    ordered=()
    for object; do
        [[ -f $object && -r $object ]] || die "cannot read $object"
        if grep -qaE 'warpshop|__tsan_' "$object"; then
            ordered+=("$object")
        elif grep -qa __cudaRegisterFatBinary "$object"; then
            refuse_object "$object" "nvcc built this for a GPU: build it again, with 'make -B' or after 'make clean'"
        elif grep -qaE 'cuda(GetDeviceProperties|FuncGetAttributes|PointerGetAttributes)' "$object"; then
            refuse_object "$object" "this was built with NVIDIA's headers, whose structs are not the CPU model's: build it again with 'make -B CXX=\"warpshop cc\"'"
        else
            foreign+=("$object")
        fi
    done
    ordered+=("${foreign[@]}")
}

link_failed() {
    local missing
    missing=$(sed -nE "s/.*undefined reference to .((cu[A-Z]|cu(blas|fft|rand|sparse|solver|dnn|tensor|pti)|npp|nccl|nv(ml|rtc|tx|jpeg|JitLink))\w+)'/\1/p" <(echo "$log"))
    if [[ $missing ]]; then
        echo "needs a GPU because of an NVIDIA library (${missing%%$'\n'*})" >&2
        exit 77
    fi
    refuse_missing_names <<<"$log"
    [[ $log != *"undefined reference to "?"main'"* ]] ||
        refuse_object "${sources[0]-${objects[0]}}" "the program has no main; for a kernel exercise's file, use warpshop check"
    [[ $log != *"undefined reference to "?__cudaRegisterFatBinary* ]] ||
        refuse_object "${output:-a.out}" "nvcc built one of its libraries for a GPU: build that again, with 'make -B' or after 'make clean'"
    grep -vF "$label" <(echo "$log") >&2
    exit 1
}

# make_KIND FILE OBJECT...
make_program() {
    order_objects "${@:2}"
    # The runtime comes first, so that it starts first and keeps its own, unhooked, C++ templates.
    log=$("${compiler[@]}" -no-pie -pthread "$built/runtime.o" -Wl,--start-group "${ordered[@]}" \
        "${link_flags[@]}" -Wl,--end-group -ldl -lrt -o "$1" 2>&1) || link_failed
}

make_joined() {
    order_objects "${@:2}"
    log=$("${compiler[@]}" -r -nostdlib -no-pie "${ordered[@]}" -o "$1" 2>&1) || link_failed
    label_object "$1"
}

make_archive() {
    order_objects "${@:2}"
    ar qcs "$scratch/library.a" "${ordered[@]}" && cp "$scratch/library.a" "$1" || exit 1
}

# The model must be part of the program. A linker knows an archive whatever its name.
make_shared() {
    make_joined "$scratch/library.o" "${@:2}"
    make_archive "$1" "$scratch/library.o"
    echo "$1: note: on the CPU model this is a static library. Link it into a program with" \
        "'warpshop cc': dlopen and Python cannot load it" >&2
}

# For -dlink. Device code is host code here, and is linked with the rest.
make_nothing() {
    "${compiler[@]}" -x c -c /dev/null -o "$1" || exit 1
}
