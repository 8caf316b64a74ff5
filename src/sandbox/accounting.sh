# shellcheck shell=bash disable=SC2034,SC2154 # a part of ./sandbox, whose variables it shares
# Accounting: a MariaDB and a slurmdbd of the sandbox's own, and the layout's accounts and limits.

readonly ACCOUNTING_PACKAGES="Debian's slurmdbd and mariadb-server-core"

# Sets $accounting to yes or to nothing, and $no_accounting to the reason for nothing.
choose_accounting() {
    local name wanted=${SANDBOX_ACCOUNTING-}
    accounting='' no_accounting=SANDBOX_ACCOUNTING=no
    [[ $wanted =~ ^(yes|no|)$ ]] ||
        die "$BAD_USAGE" "SANDBOX_ACCOUNTING is neither yes nor no" "correct it, or unset it"
    ((${#sacctmgr_lines[@]} == 0)) || wanted=yes
    [[ $wanted != no ]] || return 0
    for name in slurmdbd sacctmgr mariadbd; do
        [[ -z ${program_path[$name]} ]] || continue
        [[ $wanted != yes ]] ||
            die "$CANNOT_HERE" "accounting is needed, and $name is not installed${root:+ under $root}" \
                "install $ACCOUNTING_PACKAGES"
        no_accounting="it needs $ACCOUNTING_PACKAGES"
        return 0
    done
    accounting=yes
}

# accounting_settings PORT: for slurm.conf.
accounting_settings() {
    cat <<SETTINGS
AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageHost=127.0.0.1
AccountingStoragePort=$1
AccountingStoragePass=$base/private/munge.socket
AccountingStorageTRES=$(gpu_resources | sort -u | paste -sd ,)
JobAcctGatherType=jobacct_gather/linux
JobAcctGatherFrequency=1
SETTINGS
    # A layout with no accounts of its own takes a job script that names any.
    ((${#sacctmgr_lines[@]} == 0)) || echo AccountingStorageEnforce=associations,limits,qos
}

# A limit can name only the resources that Slurm was told to count.
gpu_resources() {
    echo gres/gpu
    printf '%s\n' "${node_lines[@]}" | tr ' ' '\n' | sed -n 's|^\([^=]*\):[0-9]*$|gres/gpu:\1|p'
}

# It has no port and no passwords: only you can open the folder that holds its socket and its data.
start_database() {
    local data=$base/private/database prefix tables
    prefix=$(realpath "${program_path[mariadbd]}")
    prefix=${prefix%/*/*}
    tables=$(compgen -G "$prefix/share/m*/m*_system_tables.sql" | sed -n 1p) ||
        die "$CANNOT_HERE" "MariaDB's system tables are not installed under $prefix/share" \
            "install $ACCOUNTING_PACKAGES, or set SANDBOX_ACCOUNTING=no"
    rm -rf -- "$data"
    # slurmdbd would make its database itself, but with MariaDB's client 3.4.10 it then dies.
    mkdir -p "$data"/{mysql,slurm_acct_db}
    # slurmdbd stores procedures in one of these tables. mariadb-install-db adds much that it never reads.
    cat <(echo 'USE mysql;') "$tables" >"$data/start.sql"
    start_daemon mariadbd mariadbd --no-defaults --skip-networking --skip-grant-tables \
        --user="$user" --basedir="$prefix" --lc-messages-dir="${tables%/*}" \
        --datadir="$data" --tmpdir="$data" --socket="$data/socket" --pid-file="$data/pid" \
        --init-file="$data/start.sql" --innodb-buffer-pool-size=32M --innodb-log-file-size=8M \
        --innodb-use-native-aio=0 --innodb-flush-log-at-trx-commit=0 --debug-no-sync \
        --innodb-lock-wait-timeout=900 --loose-innodb-snapshot-isolation=0
    await_daemons grep -qs 'ready for connections' "$base/log/mariadbd.out"
}

# start_slurmdbd PORT
start_slurmdbd() {
    install -m 600 /dev/stdin "$base/etc/slurmdbd.conf" <<SETTINGS
SlurmUser=$user
DbdHost=localhost
DbdAddr=127.0.0.1
DbdPort=$1
CommunicationParameters=NoInAddrAny
AuthType=auth/munge
AuthInfo=socket=$base/private/munge.socket
PidFile=$base/state/slurmdbd.pid
LogFile=$base/log/slurmdbd.log
StorageType=accounting_storage/mysql
StorageHost=localhost
${plugins:+PluginDir=\"$plugins\"}
SETTINGS
    MYSQL_UNIX_PORT=$base/private/database/socket start_daemon slurmdbd slurmdbd -D
    await_daemons add_cluster && ! configuration_is_refused
}

# sacctmgr is the first to read slurm.conf, and trying again would not mend that.
configuration_is_refused() { grep -qs 'fatal: .*configuration file' "$base/log/sacctmgr.out"; }

add_cluster() {
    grep -qs 'slurmdbd version .* started' "$base/log/slurmdbd.out" &&
        { "$base/bin/sacctmgr" --immediate add cluster sandbox &>"$base/log/sacctmgr.out" || configuration_is_refused; }
}

# Slurm refuses the jobs of a user with no account, so you get one unless the layout gives you its own.
add_accounts() {
    local line words said lines=("${sacctmgr_lines[@]}")
    # shellcheck disable=SC2016 # a layout's word for you
    grep -qiE '^(add|create) user .*\$USER' <(printf '%s\n' "${lines[@]}") ||
        lines=('add account sandbox' 'add user $USER Account=sandbox' "${lines[@]}")
    for line in "${lines[@]}"; do
        read -ra words <<<"${line//\$USER/$user}"
        said=$("$base/bin/sacctmgr" --immediate "${words[@]}" 2>&1 </dev/null) ||
            die "$BAD_USAGE" "Slurm refused the layout's line: sacctmgr $line"$'\n'"$said" "correct the line"
    done
}

# A limit on GPUs needs a controller to have registered them, and a controller whose partition names
# a QOS needs that to exist. So a first controller runs for a moment, with bare partitions.
register_gpus() {
    local lasting=("${daemons[@]}")
    sed 's/^\(PartitionName=[^ ]* [^ ]*\) .*/\1/' "$base/etc/slurm.conf" >"$base/etc/first.conf"
    start_controller "$base/etc/first.conf" || return
    end_processes daemon_pids slurmctld
    daemons=("${lasting[@]}")
}

# start_accounting PORT
start_accounting() {
    start_database || fail_to_start MariaDB "; to go without accounting, set SANDBOX_ACCOUNTING=no"
    start_slurmdbd "$1" || return
    [[ ${sacctmgr_lines[*],,} != *gres/* ]] || register_gpus || return
    add_accounts
}
