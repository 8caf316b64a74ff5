# shellcheck shell=bash disable=SC2154 # the sandbox_ variables come from etc/settings
# Gives a shell the sandbox's `module`. As BASH_ENV, bash reads it after /etc/profile, which in a
# job that starts `#!/bin/bash -l` has just replaced PATH and pointed Lmod at the machine's modules.

if [[ -z ${BASH_ENV-} || $BASH_ENV != "${BASH_SOURCE[0]}" ]] || shopt -q login_shell ||
    ! declare -F module >/dev/null; then
    # shellcheck source=/dev/null
    . "${BASH_SOURCE[0]%/*}/settings"
    if [[ -n ${SANDBOX_JOB_PATH-} ]] && shopt -q login_shell; then
        PATH=$SANDBOX_JOB_PATH
    fi
    [[ :$PATH: == *":$sandbox_base/bin:"* ]] || PATH=$sandbox_base/bin:$PATH
    # With MODULEPATH_ROOT set, Lmod's part of /etc/profile leaves BASH_ENV as it is.
    export MODULEPATH=$sandbox_base/modules MODULEPATH_ROOT=$sandbox_base/modules
    export BASH_ENV=$sandbox_base/etc/shell.sh SLURM_CONF=$sandbox_base/etc/slurm.conf
    if [[ -n $sandbox_lmod ]]; then
        export LMOD_IGNORE_CACHE=yes LMOD_PAGER=none
        # Its modules are all Lua, so Lmod need not load Tcl, which unpacked packages may lack.
        export LMOD_FAST_TCL_INTERP=no
        # shellcheck source=/dev/null
        . "$sandbox_lmod/init/bash"
    else
        unset -v "${!LMOD_@}"
        export MODULES_PAGER='' MODULES_SET_SHELL_STARTUP=0
        eval "$("$sandbox_modulecmd" bash autoinit)"
    fi

    # A site loads its sticky modules at login.
    for sandbox_module in $sandbox_sticky_modules; do
        [[ :${LOADEDMODULES-}: == *":$sandbox_module:"* ]] || module load "$sandbox_module"
    done
    # GridUnesp loads its wrapper's module at login.
    if [[ ${SANDBOX_JOB_NANNY-} == yes && -n $sandbox_nanny_module ]]; then
        module load "$sandbox_nanny_module"
    fi
fi
