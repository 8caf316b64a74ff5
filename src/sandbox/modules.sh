# shellcheck shell=bash disable=SC2034,SC2154 # a part of ./sandbox, whose variables it shares
# Writes the layout's modules: stand-ins, under the sites' names, for this machine's own software.

# How each system spells a line of a module file.
declare -rA SPELLING=(
    [lmod whatis]='whatis([[%s]])\n' [tcl whatis]='module-whatis {%s}\n'
    [lmod help]='help([[%s]])\n' [tcl help]='proc ModulesHelp {} { puts stderr {%s} }\n'
    [lmod load]='depends_on("%s")\n' [tcl load]='module load %s\n'
    [lmod set]='setenv("%s", [[%s]])\n' [tcl set]='setenv %s {%s}\n'
    [lmod prepend]='prepend_path("%s", [[%s]])\n' [tcl prepend]='prepend-path %s {%s}\n'
    [lmod if-yes]='if os.getenv("%s") == "yes" or mode() == "unload" then\n'
    [tcl if-yes]='if {[getenv %s] eq "yes" || [module-info mode unload]} {\n'
    [lmod end]='end\n' [tcl end]='}\n'
)

spell() {
    # shellcheck disable=SC2059 # the formats are the table's
    printf "${SPELLING[$module_system $1]}" "${@:2}"
}

# Sets $module_system, and either $lmod to Lmod's folder or $modulecmd to Tcl Modules' program.
find_module_system() {
    module_system=${modules_lines[-1]} lmod='' modulecmd=''
    if [[ $module_system == lmod ]]; then
        lmod=${LMOD_PKG:-/usr/share/lmod/lmod}
        [[ -z $root ]] || lmod=$root/usr/share/lmod/lmod
        [[ -f $lmod/init/bash && -f $lmod/libexec/lmod ]] ||
            die "$CANNOT_HERE" "Lmod is not installed${root:+ under $root}" "$HOW_TO_INSTALL"
    else
        modulecmd=$(PATH=$root/usr/lib:$root/usr/lib/$(uname -m)-linux-gnu:$PATH type -P modulecmd.tcl) ||
            die "$CANNOT_HERE" "Tcl Modules is not installed: there is no modulecmd.tcl" \
                "install Debian's environment-modules, or see docs/sandbox.md to have it beside Lmod"
    fi
}

# Lmod's scripts have their installed paths written into them, so unpacked ones need a copy.
relocate_lmod() {
    local scripts
    ln -s "$root" "$base/software/root"
    cp -RL "$lmod" "$base/lmod"
    lmod=$base/lmod
    mapfile -t scripts < <(grep -rlIE '/usr/(share/lmod|bin/lua)' "$lmod")
    sed -i -E -e "s#/usr/share/lmod/(lmod|[0-9.]+)#$lmod#g" \
        -e "s#/usr/(bin/luac?[0-9]|share/lua/|lib/[a-z0-9_-]+/lua/)#$base/software/root&#g" \
        "${scripts[@]}"
}

# Sets $toolkit to the local CUDA Toolkit, or to nothing.
find_software() {
    local nvcc python name
    toolkit=
    if nvcc=$(type -P "${NVCC:-nvcc}"); then
        toolkit=$(dirname "$(dirname "$(realpath "$nvcc")")")
    fi
    mkdir "$base"/software/{python,job-nanny}
    cp "$here/inside/job-nanny" "$base/software/job-nanny/"
    python=$(type -P python3) || return 0
    # Scripts, not links: Python finds its virtual environment from the name that it was run by.
    for name in python python3; do
        printf '#!/bin/sh\nexec %s "$@"\n' "${python@Q}" >"$base/software/python/$name"
        chmod +x "$base/software/python/$name"
    done
}

# module_body cuda|python|job-nanny|nothing
module_body() {
    case $1 in
    cuda)
        [[ -n $toolkit ]] || return 0
        spell set CUDA_HOME "$toolkit" CUDA_PATH "$toolkit" CUDA_ROOT "$toolkit"
        spell prepend PATH "$toolkit/bin" LD_LIBRARY_PATH "$toolkit/lib64"
        ;;
    python)
        spell prepend PATH "$base/software/python"
        ;;
    job-nanny)
        spell if-yes SANDBOX_JOB_NANNY
        spell prepend PATH "$base/software/job-nanny"
        spell end
        ;;
    esac
}

# write_module NAME GIVES [MODULE]...
write_module() {
    local file=$base/modules/$1 needed
    [[ $module_system == tcl ]] || file+=.lua
    mkdir -p "${file%/*}"
    {
        [[ $module_system == lmod ]] || echo '#%Module'
        spell whatis "Description: the sandbox's stand-in for $1 (gives: $2)"
        spell help "A stand-in: it gives this machine's own software, whatever version its name says."
        for needed in "${@:3}"; do
            spell load "$needed"
        done
        module_body "$2"
    } >"$file"
    [[ $2 != job-nanny ]] || nanny_module=$1
}

make_sticky() {
    if [[ $module_system == lmod ]]; then
        echo 'add_property("lmod", "sticky")' >>"$base/modules/$1.lua"
    else
        printf '#%%Module\nmodule-tag sticky %s\n' "$1" >>"$base/modules/.modulerc"
    fi
}

write_modules() {
    local line words
    nanny_module='' sticky_modules=${sticky_lines[*]}
    [[ -z $root || -z $lmod ]] || relocate_lmod
    find_software
    for line in "${module_lines[@]}"; do
        read -ra words <<<"$line"
        write_module "${words[@]}"
    done
    for line in "${sticky_lines[@]}"; do
        make_sticky "$line"
    done
}
