# shellcheck shell=bash disable=SC2034,SC2154 # a part of ./sandbox, whose variables it shares
# Finds Slurm, munge and MariaDB, installed or unpacked under SANDBOX_ROOT, and ties them to the sandbox.

readonly NEEDED_PROGRAMS=(munged slurmctld slurmd slurmstepd sbatch scancel scontrol sinfo squeue srun)
readonly OTHER_PROGRAMS=(mariadbd sacct sacctmgr salloc sattach sbcast slurmdbd sprio sreport sshare sstat)
readonly HOW_TO_INSTALL="install Debian's slurm-wlm and lmod, or set SANDBOX_ROOT (see docs/sandbox.md)"
declare -A program_path=()

# Sets $program_path, $release, and for unpacked packages $root, $libraries and $plugins.
find_programs() {
    local name search=$PATH:/usr/sbin
    root='' libraries='' plugins=''
    # Started from inside another sandbox, we want the real programs and not its launchers.
    search=${search//"${WARPSHOP_SANDBOX-/nowhere}/bin:"/}
    if [[ -n ${SANDBOX_ROOT-} ]]; then
        root=$(realpath -m -- "$SANDBOX_ROOT")
        search=$root/usr/bin:$root/usr/sbin
        plugins=$root/usr/lib/$(uname -m)-linux-gnu/slurm-wlm
        # A tree with its own C library would break this machine's programs. Its own must know the way.
        [[ -e ${plugins%/*}/libc.so.6 ]] || libraries=${plugins%/*}:$plugins
    fi
    # Unpacked but not installed, Debian's daemons still end in -wlm.
    for name in "${NEEDED_PROGRAMS[@]}" "${OTHER_PROGRAMS[@]}"; do
        program_path[$name]=$(PATH=$search type -P "$name" || PATH=$search type -P "$name-wlm") || :
    done
    for name in "${NEEDED_PROGRAMS[@]}"; do
        [[ -n ${program_path[$name]} ]] ||
            die "$CANNOT_HERE" "Slurm is not installed${root:+ under $root}: there is no $name" "$HOW_TO_INSTALL"
    done
    find_release
}

# Sets $release to a number such as 2411.
find_release() {
    local said
    said=$(SLURM_CONF=/dev/null LD_LIBRARY_PATH=${libraries:-${LD_LIBRARY_PATH-}} \
        "${program_path[slurmctld]}" -V 2>&1) || :
    [[ $said =~ (^|$'\n')slurm[^\ ]*\ ([0-9]+)\.([0-9]+) ]] ||
        die "$CANNOT_HERE" "${program_path[slurmctld]} does not run here: $said" "$HOW_TO_INSTALL"
    release=${BASH_REMATCH[2]}${BASH_REMATCH[3]}
    # Newer slurmd changes the limits of the cgroup that it starts in, where it has the right to.
    ((release < 2405 || EUID != 0)) ||
        die "$CANNOT_HERE" "refusing to run Slurm 24.05 or newer as root: it could change this machine's cgroups" \
            "start the sandbox as an ordinary user"
}

# Slurm has no option to listen on one address, so its programs run with loopback.c loaded.
build_loopback_library() {
    local seen
    gcc -shared -fPIC -o "$base/etc/loopback.so" "$here/loopback.c" -ldl ||
        die "$CANNOT_HERE" "cannot build the library that keeps Slurm on loopback" "install gcc"
    seen=$(env -u HOSTNAME LD_PRELOAD="$base/etc/loopback.so" bash -c "echo \$HOSTNAME")
    [[ $seen == localhost ]] ||
        die 1 "refusing to start: Slurm would listen on the address of $seen, not on loopback" \
            "use a folder from which programs may run (not mounted noexec)"
}

# You are this cluster's administrator, from whom Slurm hides nothing. This line for sinfo's launcher
# gives you a user's view: as for a user, --all and --partition override it.
hide_partitions() {
    local shown
    shown=$(printf '%s\n' "${partition_lines[@]}" | sed '/ Hidden=YES/Id; s/ .*//' | paste -sd ,)
    [[ ${partition_lines[*],,} != *" hidden=yes"* ]] ||
        echo "[ -n \"\${SINFO_ALL+set}\" ] || export SINFO_PARTITION=\"\${SINFO_PARTITION-${shown:--}}\""
}

# A launcher runs the real program with the sandbox's slurm.conf, whatever the caller's
# environment says, so that no command can reach a real cluster.
write_launchers() {
    local name
    build_loopback_library
    mkdir "$base/software/slurm"
    for name in "${!program_path[@]}"; do
        [[ -n ${program_path[$name]} ]] || continue
        # The daemons tell what they are by their own names, which must not end in -wlm.
        ln -s "${program_path[$name]}" "$base/software/slurm/$name"
        cat >"$base/bin/$name" <<LAUNCHER
#!/bin/sh
# Runs the real $name against this sandbox.
export SLURM_CONF=$base/etc/slurm.conf LD_PRELOAD=$base/etc/loopback.so
${libraries:+export LD_LIBRARY_PATH=${libraries@Q}\${LD_LIBRARY_PATH:+:\$LD_LIBRARY_PATH\}}
$([[ $name != sinfo ]] || hide_partitions)
exec $base/software/slurm/$name "\$@"
LAUNCHER
    done
    chmod +x "$base"/bin/*
}
