# Rows that share a name become NAME/SIZE, and are followed by their geometric mean, as NAME.
BEGIN { FS = OFS = "," }

{
    rows[NR] = $0
    count[$1]++
    last[$1] = NR
}

END {
    for (i = 1; i <= NR; i++) {
        $0 = rows[i]
        name = $1
        if (count[name] == 1 || $7 == "") {
            print
            continue
        }
        own[name] += log($3) / count[name]
        baseline[name] += log($6) / count[name]
        $1 = name "/" $2
        print
        if (i == last[name])
            printf "%s,%d sizes,%.5g,%s,%s,%.5g,%.4f\n", name, count[name], exp(own[name]), $4, $5,
                exp(baseline[name]), exp(own[name] - baseline[name])
    }
}
