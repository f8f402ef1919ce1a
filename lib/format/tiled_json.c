#include "format/tiled_json.h"

#include <string.h>

/* clang-format off */
#define IMAGE_RULES(element)                                            \
    { element, "image", TP_JSON_MOVED, "image", "source" },             \
    { element, "imagewidth", TP_JSON_MOVED, "image", "width" },         \
    { element, "imageheight", TP_JSON_MOVED, "image", "height" },       \
    { element, "transparentcolor", TP_JSON_MOVED, "image", "trans" }

const struct tp_json_rule tp_json_rules[] = {
    { NULL, "properties", TP_JSON_PROPERTIES, "properties", NULL },
    { NULL, "propertytypes", TP_JSON_OLD, NULL, NULL },
    { "object", "ellipse", TP_JSON_MARKER, "ellipse", NULL },
    { "object", "capsule", TP_JSON_MARKER, "capsule", NULL },
    { "object", "point", TP_JSON_MARKER, "point", NULL },
    { "object", "polygon", TP_JSON_POINTS, "polygon", NULL },
    { "object", "polyline", TP_JSON_POINTS, "polyline", NULL },
    { "object", "text", TP_JSON_OBJECT, "text", NULL },
    { "text", "text", TP_JSON_TEXT, NULL, NULL },
    { "map", "type", TP_JSON_TYPE, NULL, "map" },
    { "map", "editorsettings", TP_JSON_OBJECT, "editorsettings", NULL },
    { "map", "tilesets", TP_JSON_ARRAY, "tileset", NULL },
    { "map", "layers", TP_JSON_LAYERS, NULL, NULL },
    { "editorsettings", "chunksize", TP_JSON_OBJECT, "chunksize", NULL },
    { "editorsettings", "export", TP_JSON_OBJECT, "export", NULL },
    { "layer", "type", TP_JSON_TYPE, NULL, "tilelayer" },
    { "layer", "encoding", TP_JSON_MOVED, "data", "encoding" },
    { "layer", "compression", TP_JSON_MOVED, "data", "compression" },
    { "layer", "data", TP_JSON_TEXT, "data", NULL },
    { "layer", "chunks", TP_JSON_ARRAY, "chunk", "data" },
    { "chunk", "data", TP_JSON_TEXT, NULL, NULL },
    { "objectgroup", "type", TP_JSON_TYPE, NULL, "objectgroup" },
    { "objectgroup", "objects", TP_JSON_ARRAY, "object", NULL },
    { "imagelayer", "type", TP_JSON_TYPE, NULL, "imagelayer" },
    IMAGE_RULES("imagelayer"),
    { "group", "type", TP_JSON_TYPE, NULL, "group" },
    { "group", "layers", TP_JSON_LAYERS, NULL, NULL },
    { "template", "type", TP_JSON_TYPE, NULL, "template" },
    { "template", "tileset", TP_JSON_OBJECT, "tileset", NULL },
    { "template", "object", TP_JSON_OBJECT, "object", NULL },
    { "tileset", "type", TP_JSON_TYPE, NULL, "tileset" },
    { "tileset", "editorsettings", TP_JSON_OBJECT, "editorsettings", NULL },
    { "tileset", "tileoffset", TP_JSON_OBJECT, "tileoffset", NULL },
    { "tileset", "grid", TP_JSON_OBJECT, "grid", NULL },
    { "tileset", "transformations", TP_JSON_OBJECT, "transformations", NULL },
    IMAGE_RULES("tileset"),
    { "tileset", "tiles", TP_JSON_ARRAY, "tile", NULL },
    { "tileset", "tileproperties", TP_JSON_OLD, NULL, NULL },
    { "tileset", "tilepropertytypes", TP_JSON_OLD, NULL, NULL },
    { "tileset", "terrains", TP_JSON_ARRAY, "terrain", "terraintypes" },
    { "tileset", "wangsets", TP_JSON_ARRAY, "wangset", "wangsets" },
    IMAGE_RULES("tile"),
    { "tile", "terrain", TP_JSON_JOINED, NULL, NULL },
    { "tile", "objectgroup", TP_JSON_OBJECT, "objectgroup", NULL },
    { "tile", "animation", TP_JSON_ARRAY, "frame", "animation" },
    { "wangset", "colors", TP_JSON_ARRAY, "wangcolor", NULL },
    { "wangset", "edgecolors", TP_JSON_ARRAY, "wangedgecolor", NULL },
    { "wangset", "cornercolors", TP_JSON_ARRAY, "wangcornercolor", NULL },
    { "wangset", "wangtiles", TP_JSON_ARRAY, "wangtile", NULL },
    { "wangtile", "wangid", TP_JSON_JOINED, NULL, NULL },
    { 0 },
};
/* clang-format on */

const struct tp_json_rule *tp_json_rule_for(const char *element, const char *member)
{
    for (const struct tp_json_rule *rule = tp_json_rules; rule->member; rule++)
        if (*rule->member == *member && strcmp(rule->member, member) == 0 &&
            (!rule->element || strcmp(rule->element, element) == 0))
            return rule;
    return NULL;
}
