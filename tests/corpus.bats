# Real maps that other people made, where $SHARED has them.
load common

# The Tiled maps whose line of the index meets an awk condition.
tiled_maps() {
    awk -F '\t' -v folder="$SHARED/corpus" \
        "NR > 1 && \$2 ~ /^tm[xj]\$/ && ($1) { print folder \"/\" \$1 }" "$SHARED/corpus/INDEX.tsv"
}

@test "a pipeline of four tools previews a range on a real map" {
    needs_shared corpus
    mappaint rect 2,2,6,4 Desert:14 "$SHARED/corpus/tiled-examples/desert.tmx" |
        mapattr set --tile Desert:14 cost=4 | mapcost range 10,10 8 --mark reach > marked.map
    maprender --overlay reach marked.map > preview.png
    size_of preview.png | is 1280x1280
    mapattr get --at 8,5 reach marked.map | is 7
    run -1 mapattr get --at 7,5 reach marked.map
}

@test "every map that Tiled opens is read, and goes from text to binary and back unchanged" {
    needs_shared corpus
    # shellcheck disable=SC2016  # an awk condition
    mapfile -t maps < <(tiled_maps '$7 != "fails"')
    ((${#maps[@]} > 100))
    for map in "${maps[@]}"; do
        mapconv "$map" -o a.map
        mapconv -t binary a.map | mapconv -t text | cmp - a.map
    done
}

@test "every map of tile layers matches tmxrasterizer" {
    needs_shared corpus
    # shellcheck disable=SC2016  # an awk condition
    mapfile -t maps < <(tiled_maps '$6 == "yes" && $7 == "ok"')
    ((${#maps[@]} > 100))
    for map in "${maps[@]}"; do
        echo "$map"
        like_tiled "$map" 2
    done
}

@test "every Tiled map and tileset comes back from both native encodings with nothing lost" {
    needs_shared corpus
    cp -r "$SHARED/corpus" . && chmod -R u+w corpus
    # shellcheck disable=SC2016  # an awk condition
    mapfile -t files < <(SHARED=. tiled_maps '$7 != "fails"' && find corpus -name '*.ts[xj]')
    for file in "${files[@]}"; do
        echo "$file"
        [[ $file == *.ts[xj] ]] && kind=tileset || kind=map
        copy=$(dirname "$file")/copy.${file##*.}
        # From another folder, ./a.png would be rebased and come back as a.png.
        (cd "${file%/*}" && mapconv -t binary "${file##*/}" | mapconv -t text | mapconv -o "${copy##*/}")
        same_tiled.py "$file" "$copy"
        tiled "--export-$kind" json "$file" theirs.json 2> /dev/null &
        tiled "--export-$kind" json "$copy" ours.json 2> /dev/null
        wait $!
        cmp theirs.json ours.json
    done
}

@test "-i changes nothing in a real map but the row of the cell that it paints" {
    needs_shared corpus
    # shellcheck disable=SC2016  # an awk condition
    mapfile -t maps < <(tiled_maps '$7 != "fails"')
    for map in "${maps[@]}"; do
        echo "$map"
        cat "$map" > copy
        mapconv -i copy
        cmp "$map" copy
        [[ $(mapinfo copy) == *$'\ttile\t'* ]] || continue
        mappaint -i set 0,0 3+h copy
        (($(diff "$map" copy | grep -c '^[<>]') <= 2))
    done
}

# Left out: Tiled 1.8 crops infinite isometric maps wrongly, and rounds odd isometric widths by where
# it starts to draw. The strays are on the edges of objects that are freely turned or stretched.
@test "maps with objects and images match tmxrasterizer, apart from shapes and text" {
    needs_shared corpus
    # shellcheck disable=SC2016  # an awk condition
    mapfile -t maps < <(tiled_maps '$6 == "no" && $7 == "ok" && $1 !~ /isometric-infinite|example-isometric.tmx/')
    ((${#maps[@]} > 60))
    for map in "${maps[@]}"; do
        echo "$map"
        mapconv --embed "$map" -o plain.tmx
        [ "$(python3 "$TESTS/without_shapes.py" plain.tmx)" = 0 ] || map=plain.tmx
        maprender "$map" ours.png
        tmxrasterizer --no-smoothing plain.tmx tiled.png
        same_picture ours.png tiled.png 2 40
    done
}

@test "a whole LDtk world has each level in its place" {
    needs_shared corpus
    project=$SHARED/corpus/ldtk-samples/Typical_TopDown_example.ldtk
    maprender "$project" world.png --background map
    jq -r '(.levels | map(.worldX) | min) as $left | (.levels | map(.worldY) | min) as $top |
        .levels[] | "\(.identifier) \(.worldX - $left) \(.worldY - $top) \(.pxWid) \(.pxHei)"' "$project" > levels
    wc -l < levels | is 3
    while read -r name x y width height; do
        maprender "$project" level.png --level "$name" --region "0,0,$((width / 16)),$((height / 16))" --background map
        same_picture level.png <(part world.png "$x" "$y" "$width" "$height") 0
    done < levels
}
