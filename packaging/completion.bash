# Bash completion for warpshop. Commands and options come from its own help.
_warpshop() {
    local program=${1/#\~/$HOME} current=$2 previous=$3 command=${COMP_WORDS[1]} words='' kit usage
    kit=$(dirname "$(readlink -f "$(command -v "$program")")")
    [[ ! -d $kit/.warpshop/kit ]] || kit=$kit/.warpshop/kit # a working copy's launcher
    usage=$("$program" "$command" --help 2>/dev/null)

    if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
        words=$("$program" help | awk '/^  [a-z]/ { print $1 }')
    elif [[ $previous == --site ]]; then
        words=$(basename -s .site "$kit"/jobs/sites/*.site)
    elif [[ $current == -* ]]; then
        words="--help $(awk '/^  --/ { print $1 }' <<<"$usage")"
    elif [[ $command == course ]]; then
        ((COMP_CWORD != 2)) || words='new add check list graded withhold'
    elif [[ $usage != *"[$previous "* && ${usage%%$'\n'*} =~ [[\ ]EX ]]; then
        words=$("$program" list 2>/dev/null | grep -oE '^[0-9]{2}-[[:alnum:]_-]+')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _warpshop warpshop
