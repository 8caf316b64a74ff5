# shellcheck shell=bash disable=SC2034,SC2154 # a part of ./sandbox, whose variables it shares
# Finds the sandbox's processes by what they are now, never by a remembered pid, and ends them.

has_our_log_open() {
    local descriptor log
    for descriptor in /proc/"$1"/fd/*; do
        [[ -f $descriptor ]] || continue
        for log in "$folder"/log/*; do
            [[ $descriptor -ef $log ]] && return 0 # in an EXIT trap, a bare return gives the exit status
        done
    done
    return 1
}

# daemon_pids [NAME-PATTERN]: our munged, mariadbd and Slurm daemons.
daemon_pids() {
    local file pid name
    while IFS=: read -r file name; do
        pid=${file//[^0-9]/}
        # shellcheck disable=SC2053 # the argument is a pattern
        if [[ $name == ${1:-*} ]] && has_our_log_open "$pid"; then
            echo "$pid"
        fi
    done < <(grep -sHE '^(munged|mariadbd|slurm)' /proc/[0-9]*/comm)
}

# Whatever a job started, even if it has left the job: task-prolog marks its environment.
job_pids() {
    grep -slzxF "WARPSHOP_SANDBOX_JOB=$folder" /proc/[0-9]*/environ | tr -cd '0-9\n' || :
}

prints_nothing() {
    [[ -z $("$@") ]]
}

# end_processes LISTER [ARGUMENT]: ends the processes that the function lists, politely at first.
end_processes() {
    local signal pids
    for signal in TERM KILL KILL; do
        mapfile -t pids < <("$@")
        ((${#pids[@]} > 0)) || return 0
        kill -s "$signal" "${pids[@]}" 2>/dev/null || :
        wait_until 3 prints_nothing "$@" || :
    done
    prints_nothing "$@" || die 1 "these processes would not end: ${pids[*]}"
}

queued_jobs() {
    timeout 5 "$folder/bin/squeue" --all --noheader --format=%F 2>/dev/null
}

are_collected() {
    local pid
    for pid; do
        [[ ! -e /proc/$pid ]] || return 1
    done
}

stop_processes() {
    local jobs running
    mapfile -t running < <(daemon_pids)
    if [[ -n $(daemon_pids slurmctld) ]]; then
        mapfile -t jobs < <(queued_jobs)
        if ((${#jobs[@]} > 0)); then
            timeout 5 "$folder/bin/scancel" --quiet "${jobs[@]}" || :
            wait_until 10 prints_nothing queued_jobs || :
        fi
    fi
    # In this order, since each waits for the next to take its last records.
    end_processes daemon_pids 'slurm@(ctld|d|stepd|scriptd)'
    end_processes daemon_pids slurmdbd
    end_processes daemon_pids
    end_processes job_pids
    # Until init collects them they still show in ps, and a container's init may never do so.
    wait_until 3 are_collected "${running[@]}" || :
}

# sockets_beyond_loopback TABLE...: reads pids, and prints each address beyond loopback on which
# the kernel's tables say that they listen.
sockets_beyond_loopback() {
    local pid sockets
    sockets=$(while read -r pid; do readlink /proc/"$pid"/fd/* || :; done)
    # Addresses are little-endian hexadecimal, so 127.x.x.x ends in 7F. 0A is a listening socket.
    awk -v ours="$sockets" '
        index(ours, "socket:[" $10 "]") && ($4 == "0A" || FILENAME ~ /udp/) &&
            $2 !~ /^(......7F|0+01000000):/ { print $2 }' "$@"
}
