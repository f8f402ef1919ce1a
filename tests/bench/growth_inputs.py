"""The files that growth.txt names, made at random when a row first needs them."""
import gzip
import json
import math
import random
import shlex
import struct
import subprocess
import zlib
from pathlib import Path

SMALL = dict(cells=1024, layers=4, objects=8, events=8, tilesets=1, properties=2, tiles=16, templates=1,
             comments=1, lines=8, squares=64, levels=2)

# What each axis has in its large input. The cells grow with the things that need room, so a job
# that costs cells times things shows too.
AXES = {
    "cells": dict(cells=250_000),
    "layers": dict(layers=400),
    "objects": dict(objects=2000, cells=8000),
    "events": dict(events=1500, cells=8000),
    "tilesets": dict(tilesets=200, cells=8000),
    "properties": dict(properties=2000, cells=8000),
    "tiles": dict(tiles=2000, cells=8000),
    "templates": dict(templates=200, objects=800, cells=8000),
    "comments": dict(comments=10_000),
    "lines": dict(lines=2000),
    "squares": dict(squares=10_000, lines=2000),
    "levels": dict(levels=50),
    "mixed": dict(cells=8000, objects=1000, events=1000, tilesets=50, properties=500, tiles=500, templates=50,
                  comments=500, lines=1000),
}

BLOCK = 8  # cells between roads
SIDE = 16  # a tile's, in pixels
COLUMNS = 16
FIRST = 1025  # the first number after the built-in tiles
SET_TILES = 4


def png(width, rows):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", width, len(rows), 8, 2, 0, 0, 0)) +
            chunk(b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in rows), 1)) + chunk(b"IEND"))


class Inputs:
    """A folder of inputs, with an attribute for each count in SMALL."""

    def __init__(self, axis, scale):
        self.folder = Path("growth", f"{axis}-{scale:g}" if scale else "small")
        self.folder.mkdir(parents=True, exist_ok=True)
        vars(self).update(SMALL, **{name: max(SMALL[name], round(count * scale))
                                    for name, count in AXES[axis].items()})
        self.side = math.isqrt(self.cells)
        self.chance = random.Random(0)

    def prepare(self, command, lines):
        """The command's words, once its files are there."""
        last = (self.side - 1) // BLOCK * BLOCK
        sizes = dict(side=self.side, half=self.side // 2, size=f"{self.side}x{self.side}", far=f"{last},{last}",
                     whole=f"0,0,{self.side},{self.side}", levels=self.levels)
        heading, _, line = lines.rpartition(" // ")
        self.write("lines", [heading] * bool(heading) + [
            line.format(i=i, number=FIRST + i, at=self.on_road(), to=self.on_road().replace(",", " "), tile=i % self.tiles,
                        object=i % self.objects, event=i % self.events).replace("\\r", "\r")
            for i in range(self.lines if line else 0)])
        words = []
        for word in shlex.split(command.format(**sizes)):
            self.need(word)
            is_folder = word in ("levels", "sprites")
            words += sorted(f"{word}/{path.name}" for path in (self.folder / word).iterdir()) if is_folder else [word]
        return words

    def need(self, name):
        if name in RECIPES and not (self.folder / name).exists():
            self.chance.seed(name)
            recipe = RECIPES[name]
            if callable(recipe):
                self.write(name, recipe(self))
                return
            for word in recipe.split():
                if word != name:
                    self.need(word)
            subprocess.run(recipe, shell=True, cwd=self.folder, check=True, stderr=subprocess.DEVNULL, timeout=120)

    def write(self, name, contents):
        if isinstance(contents, dict):
            contents = [json.dumps(contents)]
        if contents is not None:
            path = self.folder / name
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(contents if isinstance(contents, bytes) else "".join(f"{line}\n" for line in contents).encode())

    def on_road(self):
        along, across = self.chance.randrange(self.side), self.chance.randrange(0, self.side, BLOCK)
        return self.chance.choice([f"{along},{across}", f"{across},{along}"])

    def ground(self):
        """Rows of glyphs: blocks of mixed land, with roads between that join everything."""
        strips = ["-" + "".join(self.chance.choices(".:&~#", (8, 2, 2, 1, 1), k=BLOCK - 1)) for _ in range(500)]
        for y in range(self.side):
            row = "".join(self.chance.choices(strips, k=self.side // BLOCK + 1)) if y % BLOCK else "-" * self.side
            yield row[:self.side]

    def numbers(self, choices):
        """Rows in which a quarter of the cells have one of the choices."""
        padded = [str(choice) for choice in choices] + ["."] * 3 * len(choices)
        return (" ".join(self.chance.choices(padded, k=self.side)) for _ in range(self.side))

    def sheet(self, tiles, columns):
        strips = [bytes(self.chance.choices((0, 85, 170, 255), k=3 * SIDE)) for _ in range(200)]
        return png(columns * SIDE, [b"".join(self.chance.choices(strips, k=columns))
                                    for _ in range(-(-tiles // columns) * SIDE)])

    def tileset_lines(self, properties):
        self.write("many.png", self.sheet(self.tiles, COLUMNS))
        yield "tileset basic"
        yield f"tileset many first={FIRST} tile-size={SIDE}x{SIDE} image=many.png {properties}"
        yield from (f"tile {i} name=t{i} cost={1 + i % 5} kind=k{i % 7} {properties * (i == 0)}"
                    for i in range(self.tiles))
        for i in range(self.tilesets):
            self.write(f"set{i}.png", self.sheet(SET_TILES, 2))
            self.write(f"set{i}.tsx", [
                f'<tileset name="set{i}" tilewidth="{SIDE}" tileheight="{SIDE}" tilecount="{SET_TILES}" columns="2">'
                f'<image source="set{i}.png" width="{2 * SIDE}" height="{2 * SIDE}"/></tileset>'])
            yield f"tileset source=set{i}.tsx first={self.first_of(i)}"

    def first_of(self, tileset):
        return FIRST + -(-self.tiles // COLUMNS) * COLUMNS + tileset * SET_TILES

    def layer_lines(self, tiles):
        for i in range(self.layers // 4 * 4):
            yield ["group", "layer", "data", "objects"][i % 4] + f" l{i}"
            yield from ([], self.numbers(tiles), self.numbers(range(9)),
                        [f"object lone{i} at={self.on_road()}", "endgroup"])[i % 4]

    def object_lines(self, tiles, properties, edit):
        for i in range(self.templates):
            self.write(f"kind{i}.tx", [f'<template><object type="kind{i}" width="16" height="16"><properties>'
                                       f'<property name="hp" type="int" value="{i}"/></properties></object></template>'])
        yield f"objects things\nobject start at=0,0 {properties}"
        for i in range(self.objects):
            kind = (f"class=chest friend:object={i + 1}", f"tile={self.chance.choice(tiles)}", "class=mud cost=3",
                    f"template=kind{i // 4 % self.templates}.tx")[i % 4]
            yield f"object o{i} id={i + 1} {kind} at={self.on_road()} hp={edit(i)}"

    def event_lines(self, edit):
        yield f'objects events\nevent goal at={BLOCK},{BLOCK} when="gold >= 1" do=win'
        for i in range(self.events):
            yield f"event e{i} at={self.on_road()} on=action " + (
                f'once=true do="add gold {1 + edit(i)}"',
                f'when="not met{i}" do="say Hello; set met{i}"',
                f'when=met{i - 1} once=true do="tile {self.on_road()} bridge"',
                f'when=met{i - 2} do="warp o{i % self.objects}"')[i % 4]

    def map(self, version=0):
        """Versions 1 and 2 each change a different third of the values in version 0."""
        def edit(i):
            return version * (i % 3 == version)
        self.chance.seed(0)
        properties = " ".join(f"p{i}={edit(i)}" for i in range(self.properties))
        tiles = [*range(FIRST, FIRST + self.tiles, 2), *map(self.first_of, range(self.tilesets))]
        yield f"tilepipe 1\nsize {self.side}x{self.side}\nmap {properties}"
        yield from self.tileset_lines(properties)
        yield from (f"# Remark number {i}, about the ground." for i in range(self.comments))
        yield f"layer ground {properties}"
        yield from (f"|{row.replace(':', '%') if edit(y) else row}|" for y, row in enumerate(self.ground()))
        yield "layer decor"
        yield from self.numbers(tiles)
        yield from self.layer_lines(tiles)
        yield from self.object_lines(tiles, properties, edit)
        yield from self.event_lines(edit)
        yield "end"

    def level_files(self):
        for i in range(self.levels):
            self.write(f"levels/{i}.map", [
                f"tilepipe 1\nsize {self.side}x{self.side}\nlayer ground", *(f"|{row}|" for row in self.ground()),
                "object start at=0,0" * (i == 0),
                f'event on at={BLOCK},0 do="' + (f'warp {i + 1}.map 0,0"' if i + 1 < self.levels else 'win"'), "end"])

    def world(self):
        self.need("levels")
        return dict(type="world", maps=[dict(fileName=f"levels/{i}.map", x=i * self.side * SIDE, y=0)
                                        for i in range(self.levels)])

    def square_table(self):
        reach = math.isqrt(self.squares)
        yield "scale\ti\tj\ttile\tname\tdescription\tnoise\n20\t0\t0\tgrass"
        for n in range(self.squares):
            scale = n % 4
            i, j = (self.chance.randint(-reach, reach) * 4 >> scale for _ in "ij")
            yield f"{scale}\t{i}\t{j}\t{1 + n % 4}" + f"\ts{n}\tA place.\t9:a bell" * (n % 10 == 0)

    def places(self, count):
        return ([SIDE * self.chance.randrange(self.side) for _ in "xy"] for _ in range(count))

    def ldtk(self):
        self.need("a.map")

        def layer(name, kind, **contents):
            return {"__identifier": name, "__type": kind, "__cWid": self.side, "__cHei": self.side,
                    "__gridSize": SIDE, "layerDefUid": 1, "__tilesetDefUid": 2, **contents}

        def fields(count):
            return [{"__identifier": f"p{i}", "__type": "Int", "__value": i} for i in range(count)]

        def level(name):
            layers = [layer(f"l{i}", "Tiles", gridTiles=[dict(px=place, src=[SIDE, 0], f=0)
                                                         for place in self.places(self.cells // 8)])
                      for i in range(self.layers)]
            layers += [layer("walls", "IntGrid", intGridCsv=self.chance.choices((0, 1), k=self.side ** 2)),
                       layer("things", "Entities", entityInstances=[
                           {"__identifier": "Chest", "defUid": 3, "iid": f"i{i}", "px": place, "fieldInstances": fields(2)}
                           for i, place in enumerate(self.places(self.objects))])]
            return dict(identifier=name, pxWid=self.side * SIDE, pxHei=self.side * SIDE, layerInstances=layers,
                        fieldInstances=fields(self.properties))

        sheets = [dict(uid=2, identifier="many", relPath="many.png", pxWid=COLUMNS * SIDE, tileGridSize=SIDE,
                       pxHei=-(-self.tiles // COLUMNS) * SIDE,
                       customData=[dict(tileId=i, data=f"t{i}") for i in range(self.tiles)])]
        sheets += [dict(uid=4 + i, identifier=f"set{i}", relPath=f"set{i}.png", pxWid=2 * SIDE, pxHei=2 * SIDE,
                        tileGridSize=SIDE) for i in range(self.tilesets)]
        return dict(jsonVersion="1.5.3", levels=[level(f"level{i}") for i in range(self.levels)],
                    defs=dict(layers=[dict(uid=1, intGridValues=[dict(value=1, color="#102030")])], tilesets=sheets,
                              entities=[dict(uid=3, width=SIDE, height=SIDE)]))

    def ogmo(self):
        self.need("a.map")
        self.write("game.ogmo", dict(
            ogmoVersion="3.4.0", levelPaths=["."], entities=[dict(name="bat")],
            layers=[dict(name="things"), *(dict(name=f"l{i}") for i in range(self.layers))],
            levelValues=[dict(name=f"p{i}", definition="Integer") for i in range(self.properties)],
            tilesets=[dict(label=f"set{i}", path=f"set{i}.png", tileWidth=SIDE, tileHeight=SIDE)
                      for i in range(self.tilesets)]))
        grid = dict(gridCellWidth=SIDE, gridCellHeight=SIDE, gridCellsX=self.side, gridCellsY=self.side)
        layers = [dict(grid, name=f"l{i}", tileset=f"set{i % self.tilesets}",
                       data=self.chance.choices(range(-1, SET_TILES), k=self.side ** 2)) for i in range(self.layers)]
        layers.append(dict(grid, name="things", entities=[dict(name="bat", id=i, x=x, y=y, values=dict(speed=i))
                                                          for i, (x, y) in enumerate(self.places(self.objects))]))
        return dict(ogmoVersion="3.4.0", width=self.side * SIDE, height=self.side * SIDE, offsetX=0, layers=layers,
                    values={f"p{i}": i for i in range(self.properties)})

    def movingai(self):
        yield f"type octile\nheight {self.side}\nwidth {self.side}\nmap"
        yield from (row.translate(str.maketrans("-:&~#", "..TW@")) for row in self.ground())

    def rexpaint(self):
        cells = [struct.pack("<I", self.chance.randrange(256)) + self.chance.randbytes(6) for _ in range(self.tiles)]
        return gzip.compress(struct.pack("<ii", -1, self.layers) + b"".join(
            struct.pack("<ii", self.side, self.side) + b"".join(self.chance.choices(cells, k=self.side ** 2))
            for _ in range(self.layers)), 1)

    def pixels(self):
        colors = [self.chance.randbytes(3) for _ in range(self.tiles)]
        return png(self.side, [b"".join(self.chance.choices(colors, k=self.side)) for _ in range(self.side)])

    def sprites(self):
        for i in range(self.tiles):
            self.write(f"sprites/{i}.png", self.sheet(1, 1))


# Each is a method that gives the contents, or a command that makes the file.
RECIPES = {
    "a.map": Inputs.map,
    "ours.map": lambda inputs: inputs.map(1),
    "theirs.map": lambda inputs: inputs.map(2),
    "toll.map": lambda inputs: (line.replace("gold >= 1", f"gold >= {inputs.events // 4}") for line in inputs.map()),
    "levels": Inputs.level_files,
    "sprites": Inputs.sprites,
    "a.world": Inputs.world,
    "a.ldtk": Inputs.ldtk,
    "ogmo.json": Inputs.ogmo,
    "movingai.map": Inputs.movingai,
    "a.xp": Inputs.rexpaint,
    "a.txt": Inputs.ground,
    "pixels.png": Inputs.pixels,
    "squares.tsv": Inputs.square_table,
    "rules.json": lambda inputs: {
        "layers": ["ground"], "sealed-border": True, "banned-tiles": ["swamp"], "no-stack": [["water", "t0"]],
        "no-empty": True, "reachable": [{"class": "chest"}], "counts": [{"class": "chest", "min": 1}],
        "on-grid": True, "properties": [{"class": "chest", "name": "hp", "type": "int"}]},
    "rules.map": lambda inputs: ["tilepipe 1\nsize 5x1\nlayer input_ground\n|~. #:|\nlayer output_ground\n|~% #_|\nend"],
    "small.map": "mapnew 8x8 --fill floor | mappaint frame 0,0,8,8 wall | mappaint object add inn 2,2 -o small.map",
    "infinite.map": "mapnew 8x8 --infinite -o infinite.map",
    "world.map": "mapworld new | mapworld import squares.tsv -o world.map",
    "both.map": "mapworld from-map a.map -o both.map",
    "a.png": "maprender a.map -o a.png",
    "events.csv": "mapevent export ours.map -o events.csv",
    "tiles.csv": "mapattr export ours.map -o tiles.csv",
    "a.csv": "mapconv a.map -l ground -o a.csv",
    "a.bas": "mapconv a.map -l ground -t data -o a.bas",
    **{f"a.{form}": f"mapconv a.map -o a.{form}" for form in ("mapb", "tmx", "tmj")},
    **{f"a.{form}": f"mapconv a.map --tileset many -o a.{form}" for form in ("tsx", "tsj")},
}
