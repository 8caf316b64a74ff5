# shellcheck shell=bash disable=SC2154 # compile.sh sets stand_ins
# For compile.sh: Thrust, from the headers of an installed toolkit, with the model as its device.

# Prints the folder that holds thrust/. WARPSHOP_THRUST, if set, is the only place to look.
find_thrust() {
    local nvcc root folder roots=("${CUDA_HOME-}" "${CUDA_PATH-}" "${CUDA_ROOT-}" /usr/local/cuda /usr)
    for nvcc in nvcc "${NVCC-}"; do
        nvcc=$(type -P "$nvcc") && nvcc=$(readlink -f "$nvcc") && roots=("${nvcc%/*/*}" "${roots[@]}")
    done
    [[ ! ${WARPSHOP_THRUST-} ]] || roots=("$WARPSHOP_THRUST")
    for root in "${roots[@]}"; do
        for folder in "$root"/{.,include,targets/*/include}{/cccl,}; do
            [[ $root && -f $folder/thrust/version.h && -d $folder/cuda/std ]] || continue
            readlink -f "$folder"
            return
        done
    done
    return 1
}

# Puts a header in front of each of Thrust's public ones, so that it is read as plain C++. Thrust
# needs its own cuda/std too, in place of ours. Fails if no toolkit is installed.
add_thrust() {
    local real header name system=$stand_ins/thrust/system/warpshop
    real=$(find_thrust) || return
    mkdir -p "$stand_ins"/{cuda/std,thrust/{iterator,mr,random,system/{cpp,cuda}}} "$system/detail" \
        "$stand_ins/behind"
    ln -s "$real" "$stand_ins/nvidia"
    ln -s "$real"/{thrust,nv} "$stand_ins/behind"
    for header in "$real"/thrust/{,iterator/,mr/,random/,system/cpp/}*.h "$real"/cuda/{,std/}*; do
        name=${header#"$real"/}
        case ${name##*/} in
        atomic | barrier | pipeline | semaphore | latch | ptx | annotated_ptr | std) ;;
        __* | detail) ln -s "$header" "$stand_ins/$name" ;;
        *) printf '#include <%s>\n' warpshop_cpu/thrust/enter.h "nvidia/$name" \
            warpshop_cpu/thrust/leave.h >"$stand_ins/$name" ;;
        esac
    done
    # Thrust asks its device system for a header for each algorithm.
    for header in "$real"/thrust/system/cpp/detail/*.h; do
        echo '#include <warpshop_cpu/thrust/system.h>' >"$system/detail/${header##*/}"
    done
    for name in {memory,memory_resource,pointer}:memory execution_policy:execution_policy detail/sort:sort; do
        echo "#include <warpshop_cpu/thrust/${name#*:}.h>" >"$system/${name%:*}.h"
    done
    printf '#include <%s.h>\n' thrust/detail/vector_base warpshop_cpu/thrust/memory >"$system/vector.h"
    echo '#include <thrust/execution_policy.h>' >"$stand_ins/thrust/system/cuda/execution_policy.h"
    echo '#include <warpshop_cpu/thrust/error.h>' >"$stand_ins/thrust/system/cuda/error.h"
}
