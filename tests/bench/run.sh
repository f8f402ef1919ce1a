#!/usr/bin/env bash
# Runs the benchmarks that are named, or all of them. Exits with 1 if a goal is missed.
set -euo pipefail

BENCH=$(cd "$(dirname "$0")" && pwd)
EXAMPLES=$SHARED/corpus/tiled-examples
PATH=$BIN:$BUILD/tests:$BUILD/tests/bench:$PATH
export QT_QPA_PLATFORM=offscreen

[ -d "$EXAMPLES" ] || { echo "The benchmarks need Tiled's example maps in $EXAMPLES" >&2; exit 2; }
command -v hyperfine > /dev/null || { echo 'The benchmarks need: make deps bench' >&2; exit 2; }

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# shellcheck source=tests/bench/common.sh
. "$BENCH/common.sh"
[ $# -gt 0 ] || set -- render scenes pipe convert cost quest paint automap slice world edit diff gen refuse growth
for job in "$@"; do
    # shellcheck source=/dev/null
    . "$BENCH/$job.sh"
done
[ ! -e missed ]
