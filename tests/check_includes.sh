#!/usr/bin/env bash
# Includes run one way, as tilepipe(7) lays out, and only cmd/ prints or exits.
set -euo pipefail
cd "$(dirname "$0")/.."

declare -A allowed=(
    [base]=''
    [image]=''
    [model]=''
    [format]='model image'
    [move]='model'
    [world]='model'
    [edit]='model image'
    [render]='model world image'
    [event]='model move'
    [gen]='model edit move'
    [check]='model event move'
    [public]='model format event move'
)

status=0
for path in lib/*/; do
    folder=$(basename "$path")
    others=${allowed[$folder]?is not in the layout}
    if grep -n '#include ".*/' "$path"*.[ch] | grep -vE "#include \"(base|$folder|${others// /|})/"; then
        echo "$path may include only: base $others"
        status=1
    fi
done
if grep -nE '\b(exit|abort|puts|perror|printf|fprintf|fputs)\(' lib/*/*.[ch]; then
    echo 'the library must not print or exit'
    status=1
fi
exit $status
