# What the benchmarks share. They run in a scratch folder, and print rows of a Markdown table.
# shellcheck shell=bash

# The median time of a shell command line, in milliseconds.
milliseconds() {
    hyperfine --style none --warmup 1 --min-runs 3 --max-runs "${RUNS:-15}" --export-json times.json \
        "$1" 2> /dev/null
    jq '.results[0].median * 10000 | round / 10' times.json
}

# The peak memory of a command, in megabytes.
megabytes() {
    /usr/bin/time -f %M -o memory "$@" > /dev/null 2>&1
    calculate "$(tail -n 1 memory) / 1024"
}

calculate() {
    awk "BEGIN { value = $1; printf(value < 10 ? \"%.2f\" : \"%.0f\", value) }"
}

heading() {
    printf '\n%s\n\n| Job | Ours | Peer | Result | Goal | Met |\n|---|---|---|---|---|---|\n' "$1"
}

# row JOB OURS PEER RESULT UNIT '>='|'<=' GOAL
row() {
    local met=yes
    awk "BEGIN { exit !($4 $6 $7) }" || { met=NO; touch missed; }
    printf '| %s | %s | %s | %s%s | %s %s%s | %s |\n' "$1" "$2" "$3" "$4" "$5" "$6" "$7" "$5" "$met"
}

# race JOB GOAL OURS PEER: how many times faster our command line is than the peer's.
race() {
    local ours peer
    peer=$(RUNS=3 milliseconds "$4")
    ours=$(milliseconds "$3")
    row "$1" "$ours ms" "$peer ms" "$(calculate "$peer / $ours")" x '>=' "$2"
}
