# Seeded choices that are the same in every awk. Set `seed` with -v.

function below(limit) {
    if (!state)
        state = ((seed + 3) ^ 2 % 65521 + 1) * 31337 + seed
    state = state * 16807 % 2147483647
    return int(state / 7) % limit
}

function one_of(choices,    list) {
    return split(choices, list, " ") ? list[1 + below(length(list))] : ""
}
