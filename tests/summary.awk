# Passes bats's TAP output on, and ends it with the totals.

{ print }
/^ok .*# skip/ { skipped++; next }
/^ok / { passed++ }
/^not ok / { failed++ }
/^1\.\./ { planned = substr($0, 4) }

END {
    failed += planned - passed - failed - skipped
    printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
    exit failed > 0 || passed == 0
}
