# What fuzzing starts from, and what it has found.
load common

# try TARGET/FILE: exits with 0 if it is taken, 1 if it is refused, and otherwise shows a fault.
try() {
    local name
    name=$(basename "$(dirname "$1")")
    FUZZ_COMMANDS=$(awk -v name="$name" '$1 == name { $1 = ""; print }' "$TESTS/fuzz/targets") \
        timeout 60 "${BUILD:-$ROOT/build}/tests/fuzz/target" "$1" > /dev/null
}

@test "no seed shows a fault, and every target takes one of its own" {
    "$TESTS/fuzz/seed.sh"
    mapfile -t folders < <(awk '/^[a-z]/ { print "seeds/" $1 }' "$TESTS/fuzz/targets")
    for folder in "${folders[@]}"; do
        taken=0
        for file in "$folder"/*; do
            echo "$file"
            if try "$file"; then taken=1; else [ $? -eq 1 ]; fi
        done
        ((taken))
    done
}

@test "the inputs that once showed a fault no longer do" {
    "$TESTS/fuzz/seed.sh"
    for file in "$TESTS"/fuzz/cases/*/*; do
        echo "$file"
        try "$file" || [ $? -eq 1 ]
    done
}
