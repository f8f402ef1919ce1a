/* Any map comes back the same from TMX, and an edit carried into a file's layout reads as the edit.
 */
#include "format/rewrite.h"
#include "random_map.h"

static struct tp_map *copy_of(struct tp_map *map)
{
    struct tp_output file = written(map, &tp_format_binary);
    struct tp_map *copy = read_back(file.bytes, file.size);
    CHECK(copy);
    tp_output_release(&file);
    return copy;
}

static void edit(struct tp_map *map)
{
    for (size_t i = 0; i < map->layers.count; i++) {
        struct tp_layer *layer = map->layers.items[i];
        if (layer->kind == TP_LAYER_TILES && below(2))
            layer->tiles[below((uint32_t)tp_rect_count(layer->area))] = below(900);
        if (layer->kind == TP_LAYER_OBJECTS && below(2))
            add_objects(map, layer);
        if (layer->meta.properties.count > 0 && below(2))
            tp_properties_remove(&layer->meta.properties, layer->meta.properties.items);
        add_properties(&layer->meta.properties, true, 0);
    }
}

/* Puts a tab before each layer, which no writer of ours would do. */
static struct tp_output respaced(const struct tp_output *file)
{
    struct tp_output out = { 0 };
    for (size_t i = 0; i < file->size; i++) {
        const bool indents =
            i > 0 && file->bytes[i - 1] == ' ' && tp_starts_with(file->bytes + i, "<layer");
        tp_put(&out, indents ? "\t" : "");
        tp_put_char(&out, file->bytes[i]);
    }
    CHECK(tp_output_text(&out, &err));
    return out;
}

static void round_trip(void)
{
    const struct tp_format *tmx = tp_format_named("tmx", TP_FOR_WRITING, &err);
    struct tp_map *map = random_map(), *spent = copy_of(map);
    struct tp_output file = written(spent, tmx), revised = { 0 };
    CHECK(tp_output_text(&file, &err));
    struct tp_output original = respaced(&file);
    struct tp_map *opened = read_back(original.bytes, original.size);
    CHECK(opened);
    check_same_map(map, opened);

    edit(opened);
    struct tp_map *wanted = copy_of(opened);
    struct tp_export to = { .out = &revised, .name = "map" };
    CHECK(
        tp_map_rewrite(opened, tmx, (struct tp_text){ original.bytes, original.size }, &to, &err));
    CHECK(tp_output_text(&revised, &err));
    CHECK(!strstr(original.bytes, "\t<layer") == !strstr(revised.bytes, "\t<layer"));
    struct tp_map *reopened = read_back(revised.bytes, revised.size);
    CHECK(reopened);
    check_same_map(wanted, reopened);

    struct tp_map *maps[] = { map, spent, opened, wanted, reopened };
    for (size_t i = 0; i < TP_COUNT(maps); i++)
        tp_map_free(maps[i]);
    tp_export_release(&to);
    tp_output_release(&file);
    tp_output_release(&original);
    tp_output_release(&revised);
}

int main(int argc, char **argv)
{
    return try_seeds(argc, argv, round_trip);
}
