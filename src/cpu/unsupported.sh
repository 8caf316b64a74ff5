# shellcheck shell=bash disable=SC2154 # cpucc sets here and scratch
# For compile.sh: tells a part of CUDA that the model lacks from a mistake, by unsupported.txt.

needs_a_gpu() {
    echo "needs a GPU because of $1" >&2
    exit 77
}

# Of the header names on standard input, prints those that the table knows.
lacking_headers() {
    awk -F '  ' 'FILENAME != "-" { if ($1 == "header") known = known "|" $2; next }
        $0 ~ "^(" substr(known, 2) ")$" && !seen[$0]++' "$here/unsupported.txt" -
}

# The words of preprocessed files outside strings and system headers, whose markers have the flag 3.
own_words() {
    awk '/^# [0-9]/ { own = $0 !~ /" [12 ]*3/; next }
        own { gsub(/"([^"\\]|\\.)*"/, ""); gsub(/[^A-Za-z0-9_]+/, "\n"); print }' "$@"
}

# refuse_library_words HEADER...: exits if a word on standard input belongs to one of these.
refuse_library_words() {
    local found
    found=$(awk -v headers="$*" -F '  ' '
        FILENAME != "-" {
            wanted = 0
            for (i = split(headers, header, " "); i && $1 == "header"; i--) wanted += header[i] ~ "^(" $2 ")$"
            if (wanted) { pattern[++rows] = "^(" $3 ")$"; reason[rows] = $4 }
            next
        }
        { for (i = 1; i <= rows && !said; i++) if ($0 ~ pattern[i]) said = reason[i] " (" $0 ")" }
        END { print said }' "$here/unsupported.txt" -)
    [[ ! $found ]] || needs_a_gpu "$found"
}

# Exits if the compiler's messages on standard input miss a name that CUDA has.
refuse_missing_names() {
    local found
    found=$(sed -nE "s/.*error: '(::)?(\w+)' (was not|has not been|does not name).*/\2/p
        s/.*undefined reference to .(\w+)'.*/\1/p
        s/.*error: there are no arguments to '(\w+)'.*/\1/p
        s/.*error: '(\w+)' (is not a member of|in namespace) '([a-z_:]+)'.*/\3::\1/p
        s/.*error: '([a-z_]+(::\w+)+)' has not been declared.*/\1/p
        s/.*error: .*'(const )?(struct|union) (cuda\w+)'[}]? has no member named '(\w+)'.*/\3.\4/p" | awk '
        FILENAME == "-" { if (!said && $0 in reasons) said = reasons[$0] " (" $0 ")"; next }
        $1 == "names" { reason = substr($0, 8) }
        /^ / {
            for (i = 1; i <= NF; i++) {
                parts = split($i, part, /[{,}]/)
                if (parts == 1) reasons[$i] = reason
                for (j = 2; j < parts; j++) reasons[part[1] part[j]] = reason
            }
        }
        END { print said }' "$here/unsupported.txt" -)
    [[ ! $found ]] || needs_a_gpu "$found"
}
