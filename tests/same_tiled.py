#!/usr/bin/env python3
"""same_tiled.py A B: succeeds if two Tiled files in one syntax hold the same tree.

Cells are decoded, numbers are compared as numbers, and a default counts as absent. Spellings from
before Tiled 1.5 that Tiled itself converts are left to the comparison of Tiled's own exports.
"""
import base64
import json
import re
import struct
import subprocess
import sys
import zlib
from xml.etree import ElementTree

DEFAULTS = {
    'visible': 1, 'opacity': 1, 'probability': 1, 'parallaxx': 1, 'parallaxy': 1, 'kerning': 1,
    'pixelsize': 16, 'compressionlevel': -1, 'renderorder': 'right-down', 'draworder': 'topdown',
    'encoding': 'csv', 'staggeraxis': 'y', 'staggerindex': 'odd', 'type': 'string',
    'objectalignment': 'unspecified', 'halign': 'left', 'valign': 'top', 'fontfamily': 'sans-serif',
    'mode': 'normal',
}
DERIVED = {'nextlayerid', 'nextobjectid', 'startx', 'starty'}
OLD = {'terrain', 'terrains', 'terraintypes', 'wangsets', 'tiles', 'tile', 'tileproperties',
       'tilepropertytypes'}


def plain(value):
    if isinstance(value, str) and re.fullmatch(r'-?[\d.]+(e[-+]?\d+)?', value) and value.count('.') < 2:
        value = float(value)
    if isinstance(value, str) and re.fullmatch(r'#(ff)?[0-9a-f]{6}', value, re.I):
        return value[-6:].lower()
    return value


def cells(text, layer):
    if isinstance(text, list):
        return text
    if layer.get('encoding') != 'base64':
        return [int(number) for number in re.findall(r'\d+', text)]
    data = base64.b64decode(text)
    if layer.get('compression') == 'zstd':
        data = subprocess.run(['zstd', '-d'], input=data, capture_output=True, check=True).stdout
    elif layer.get('compression'):
        data = zlib.decompress(data, 47)
    return list(struct.unpack(f'<{len(data) // 4}I', data))


def from_xml(element):
    node = dict(element.attrib)
    if 'points' in node:
        node['points'] = [plain(number) for number in re.split('[ ,]', node['points'])]
    for child in element:
        node.setdefault(child.tag, []).append(from_xml(child))
    if (element.text or '').strip():
        node[{'property': 'value', 'item': 'value', 'text': 'text'}.get(element.tag, 'cells')] = element.text
    return node


def canonical(node, layer, has_old):
    if isinstance(node, list):
        return [canonical(item, layer, has_old) for item in node]
    if not isinstance(node, dict):
        return plain(node)
    if node.get('type') in ('map', 'tileset') and 'tilewidth' in node:
        del node['type']
    layer = node if 'encoding' in node or 'compression' in node else layer
    if isinstance(node.get('properties'), dict):
        types = node.pop('propertytypes', {})
        node['properties'] = [{'name': name, 'type': types.get(name, 'string'), 'value': value}
                              for name, value in node['properties'].items()]
    result = {}
    for key, value in node.items():
        if key in DERIVED or (has_old and key in OLD) or (key in ('width', 'height') and 'chunks' in node):
            continue
        if key == 'cells' or (key == 'data' and isinstance(value, str)):
            value = cells(value, layer)
        value = canonical(value, layer, has_old)
        usual = DEFAULTS.get(key, 0)
        is_override = 'template' in node and key in ('rotation', 'visible', 'opacity')
        if key == 'value' or is_override or value not in (usual, '', [], [{}] if key == 'properties' else ''):
            result[key] = value
    return result


def load(path, has_old):
    with open(path, 'rb') as file:
        text = file.read()
    tree = json.loads(text) if text.lstrip().startswith(b'{') else from_xml(ElementTree.fromstring(text))
    return canonical(tree, {}, has_old)


def differences(a, b, path):
    if isinstance(a, dict) and isinstance(b, dict):
        for key in sorted(a.keys() | b.keys()):
            yield from differences(a.get(key), b.get(key), f'{path}.{key}')
    elif isinstance(a, list) and isinstance(b, list) and len(a) == len(b):
        for index, pair in enumerate(zip(a, b)):
            yield from differences(*pair, f'{path}[{index}]')
    elif a != b:
        yield f'{path}: {str(a)[:80]} became {str(b)[:80]}'


def main():
    with open(sys.argv[1], 'rb') as original:
        has_old = bool(re.search(rb'<terraintypes|"terrains"|wang(corner|edge)color|"cornercolors"'
                                 rb'|"tiles": *\{|"tileproperties"|animation-frame0', original.read()))
    found = list(differences(load(sys.argv[1], has_old), load(sys.argv[2], has_old), ''))
    print('\n'.join(found[:10]))
    return bool(found)


sys.exit(main())
