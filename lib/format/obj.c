/* The walls as a Wavefront mesh: a cube for each opaque cell, less the faces that cannot be seen. A
 * cell is one unit, y is up, and z runs down the map. */
#include <stdio.h>

#include "base/path.h"
#include "format/drawn_tiles.h"
#include "model/lookup.h"
#include "model/tile_index.h"
#include "model/walls.h"

struct mesh {
    struct tp_map *map;
    struct tp_rect area;
    tp_tile *walls;
    struct tp_tile_index kinds; /* each has a material, and four corners of a texture */
    struct tp_table vertices;
    struct tp_output materials, corners;
};

static bool put_texture(struct mesh *mesh, const struct tp_located *tile,
                        const struct tp_image_ref *image, struct tp_size *size,
                        struct tp_error *err)
{
    const char *folder = tp_tileset_folder(mesh->map, tile->tileset);
    char *path = NULL;
    *size = image->size;
    const bool sound =
        (tile->tileset->builtin || mesh->map->loader->measure_image(image, folder, size, err)) &&
        tp_set_text(&path, image->source, err) &&
        tp_path_rebase(&path, folder, mesh->map->folder, err);
    if (sound) {
        tp_put(&mesh->materials, *path == '-' ? "Kd 1 1 1\nmap_Kd ./" : "Kd 1 1 1\nmap_Kd ");
        tp_put_escaped(&mesh->materials, path, "");
        tp_put_char(&mesh->materials, '\n');
    }
    free(path);
    return sound;
}

static void put_color(struct mesh *mesh, const struct tp_entry *entry)
{
    struct tp_color color;
    if (!entry ||
        !tp_parse_color(tp_or_empty(tp_properties_text(&entry->meta.properties, "color")),
                        &color) ||
        !color.given)
        color.rgba = tp_rgba_of_argb(0xff808080);
    tp_put_format(&mesh->materials, "Kd %.3f %.3f %.3f\n", color.rgba.red / 255.0,
                  color.rgba.green / 255.0, color.rgba.blue / 255.0);
}

/* The corners go anticlockwise from the bottom left, as a face's do. */
static bool add_kind(struct mesh *mesh, tp_tile wall, struct tp_error *err)
{
    struct tp_located tile = { 0 };
    if (tp_unflipped(wall) != TP_EMPTY && !tp_map_locate_known(mesh->map, wall, &tile, err))
        return false;
    const bool has_own = tile.entry && tp_image_is_given(&tile.entry->image);
    const struct tp_image_ref *image = has_own        ? &tile.entry->image
                                       : tile.tileset ? &tile.tileset->image
                                                      : NULL;
    struct tp_size size = { 1, 1 };
    struct tp_rect part = { 0, 0, 1, 1 };
    tp_put_format(&mesh->materials, "newmtl tile%u\n", wall);
    if (image && image->source) {
        if (!put_texture(mesh, &tile, image, &size, err))
            return false;
        part = !has_own                             ? tp_tileset_part(tile.tileset, size, tile.id)
               : tp_rect_is_empty(tile.entry->part) ? tp_rect_of_size(size)
                                                    : tile.entry->part;
    } else {
        put_color(mesh, tile.entry);
    }
    for (int corner = 0; corner < 4; corner++) {
        const bool x = (corner == 1 || corner == 2) != !!(wall & TP_FLIP_H),
                   y = (corner < 2) != !!(wall & TP_FLIP_V);
        tp_put_format(&mesh->corners, "vt %.7g %.7g\n",
                      (double)(part.x + (wall & TP_FLIP_D ? y : x) * part.width) / size.width,
                      1 - (double)(part.y + (wall & TP_FLIP_D ? x : y) * part.height) /
                              size.height);
    }
    return true;
}

static bool is_wall(const struct mesh *mesh, int32_t x, int32_t y)
{
    return tp_rect_holds(mesh->area, (struct tp_point){ x, y }) &&
           mesh->walls[tp_rect_index(mesh->area, x, y)] != TP_EMPTY;
}

static const struct face {
    struct tp_point beside; /* the cell that would hide it; 0,0 for the top */
    struct {
        uint8_t x, y, z;
    } corners[4];
} faces[] = {
    { { 0, 0 }, { { 0, 1, 1 }, { 1, 1, 1 }, { 1, 1, 0 }, { 0, 1, 0 } } },
    { { 0, 1 }, { { 0, 0, 1 }, { 1, 0, 1 }, { 1, 1, 1 }, { 0, 1, 1 } } },
    { { 1, 0 }, { { 1, 0, 1 }, { 1, 0, 0 }, { 1, 1, 0 }, { 1, 1, 1 } } },
    { { 0, -1 }, { { 1, 0, 0 }, { 0, 0, 0 }, { 0, 1, 0 }, { 1, 1, 0 } } },
    { { -1, 0 }, { { 0, 0, 0 }, { 0, 0, 1 }, { 0, 1, 1 }, { 0, 1, 0 } } },
};

static void put_ints(struct tp_output *out, char separator, const int64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        tp_put_char(out, i == 0 ? ' ' : separator);
        tp_put_int(out, numbers[i]);
    }
}

static bool put_face(struct mesh *mesh, struct tp_point cell, const struct face *face,
                     uint32_t kind, struct tp_output *out, struct tp_error *err)
{
    uint32_t numbers[4];
    for (size_t i = 0; i < 4; i++) {
        const int32_t x = cell.x + face->corners[i].x, y = face->corners[i].y,
                      z = cell.y + face->corners[i].z;
        const uint64_t key = tp_pair_key(2 * x + y, z);
        if ((numbers[i] = tp_table_get(&mesh->vertices, key)) != TP_ABSENT)
            continue;
        if (!tp_table_put(&mesh->vertices, key, numbers[i] = (uint32_t)mesh->vertices.count + 1,
                          err))
            return false;
        tp_put_char(out, 'v');
        put_ints(out, ' ', (int64_t[]){ x, y, z }, 3);
        tp_put_char(out, '\n');
    }
    tp_put_char(out, 'f');
    for (uint32_t i = 0; i < 4; i++)
        put_ints(out, '/', (int64_t[]){ numbers[i], 4 * kind + i + 1, face - faces + 1 }, 3);
    tp_put_char(out, '\n');
    return true;
}

static bool put_walls(struct mesh *mesh, struct tp_output *out, struct tp_error *err)
{
    tp_tile last = TP_EMPTY;
    for (const struct face *face = faces; face < faces + TP_COUNT(faces); face++)
        tp_put_format(out, "vn %d %d %d\n", face->beside.x, face == faces, face->beside.y);
    for (size_t i = 0; i < tp_rect_count(mesh->area); i++) {
        const tp_tile wall = mesh->walls[i];
        if (wall == TP_EMPTY)
            continue;
        const struct tp_point cell = tp_rect_point(mesh->area, i);
        if (wall != last)
            tp_put_format(out, "usemtl tile%u\n", last = wall);
        for (const struct face *face = faces; face < faces + TP_COUNT(faces); face++)
            if ((face == faces ||
                 !is_wall(mesh, cell.x + face->beside.x, cell.y + face->beside.y)) &&
                !put_face(mesh, cell, face, tp_tile_index_find(&mesh->kinds, wall), out, err))
                return false;
    }
    return true;
}

static bool write_obj(struct tp_map *map, struct tp_export *to, struct tp_error *err)
{
    struct mesh mesh = { .map = map };
    bool sound =
        tp_map_bounds(map, &mesh.area, err) && (mesh.walls = tp_find_walls(map, mesh.area, err));
    for (size_t i = 0; sound && i < tp_rect_count(mesh.area); i++)
        sound = mesh.walls[i] == TP_EMPTY || tp_tile_index_add(&mesh.kinds, &mesh.walls[i], 1, err);
    sound =
        sound &&
        (mesh.kinds.tiles.count > 0 || tp_fail(err, "no cell is opaque, so there are no walls") ||
         tp_hint(err, "say which tiles are, as in: mapattr set --tile TILE opaque=true")) &&
        tp_export_builtin_sheet(map, to, err);
    for (size_t i = 0; sound && i < mesh.kinds.tiles.count; i++)
        sound = add_kind(&mesh, mesh.kinds.tiles.items[i], err);
    struct tp_side_file *file =
        sound && tp_output_flush(&mesh.materials, err) && tp_output_flush(&mesh.corners, err)
            ? tp_list_add(&to->side_files, err)
            : NULL;
    if (file) {
        /* The name holds a hash of the text, so the materials of two maps never clash. */
        snprintf(file->name, sizeof file->name, "tilepipe-%08x.mtl",
                 (unsigned)tp_hash(mesh.materials.bytes, mesh.materials.size));
        file->contents = mesh.materials;
        mesh.materials = (struct tp_output){ 0 };
        tp_put_format(to->out, "mtllib %s\no walls\n", file->name);
        tp_put_bytes(to->out, mesh.corners.bytes, mesh.corners.size);
    }
    sound = file && put_walls(&mesh, to->out, err);
    tp_tile_index_release(&mesh.kinds);
    tp_table_release(&mesh.vertices);
    tp_output_release(&mesh.materials);
    tp_output_release(&mesh.corners);
    free(mesh.walls);
    return sound;
}

const struct tp_format tp_format_obj = {
    .name = "obj",
    .summary = "opaque cells as a Wavefront mesh",
    .extensions = { ".obj" },
    .write = write_obj,
};
