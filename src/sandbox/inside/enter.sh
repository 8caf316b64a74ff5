# shellcheck shell=bash disable=SC2154 # the sandbox_ variables come from etc/settings
# What `. DIR/env.sh` does: turns this shell away from any real cluster, and into the sandbox.

unset "${!SLURM@}" "${!SBATCH_@}" "${!SRUN_@}" "${!SALLOC_@}" "${!SQUEUE_@}" "${!SINFO_@}" \
    "${!SCANCEL_@}" "${!SACCT_@}" "${!SCONTROL_@}"
unset "${!LMOD_@}" "${!__LMOD_@}" "${!_ModuleTable@}" "${!MODULES_@}" "${!__MODULES_@}" LOADEDMODULES _LMFILES_

PATH=$sandbox_base/bin:${PATH//"${WARPSHOP_SANDBOX-/nowhere}/bin:"/}
type -P warpshop >/dev/null || PATH=$PATH:$sandbox_kit
export WARPSHOP_SANDBOX=$sandbox_base WARPSHOP_SITE=$sandbox_site
# shellcheck source=src/sandbox/inside/shell.sh
. "$sandbox_base/etc/shell.sh"

if [[ -n $sandbox_backend ]]; then
    export BACKEND=$sandbox_backend
fi
if [[ ${BACKEND-} == cpu ]]; then
    echo "sandbox: jobs use the CPU model, not a GPU (BACKEND=cpu)" >&2
fi
unset "${!sandbox_@}"
