# From an LDtk project, what `compose` must paint for the level named $level, from the lowest up.
# The images are in $folder.
def flat_colors($definition):
    . as $layer | .intGridCsv | to_entries[] | select(.value > 0) | . as $cell
    | { px: ([.key % $layer.__cWid, (.key / $layer.__cWid | floor)] | map(. * $layer.__gridSize)),
        src: [0, 0], f: 0,
        image: ($definition.intGridValues[] | select(.value == $cell.value).color) };

.defs as $defs
| (.levels[], .worlds[]?.levels[]) | select(.identifier == $level)
| .layerInstances | reverse[] | select(.visible != false) | . as $layer
| if .__type == "IntGrid" and .autoLayerTiles == []
  then flat_colors($defs.layers[] | select(.uid == $layer.layerDefUid))
  else (.gridTiles[], .autoLayerTiles[]) + { image: "\($folder)/\(.__tilesetRelPath)" }
  end
| [.px[0] + $layer.__pxTotalOffsetX, .px[1] + $layer.__pxTotalOffsetY, $layer.__gridSize,
   (.a // 1) * $layer.__opacity, .f, .src[], .image]
| map(tostring) | join(" ")
