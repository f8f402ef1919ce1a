"""without_shapes.py MAP.tmx: removes every object that is not a tile, and prints how many were text."""
import sys
from xml.etree import ElementTree

tree = ElementTree.parse(sys.argv[1])
print(len(tree.findall(".//object/text")))
for layer in tree.iter("objectgroup"):
    layer[:] = [child for child in layer if child.tag != "object" or "gid" in child.attrib]
tree.write(sys.argv[1])
