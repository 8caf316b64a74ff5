# shellcheck shell=bash disable=SC2034,SC2154 # a part of ./sandbox, whose variables it shares
# Reads a layout: the nodes, partitions and modules of the cluster to rehearse.

readonly NAME='[A-Za-z0-9_][A-Za-z0-9_.+-]*'
readonly MODULE_NAME="$NAME(/$NAME)*"
declare -rA LINE_PATTERN=(
    [node]="^$NAME( ($NAME:)?[1-9][0-9]?)*( Features=$NAME(,$NAME)*)?\$"
    [partition]="^$NAME $NAME(,$NAME)* ([0-9:-]+|UNLIMITED)( [A-Za-z]+=[^ ]+)*\$"
    [module]="^$MODULE_NAME (cuda|python|job-nanny|nothing)( $MODULE_NAME)*\$"
    [modules]='^(lmod|tcl)$'
    [sticky]="^$MODULE_NAME\$"
    [sacctmgr]='^(add|create|modify|update|delete|remove) .+$'
    [slurm]='^[A-Za-z]+=.+$'
)
declare -rA LINE_FORM=(
    [node]='node NAME [FLAVOUR:COUNT]... [Features=NAME,NAME]'
    [partition]='partition NAME NODE,NODE TIME-LIMIT [Option=value]...'
    [module]='module NAME cuda|python|job-nanny|nothing [MODULE]...'
    [modules]='modules lmod|tcl'
    [sticky]='sticky MODULE'
    [sacctmgr]='sacctmgr add|modify|delete WORD...'
    [slurm]='slurm Option=value'
)

# Each holds its lines without the first word.
node_lines=() partition_lines=() module_lines=() sticky_lines=() sacctmgr_lines=() slurm_lines=()
modules_lines=(lmod) # the last one counts
partition_names=()

# add_layout_line PLACE KIND WORD...
add_layout_line() {
    local place=$1 kind=$2 rest="${*:3}"
    [[ $kind =~ ^[a-z]+$ && -n ${LINE_PATTERN[$kind]-} ]] ||
        die "$BAD_USAGE" "$place: unknown kind of line" \
            "start it with node, partition, module, modules, sticky, sacctmgr or slurm"
    [[ $rest =~ ${LINE_PATTERN[$kind]} ]] ||
        die "$BAD_USAGE" "$place: cannot read this $kind line" "write it as: ${LINE_FORM[$kind]}"
    [[ ! ${rest,,} =~ (communicationparameters|host|addr|storageport|authtype|authinfo)= ]] ||
        die "$BAD_USAGE" "$place: refusing to start: this could open the sandbox beyond loopback" \
            "remove the line"
    [[ $kind != slurm || ! ${rest,,} =~ cgroup|speclimit|speccount|speclist ]] ||
        die "$BAD_USAGE" "$place: refusing to start: this would use the machine's cgroups" "remove the line"
    local -n lines=${kind}_lines
    lines+=("$rest")
}

# The command hands over a copy in plain text, whatever an editor added to the user's file.
read_layout() {
    local file=$1 line number=0 words
    while IFS= read -r line || [[ -n $line ]]; do
        number=$((number + 1))
        read -ra words <<<"${line%%#*}"
        ((${#words[@]} == 0)) || add_layout_line "$file:$number" "${words[@]}"
    done <"${SANDBOX_PLAIN_LAYOUT:-$file}"
    ((${#node_lines[@]} > 0 && ${#partition_lines[@]} > 0)) ||
        die "$BAD_USAGE" "$file needs a node and a partition" "start from $here/default.layout"
    for line in "${sticky_lines[@]}"; do
        [[ " ${module_lines[*]%% *} " == *" $line "* ]] ||
            die "$BAD_USAGE" "$file: the sticky module $line has no module line" "add: module $line nothing"
    done
    partition_names=("${partition_lines[@]%% *}")
}
