#!/usr/bin/env bash
# usage: run.sh SECONDS [TARGET...]
# Fuzzes each target, and leaves what it finds in $BUILD/fuzz/TARGET. Once a fault is fixed, its
# input goes into cases/TARGET, for the tests to run.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
seconds=$1
shift
PATH=$BIN:$PATH

# A small limit on one allocation keeps large maps from slowing the search, and tries the code that
# handles running out of memory.
export ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=24 TILEPIPE_THREADS=1

status=0
while read -r name commands; do
    [[ $# -eq 0 || " $* " == *" $name "* ]] || continue
    folder=$BUILD/fuzz/$name
    mkdir -p "$folder/corpus" "$folder/work"
    cd "$folder/work"
    "$here/seed.sh"
    outcome=clean
    FUZZ_COMMANDS=$commands "$BUILD/fuzz/tests/fuzz/target" -max_total_time="$seconds" \
        -max_len=8192 -timeout=20 -malloc_limit_mb=100000 -close_fd_mask=3 -print_final_stats=1 \
        -artifact_prefix="$folder/" ../corpus "seeds/$name" < /dev/null 2> ../log ||
        { outcome="FAULT: see $folder/log" && status=1; }
    printf '%s\t%s inputs\t%s\n' "$name" "$(awk '/executed_units/ { print $2 }' ../log)" "$outcome"
done < <(grep '^[a-z]' "$here/targets")
exit $status
