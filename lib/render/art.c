#include "render/art.h"

#include "base/parallel.h"
#include "base/text.h"
#include "image/atlas.h"
#include "image/drawn.h"

struct tp_sheet {
    const char *folder;
    const struct tp_image_ref *ref;
    struct tp_color transparent;
    struct tp_image image;
};

/* It is hashed and compared as bytes, so it has no padding. */
struct tp_sprite_key {
    const struct tp_tileset *tileset; /* NULL for a sprite that is never shared */
    int32_t id;
    tp_tile flips;
    uint32_t tint;
    uint16_t opacity;
    uint8_t is_cell, is_animated;
};

static bool same_sheet(const struct tp_sheet *a, const struct tp_sheet *b)
{
    return tp_same_text(a->folder, b->folder) && tp_same_text(a->ref->source, b->ref->source) &&
           a->ref->data == b->ref->data &&
           memcmp(&a->transparent, &b->transparent, sizeof a->transparent) == 0;
}

static void clear_color(const struct tp_image *image, struct tp_rgba color)
{
    const uint32_t opaque = tp_argb_of(color) | 0xff000000;
    for (size_t i = 0; i < tp_image_count(image); i++)
        if (tp_argb_of(image->pixels[i]) == opaque)
            image->pixels[i] = (struct tp_rgba){ 0 };
}

/* The result is valid until the next call, and may not have been read yet. */
static struct tp_sheet *enlist(struct tp_art *art, struct tp_sheet sheet, struct tp_error *err)
{
    const char *name = sheet.ref->source ? sheet.ref->source : sheet.ref->data;
    const uint64_t key = tp_hash(name, strlen(name)) ^
                         tp_hash(sheet.folder, strlen(sheet.folder)) * 3 ^
                         tp_argb_of(sheet.transparent.rgba);
    const uint32_t place = tp_table_get(&art->sheet_places, key);
    if (place != TP_ABSENT && same_sheet(&art->sheets.items[place], &sheet))
        return &art->sheets.items[place];
    return tp_list_push(&art->sheets, sheet, err) &&
                   tp_table_put(&art->sheet_places, key, (uint32_t)art->sheets.count - 1, err)
               ? &art->sheets.items[art->sheets.count - 1]
               : NULL;
}

static bool read_sheet(struct tp_sheet *sheet, struct tp_error *err)
{
    if (sheet->image.pixels)
        return true;
    if (!tp_image_load(
            (struct tp_image_source){ sheet->folder, sheet->ref->source, sheet->ref->data },
            &sheet->image, err))
        return false;
    if (sheet->transparent.given)
        clear_color(&sheet->image, sheet->transparent.rgba);
    return true;
}

static const struct tp_image *load(struct tp_art *art, struct tp_sheet sheet, struct tp_error *err)
{
    struct tp_sheet *listed = enlist(art, sheet, err);
    return listed && (read_sheet(listed, err) || tp_map_hint_missing(art->map, err))
               ? &listed->image
               : NULL;
}

/* That holds the tile's picture; its `ref` is NULL if there is none. */
static struct tp_sheet sheet_of(const struct tp_art *art, const struct tp_tileset *tileset,
                                const struct tp_entry *entry)
{
    struct tp_sheet sheet = { .folder = tp_tileset_folder(art->map, tileset) };
    if (entry && tp_image_is_given(&entry->image)) {
        sheet.ref = &entry->image;
    } else if (tp_image_is_given(&tileset->image)) {
        sheet.ref = &tileset->image;
        sheet.transparent = tileset->image.transparent;
    }
    return sheet;
}

static struct tp_sheet sheet_of_layer(const struct tp_art *art, const struct tp_image_ref *image)
{
    return (struct tp_sheet){ .folder = art->map->folder,
                              .ref = image,
                              .transparent = image->transparent };
}

void tp_art_expect_tile(struct tp_art *art, const struct tp_located *tile)
{
    struct tp_error ignored;
    const struct tp_sheet sheet =
        tile->tileset ? sheet_of(art, tile->tileset, tile->entry) : (struct tp_sheet){ 0 };
    if (sheet.ref)
        enlist(art, sheet, &ignored);
}

void tp_art_expect_image(struct tp_art *art, const struct tp_image_ref *image)
{
    if (tp_image_is_given(image))
        enlist(art, sheet_of_layer(art, image), &(struct tp_error){ 0 });
}

/* One that cannot be read is tried again, and reported, if it is really needed. */
static bool read_ahead(void *sheets, struct tp_turn turn, struct tp_error *err)
{
    read_sheet((struct tp_sheet *)sheets + turn.index, err);
    return true;
}

bool tp_art_read_expected(struct tp_art *art, struct tp_error *err)
{
    const size_t count = art->sheets.count;
    return tp_loop_run(
        &(struct tp_loop){ count, tp_threads_for(count), art->sheets.items, read_ahead, NULL },
        err);
}

static bool draw_plain(const struct tp_map *map, const struct tp_tileset *tileset,
                       const struct tp_entry *entry, struct tp_image *image, struct tp_error *err)
{
    const char *color = tp_properties_text(&entry->meta.properties, "color");
    const char *glyph = tp_properties_text(&entry->meta.properties, "glyph");
    const struct tp_footprint footprint = !color && !glyph && tp_image_is_given(&tileset->image)
                                              ? (struct tp_footprint){ .size = tileset->tile_size }
                                              : tp_grid_footprint(&map->grid);
    return tp_draw_plain(image, footprint, color, glyph, err) ||
           tp_while(err, "tile %s:%d", tp_or_empty(tileset->name), entry->id);
}

/* A picture that had to be drawn is left in `drawn`, whose pixels the caller frees. A tile that
 * does not exist gets an empty view. */
static bool find_picture(struct tp_art *art, const struct tp_tileset *tileset, int32_t id,
                         struct tp_image *drawn, struct tp_view *view, struct tp_error *err)
{
    const struct tp_entry *entry = tp_tileset_entry_for(tileset, id);
    const struct tp_sheet sheet = sheet_of(art, tileset, entry);
    *view = (struct tp_view){ .image = sheet.ref ? load(art, sheet, err) : drawn };
    if (!view->image)
        return false;
    if (entry && sheet.ref == &entry->image) {
        const struct tp_rect whole = tp_rect_of_size(view->image->size);
        view->part = tp_rect_is_empty(entry->part) ? whole : tp_rect_overlap(entry->part, whole);
        return true;
    }
    if (sheet.ref)
        view->part = tp_tileset_part(tileset, view->image->size, id);
    if (!entry || !tp_rect_is_empty(view->part))
        return true;
    const bool sound = tileset->builtin && tp_builtin_is_drawn(id)
                           ? tp_draw_builtin(drawn, tp_grid_footprint(&art->map->grid), id, err)
                           : draw_plain(art->map, tileset, entry, drawn, err);
    *view = (struct tp_view){ drawn, tp_rect_of_size(drawn->size) };
    return sound;
}

bool tp_art_copy_picture(struct tp_art *art, const struct tp_tileset *tileset, int32_t id,
                         struct tp_image *copy, struct tp_error *err)
{
    struct tp_image drawn = { 0 };
    struct tp_view view;
    const bool sound = find_picture(art, tileset, id, &drawn, &view, err) &&
                       tp_image_allocate(copy, tp_rect_size(view.part), err);
    if (sound)
        tp_image_paste(copy, (struct tp_point){ 0 }, view.image, view.part);
    free(drawn.pixels);
    return sound;
}

/* Takes over the sprite, which may be NULL after a failure. */
static const struct tp_sprite *keep(struct tp_art *art, struct tp_sprite *sprite,
                                    struct tp_sprite_key key, struct tp_error *err)
{
    const uint32_t place = (uint32_t)art->sprites.count;
    if (!sprite || !tp_list_push(&art->keys, key, err) ||
        !tp_list_push(&art->sprites, sprite, err)) {
        tp_sprite_free(sprite);
        return NULL;
    }
    sprite->number = place;
    return !key.tileset || tp_table_put(&art->sprite_places, tp_hash(&key, sizeof key), place, err)
               ? sprite
               : NULL;
}

static struct tp_warp warp_in_cell(const struct tp_grid *grid, const struct tp_located *tile,
                                   struct tp_size picture)
{
    const struct tp_size box =
        tile->tileset->render_size == TP_RENDER_GRID_SIZE ? grid->tile_size : picture;
    return tp_warp_of_tile(grid, tile, picture, (struct tp_vector){ box.width, box.height });
}

static const struct tp_sprite *find_kept(const struct tp_art *art, struct tp_sprite_key key)
{
    const uint32_t place = tp_table_get(&art->sprite_places, tp_hash(&key, sizeof key));
    return place != TP_ABSENT && memcmp(&art->keys.items[place], &key, sizeof key) == 0
               ? art->sprites.items[place]
               : NULL;
}

struct order { /* for a sprite */
    const struct tp_located *tile;
    tp_tile number;
    struct tp_look look;
    bool is_cell;
};

static struct tp_sprite_key key_for(struct order order, int32_t id, bool is_animated)
{
    return (struct tp_sprite_key){ order.tile->tileset,
                                   id,
                                   order.is_cell ? order.tile->flips : 0,
                                   tp_argb_of(order.look.tint),
                                   order.look.opacity,
                                   order.is_cell,
                                   is_animated };
}

static const struct tp_sprite *still_of(struct tp_art *art, struct order order, int32_t id,
                                        struct tp_error *err)
{
    const struct tp_sprite_key key = key_for(order, id, false);
    const struct tp_sprite *kept = find_kept(art, key);
    if (kept)
        return kept;
    struct tp_image drawn = { 0 };
    struct tp_view view;
    struct tp_sprite *sprite = NULL;
    const bool found = find_picture(art, key.tileset, id, &drawn, &view, err);
    if (found && tp_rect_is_empty(view.part))
        tp_error_set(err, "tile %u is unknown: the tileset \"%s\" has no tile with id %d",
                     tp_unflipped(order.number), tp_or_empty(key.tileset->name), id);
    else if (found)
        sprite = tp_sprite_new(
            view,
            order.is_cell ? warp_in_cell(&art->map->grid, order.tile, tp_rect_size(view.part))
                          : tp_warp_to(0, 0),
            order.look, err);
    free(drawn.pixels);
    return keep(art, sprite, key, err);
}

/* Until it shows a frame, it claims only what is true of them all. */
static const struct tp_sprite *animation_of(struct tp_art *art, struct order order,
                                            struct tp_error *err)
{
    const struct tp_entry *entry = order.tile->entry;
    const struct tp_sprite_key key = key_for(order, entry->id, true);
    const struct tp_sprite *kept = find_kept(art, key);
    if (kept)
        return kept;
    struct tp_sprite *sprite = tp_alloc(1, sizeof *sprite, err);
    bool sound = sprite && (sprite->frames = tp_alloc(entry->frames.count,
                                                      sizeof(const struct tp_sprite *), err));
    for (size_t i = 0; sound && i < entry->frames.count; i++) {
        const struct tp_sprite *frame = sprite->frames[i] =
            still_of(art, order, entry->frames.items[i].id, err);
        if (!(sound = frame != NULL))
            break;
        sprite->animation = entry;
        sprite->place = sprite->frames[0]->place;
        sprite->reach = tp_rect_union(sprite->reach, frame->place);
        sprite->solidity = tp_same_rect(sprite->place, frame->place)
                               ? TP_MAX(sprite->solidity, frame->solidity)
                               : TP_TRANSLUCENT;
    }
    if (sound)
        return keep(art, sprite, key, err);
    tp_sprite_free(sprite);
    return NULL;
}

/* An animated tile shows its frames, and not its own picture. */
static const struct tp_sprite *sprite_of(struct tp_art *art, struct order order,
                                         struct tp_error *err)
{
    const struct tp_entry *entry = order.tile->entry;
    if (!order.tile->tileset) {
        tp_error_set(err, "tile %u is in none of the map's tilesets", tp_unflipped(order.number));
        return NULL;
    }
    if (!entry || entry->frames.count == 0)
        return still_of(art, order, order.tile->id, err);
    if (art->keeps_frames && entry->frames.count > 1)
        return animation_of(art, order, err);
    return still_of(art, order,
                    entry->frames.items[tp_animation_at(entry, art->milliseconds).frame].id, err);
}

const struct tp_sprite *tp_art_cell(struct tp_art *art, tp_tile tile, struct tp_look look,
                                    struct tp_error *err)
{
    struct tp_located located;
    return tp_map_locate(art->map, tile, &located, err)
               ? sprite_of(art, (struct order){ &located, tile, look, true }, err)
               : NULL;
}

const struct tp_sprite *tp_art_tile(struct tp_art *art, const struct tp_located *tile,
                                    tp_tile number, struct tp_look look, struct tp_error *err)
{
    return sprite_of(art, (struct order){ tile, number, look, false }, err);
}

static const struct tp_sprite *keep_whole(struct tp_art *art, const struct tp_image *image,
                                          struct tp_warp warp, struct tp_look look,
                                          struct tp_error *err)
{
    const struct tp_view view = { image, tp_rect_of_size(image->size) };
    return keep(art, tp_sprite_new(view, warp, look, err), (struct tp_sprite_key){ 0 }, err);
}

const struct tp_sprite *tp_art_drawing(struct tp_art *art, const struct tp_image *image,
                                       struct tp_look look, struct tp_error *err)
{
    return keep_whole(art, image, tp_warp_to(0, 0), look, err);
}

const struct tp_sprite *tp_art_image(struct tp_art *art, const struct tp_image_ref *image,
                                     struct tp_look look, struct tp_error *err)
{
    const struct tp_image *loaded = load(art, sheet_of_layer(art, image), err);
    return loaded ? tp_art_drawing(art, loaded, look, err) : NULL;
}

const struct tp_sprite *tp_art_patch(struct tp_art *art, struct tp_rgba fill, struct tp_rgba edge,
                                     struct tp_error *err)
{
    struct tp_image patch;
    if (!tp_draw_patch(&patch, tp_grid_footprint(&art->map->grid), fill, edge, err))
        return NULL;
    const struct tp_sprite *sprite =
        keep_whole(art, &patch, tp_warp_to(0, -patch.size.height), tp_look_of(NULL, 1), err);
    free(patch.pixels);
    return sprite;
}

static int64_t longer_side(struct tp_size size)
{
    return TP_MAX(size.width, size.height);
}

static int64_t overhang_of(const struct tp_map *map, const struct tp_tileset *tileset)
{
    int64_t side = longer_side(tileset->tile_size);
    struct tp_error ignored;
    for (size_t i = 0; i < tileset->entries.count; i++) {
        const struct tp_image_ref *image = &tileset->entries.items[i].image;
        struct tp_size size = image->size;
        if (tp_image_is_given(image) && longer_side(size) == 0)
            map->loader->measure_image(image, tp_tileset_folder(map, tileset), &size, &ignored);
        side = TP_MAX(side, longer_side(size));
    }
    /* Twice, since a tile may be turned, or stretched with its offset. */
    return 2 * (side + longer_side(map->grid.tile_size) + llabs(tileset->offset.x) +
                llabs(tileset->offset.y));
}

int64_t tp_most_overhang(struct tp_map *map)
{
    int64_t most = 0;
    struct tp_error ignored;
    for (size_t i = 0; i < map->links.count; i++) {
        const struct tp_tileset *tileset =
            tp_link_load(map, &map->links.items[i], map->folder, &ignored);
        const int64_t own = tileset ? overhang_of(map, tileset) : 0;
        most = TP_MAX(most, own);
    }
    return most;
}

void tp_art_turn_to(struct tp_art *art, int64_t milliseconds, const struct tp_box *haunts,
                    struct tp_box *stale)
{
    for (size_t i = 0; i < art->sprites.count; i++) {
        struct tp_sprite *sprite = art->sprites.items[i];
        if (!sprite->animation)
            continue;
        const struct tp_sprite *frame =
            sprite->frames[tp_animation_at(sprite->animation, milliseconds).frame];
        if (haunts && frame->color != sprite->color)
            *stale = tp_box_union(*stale, haunts[i]);
        memcpy(sprite, frame, offsetof(struct tp_sprite, number));
    }
}

void tp_art_close(struct tp_art *art)
{
    while (art->sheets.count > 0)
        free(art->sheets.items[--art->sheets.count].image.pixels);
    tp_table_release(&art->sheet_places);
}

void tp_art_release(struct tp_art *art)
{
    tp_art_close(art);
    for (size_t i = 0; i < art->sprites.count; i++)
        tp_sprite_free(art->sprites.items[i]);
    free(art->sprites.items);
    free(art->keys.items);
    free(art->sheets.items);
    tp_table_release(&art->sprite_places);
}
