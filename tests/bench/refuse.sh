# shellcheck shell=bash
heading 'Hostile files in a gigabyte of memory: the slowest refusal in each test of survive.bats'

REFUSAL_TIMES=$PWD/refusals LC_NUMERIC=C bats -f refused "$BENCH/../survive.bats" > /dev/null
while IFS=$'\t' read -r test ours; do
    row "${test^}" "$ours ms" '' "$ours" ' ms' '<=' 1000
done < <(awk -F '\t' '$3 - $2 > most[$1] { most[$1] = $3 - $2 }
    END { for (test in most) printf "%s\t%.0f\n", test, most[test] * 1000 }' refusals | sort)
