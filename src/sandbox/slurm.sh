# shellcheck shell=bash disable=SC2034,SC2154 # a part of ./sandbox, whose variables it shares
# Configures and starts munge, the controller and one slurmd for each node of the layout.

# What each node claims to have. They all share this machine, whatever it really has.
readonly NODE_CORES=32 NODE_MEGABYTES=256000
readonly START_SECONDS=60 PORT_ATTEMPTS=5

cluster_settings() {
    cat <<SETTINGS
ClusterName=sandbox
SlurmUser=$user
SlurmdUser=$user

# Loopback alone, and only for whoever can open our munge socket.
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$1
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthType=auth/munge
AuthInfo=socket=$base/private/munge.socket

StateSaveLocation=$base/state
SlurmctldPidFile=$base/state/slurmctld.pid
SlurmctldLogFile=$base/log/slurmctld.log
SlurmdSpoolDir=$base/spool/%n
SlurmdPidFile=$base/state/%n.pid
SlurmdLogFile=$base/log/%n.log
TaskProlog=$base/etc/task-prolog
${plugins:+PluginDir=\"$plugins\"}

# Nothing that needs root, cgroups, mail or the hardware that the nodes claim.
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SlurmdParameters=config_overrides

# Jobs share nodes, start at once, die promptly, and are remembered for a day.
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
DefMemPerCPU=2000
GresTypes=gpu
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1,bf_interval=1
KillWait=2
MinJobAge=86400
MessageTimeout=30
ReturnToService=2

SETTINGS
}

# add_node PORT NAME [FLAVOUR:COUNT]... [Features=NAME,NAME]
# Slurm wants a device file for each GPU slot. task-prolog maps slots to real cards.
add_node() {
    local port=$1 name=$2 gpus flavour slots=0 last files gres='' features=''
    mkdir -p "$base/spool/$name"
    for gpus in "${@:3}"; do
        if [[ $gpus == Features=* ]]; then
            features=$gpus
            continue
        fi
        flavour=${gpus%"${gpus##*:}"} files=
        for ((last = slots + ${gpus##*:}; slots < last; slots++)); do
            [[ -L $base/spool/slot$slots ]] || ln -s /dev/null "$base/spool/slot$slots"
            files+=,$base/spool/slot$slots
        done
        echo "NodeName=$name Name=gpu ${flavour:+Type=${flavour%:}} File=${files#,}" >>"$base/etc/gres.conf"
        gres+=,gpu:$gpus
    done
    echo "NodeName=$name NodeHostname=localhost NodeAddr=127.0.0.1 Port=$port Sockets=1" \
        "CoresPerSocket=$NODE_CORES RealMemory=$NODE_MEGABYTES ${gres:+Gres=${gres#,}} $features"
}

# No cgroup is used, but slurmd loads a plugin for them, and left to choose takes one that needs systemd.
cgroup_settings() {
    if ((release >= 2405)); then
        echo CgroupPlugin=disabled
    else
        printf '%s\n' CgroupPlugin=cgroup/v1 "CgroupMountpoint=$base/spool/no-cgroups"
    fi
}

# write_configuration FIRST-PORT: the controller has that port, slurmdbd the next, and the nodes the rest.
write_configuration() {
    local port=$(($1 + 1)) line words
    : >"$base/etc/gres.conf"
    cgroup_settings >"$base/etc/cgroup.conf"
    {
        cluster_settings "$1"
        [[ -z $accounting ]] || accounting_settings "$port"
        printf '%s\n' "${slurm_lines[@]}"
        for line in "${node_lines[@]}"; do
            read -ra words <<<"$line"
            port=$((port + 1))
            add_node "$port" "${words[@]}"
        done
        for line in "${partition_lines[@]}"; do
            read -ra words <<<"$line"
            echo "PartitionName=${words[0]} Nodes=${words[1]} MaxTime=${words[2]} ${words[*]:3}"
        done
    } >"$base/etc/slurm.conf"
}

# start_daemon LOG-NAME PROGRAM ARGUMENT...
# In a session of its own, so that Ctrl-C in this terminal later leaves it alone.
start_daemon() {
    : >"$base/log/$1.out" # now, or we might read what an earlier one wrote
    (cd "$base" && exec setsid "bin/$2" "${@:3}") </dev/null >"$base/log/$1.out" 2>&1 {lock}>&- &
    daemons+=("$!")
    disown
}

# fail_to_start WHAT [MORE-ADVICE]
fail_to_start() {
    grep -hE 'fatal|[Ee]rror|ERROR' "$base"/log/*.out | tail -n 5 >&2 || :
    die 1 "$1 did not start" "the lines above come from its logs in $folder/log${2-}"
}

start_munge() {
    mkdir -m 700 "$base/private"
    (umask 077 && head -c 128 /dev/urandom >"$base/private/munge.key")
    # --force, because munged wants its socket open to every user, and we do not.
    start_daemon munged munged --foreground --force --origin=127.0.0.1 \
        --socket="$base/private/munge.socket" --key-file="$base/private/munge.key" \
        --pid-file="$base/private/munged.pid" --seed-file="$base/private/munge.seed"
    await_daemons test -S "$base/private/munge.socket" || fail_to_start munged
}

a_daemon_died() {
    local pid
    for pid in "${daemons[@]}"; do
        kill -0 "$pid" 2>/dev/null || return 0
    done
    return 1
}

died_or() {
    a_daemon_died || "$@"
}

# await_daemons COMMAND...: true once the command is, false as soon as a daemon has died.
await_daemons() {
    wait_until "$START_SECONDS" died_or "$@" && ! a_daemon_died
}

controller_answers() {
    [[ -n $(daemon_pids slurmctld) ]] && "$folder/bin/scontrol" ping &>/dev/null
}

nodes_are_idle() {
    [[ $(timeout 5 "$base/bin/sinfo" --all --noheader --format=%T 2>/dev/null | sort -u) == idle ]]
}

# start_controller FILE: with that configuration.
start_controller() {
    start_daemon slurmctld slurmctld -D -c -f "$1"
    await_daemons grep -qs 'Running as primary' "$base/log/slurmctld.out"
}

# start_cluster FIRST-PORT
start_cluster() {
    local line
    daemons=()
    write_configuration "$1"
    [[ -z $accounting ]] || start_accounting $(($1 + 1)) || return
    start_controller "$base/etc/slurm.conf" || return
    for line in "${node_lines[@]}"; do
        # A made-up topology, since slurmd dies on machines whose /sys shows none.
        HWLOC_SYNTHETIC="pack:1 core:$NODE_CORES pu:1" \
            start_daemon "${line%% *}" slurmd -D -N "${line%% *}" -d "$base/software/slurm/slurmstepd"
    done
    await_daemons nodes_are_idle
}

# Ports are picked at random, below the range that the kernel hands to clients. Binding is the only
# test of a port that cannot race with another sandbox, so we bind, and on a clash pick again.
start_slurm() {
    local attempt exposed
    for ((attempt = 1; ; attempt++)); do
        start_cluster $((16000 + RANDOM % 16000)) && break
        if ((attempt == PORT_ATTEMPTS)) || ! grep -qs 'Address already in use' "$base"/log/*.out; then
            fail_to_start Slurm
        fi
        end_processes daemon_pids '!(munged)'
        rm -rf -- "$base"/state/*
    done
    exposed=$(daemon_pids | sockets_beyond_loopback /proc/net/tcp* /proc/net/udp*)
    [[ -z $exposed ]] ||
        die 1 "refusing to start: Slurm listened beyond loopback (${exposed//$'\n'/, } in /proc/net)" \
            "make localhost 127.0.0.1 in /etc/hosts"
}
