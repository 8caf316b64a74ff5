# shellcheck shell=bash
# page_faults PAGE prints each way in which a Markdown page, named from the kit's root, has drifted
# from the files and commands that it shows. docs/authoring.md gives the rules.

fault() { echo "$page:$number: $*"; }

# found_as NAME: the file of that name in the page's folder, its twin folder or the kit.
found_as() {
    local folder=${page%/*} each
    for each in "$folder" "exercises/${folder#*/}" "solutions/${folder#*/}" .; do
        [[ ! -f $each/$1 ]] || { echo "$each/$1" && return; }
    done
}

open_block() {
    language=${1%% *}
    if [[ $1 =~ title=\"([^\"]+)\" ]]; then
        [[ ${BASH_REMATCH[1]} == pattern ]] || language=quoted
    elif [[ $language =~ ^(cuda|c|cpp|python|bash)$ ]]; then
        fault "this code names no file"
    fi
}

# check_warpshop WORD...: what follows "warpshop".
check_warpshop() {
    local help word keys
    [[ ${1-} =~ ^[a-z]+$ ]] || return 0
    help=$("$WARPSHOP" "$1" --help 2>&1) || { fault "warpshop has no command $1" && return; }
    for word in "${@:2}"; do
        [[ $word != -- ]] || break
        [[ $word != --[a-z]* || $help =~ ${word%%=*}([^a-z-]|$) ]] || fault "warpshop $1 has no $word"
    done
    if [[ $1 == run && ${2-} =~ ^[0-9]+$ && ${3-} =~ ^[a-z] ]]; then
        keys=(solutions/"$(printf %02d $((10#$2)))"-*/key.txt)
        grep -qsxF "[run $3]" "${keys[0]}" || fault "exercise $2 has no run $3"
    fi
}

# Outside the exercises, `make` means the kit's own Makefile.
check_make() {
    local word
    for word; do
        [[ $word != -C ]] || return 0
        [[ ! $word =~ ^[a-z-]+$ || $word == -* || $word == warpshop ]] ||
            grep -qE "^$word:" Makefile mk/*.mk || fault "make has no target $word"
    done
}

# A lesson may only name sources and scripts that its folder has, or that it has made by then.
check_files() {
    local word previous=
    [[ ! $1 =~ ^(cp|mv)$ ]] || made+=" ${*: -1} "
    for word; do
        word=${word#./}
        [[ ! $previous =~ ^(-o|>|--output)$ ]] || made+=" $word "
        previous=$word
        [[ $word =~ ^[A-Za-z0-9_]+\.(cu|cuh|c|h|cl|py|job|sbatch)$ && $made != *" $word "* ]] || continue
        [[ $(found_as "$word") || -f jobs/templates/$word ]] || fault "there is no file $word"
    done
}

# check_commands TEXT [typed]: one line of shell, perhaps of several commands.
check_commands() {
    local words text=${1%% #*}
    while read -ra words; do
        while [[ ${words[0]-} =~ ^([A-Z_]+=.*|\$)$ ]]; do words=("${words[@]:1}"); done
        ((${#words[@]})) || continue
        [[ ${words[0]##*/} != warpshop ]] || check_warpshop "${words[@]:1}"
        if [[ $page =~ ^(exercises|solutions)/ ]]; then
            [[ -z ${2-} ]] || check_files "${words[@]}"
        elif [[ ${words[0]} == make ]]; then
            check_make "${words[@]:1}"
        fi
    done <<<"${text//[|;&]/$'\n'}"
}

check_prose() {
    local rest=$1
    while [[ $rest =~ \`([^\`]+)\`(.*) ]]; do
        rest=${BASH_REMATCH[2]}
        check_commands "${BASH_REMATCH[1]}"
    done
}

page_faults() {
    local page=$1 number=0 line inside='' made='' language folder=${1%/*}
    "$KIT/src/author/quotes" "$page" "$folder" {exercises,solutions}/"${folder#*/}" . | sed "s|^|$page:|"
    while read -r line; do
        number=$((number + 1))
        if [[ $line == '```'* ]]; then
            [[ $inside ]] || open_block "${line#'```'}"
            inside=$([[ $inside ]] || echo yes)
        elif [[ -z $inside ]]; then
            check_prose "$line"
        elif [[ $language == sh ]]; then
            check_commands "$line" typed
        fi
    done <"$page"
}

headings() { awk '/^ *```/ { inside = !inside } !inside && /^## /' "$1"; }

# exercise_faults NAME: its two pages must take up every question, under the same headings.
exercise_faults() {
    local lesson=exercises/$1/README.md solution=solutions/$1/README.md page question
    for page in "$lesson" "$solution"; do
        [[ -f $page ]] || { echo "$page is missing" && return; }
        while read -r question; do
            grep -qF "\`$question\`" "$page" || echo "$page does not take up the question $question"
        done < <(sed -n 's/^\[question \(.*\)\]$/\1/p' "solutions/$1/key.txt")
    done
    diff <(headings "$lesson") <(headings "$solution") |
        sed -n "s|^> |$solution has a heading that the lesson does not have there: |p"
    grep -qi '^## .*stretch' "$lesson" || echo "$lesson has no stretch task"
    (($(sed '1,/^## .*[Ss]tretch/d' "$solution" | wc -w) >= 20)) ||
        echo "$solution does not work the stretch task"
}
