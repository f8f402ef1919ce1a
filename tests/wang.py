"""Terrain sets by Tiled's rules, apart from the code that paints with them.

wang.py set TYPE TERRAINS   a JSON tileset with a tile for every arrangement
wang.py seams < MAP.tmj     prints each pair of cells whose shared places differ, then a count of pairs
wang.py at X Y < MAP.tmj    prints a cell's terrains, clockwise from its top edge
"""
import itertools
import json
import sys

# A neighbour, and pairs of our place and its place that are the same spot.
TOUCHING = {(1, 0): [(1, 7), (2, 6), (3, 5)], (0, 1): [(3, 1), (4, 0), (5, 7)],
            (1, 1): [(3, 7)], (-1, 1): [(5, 1)]}


def whole_set(kind, terrains):
    places = {"corner": [1, 3, 5, 7], "edge": [0, 2, 4, 6], "mixed": range(8)}[kind]
    tiles = []
    for choice in itertools.product(range(1, terrains + 1), repeat=len(places)):
        shown = dict(zip(places, choice))
        tiles.append({"tileid": len(tiles), "wangid": [shown.get(place, 0) for place in range(8)]})
    colors = [{"name": name, "color": "#000000", "probability": 1, "tile": -1} for name in "abcd"[:terrains]]
    return {"type": "tileset", "name": "set", "tilewidth": 1, "tileheight": 1, "tilecount": len(tiles),
            "columns": len(tiles), "image": "set.png", "imagewidth": len(tiles), "imageheight": 1,
            "wangsets": [{"name": "all", "type": kind, "tile": -1, "colors": colors, "wangtiles": tiles}]}


def patterns(tiled):
    tileset, layer = tiled["tilesets"][0], tiled["layers"][0]
    known = {tile["tileid"] + tileset["firstgid"]: tile["wangid"] for tile in tileset["wangsets"][0]["wangtiles"]}
    return {(i % layer["width"], i // layer["width"]): known[gid] for i, gid in enumerate(layer["data"]) if gid in known}


def print_seams(cells):
    pairs = 0
    for ((x, y), own), ((dx, dy), spots) in itertools.product(cells.items(), TOUCHING.items()):
        other = cells.get((x + dx, y + dy))
        pairs += other is not None
        if other and any(own[here] != other[there] for here, there in spots):
            print(f"{x},{y} does not fit {x + dx},{y + dy}")
    print(pairs)


if sys.argv[1] == "set":
    json.dump(whole_set(sys.argv[2], int(sys.argv[3])), sys.stdout)
elif sys.argv[1] == "seams":
    print_seams(patterns(json.load(sys.stdin)))
else:
    print(*patterns(json.load(sys.stdin))[int(sys.argv[2]), int(sys.argv[3])], sep="")
