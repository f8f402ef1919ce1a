#include "model/lookup.h"

#include "base/nearest.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "model/field.h"

/* Takes in those of the first `end` links that go on ascending. */
static void extend_ascent(struct tp_links *links, size_t end)
{
    while (links->ascending < end &&
           (links->ascending == 0 ||
            links->items[links->ascending - 1].first <= links->items[links->ascending].first))
        links->ascending++;
}

void tp_map_relink(struct tp_map *map)
{
    map->links.ascending = 0;
    if (map->links.count > 0)
        extend_ascent(&map->links, map->links.count - 1);
}

struct tp_link *tp_map_add_link(struct tp_map *map, struct tp_error *err)
{
    extend_ascent(&map->links, map->links.count);
    struct tp_link *link = tp_list_add(&map->links, err);
    if (link)
        *link = *(const struct tp_link *)tp_link_schema.defaults;
    return link;
}

struct tp_link *tp_map_link_of(const struct tp_map *map, tp_tile tile)
{
    struct tp_link *best = NULL;
    for (size_t low = 0, high = map->links.ascending; low < high;) {
        const size_t middle = (low + high) / 2;
        if ((tp_tile)map->links.items[middle].first <= tp_unflipped(tile)) {
            best = &map->links.items[middle];
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (size_t i = map->links.ascending; i < map->links.count; i++) {
        struct tp_link *link = &map->links.items[i];
        if ((tp_tile)link->first <= tp_unflipped(tile) && (!best || link->first >= best->first))
            best = link;
    }
    return best;
}

struct tp_tileset *tp_link_load(const struct tp_map *map, struct tp_link *link, const char *folder,
                                struct tp_error *err)
{
    if (link->tileset)
        return link->tileset;
    char *path = tp_path_resolve(folder, tp_or_empty(link->source), err);
    link->tileset = path ? map->loader->load_tileset(path, err) : NULL;
    free(path);
    if (!link->tileset)
        tp_map_hint_missing(map, err);
    return link->tileset;
}

int32_t tp_sheet_count(const struct tp_map *map, const struct tp_tileset *tileset)
{
    struct tp_size sheet = tileset->image.size;
    struct tp_error ignored;
    if (!tp_image_is_given(&tileset->image))
        return 0;
    if (!map->loader->measure_image(&tileset->image, tp_tileset_folder(map, tileset), &sheet,
                                    &ignored) &&
        tileset->count > 0)
        return tileset->count;
    const struct tp_size layout = tp_tileset_layout(tileset, sheet);
    return (int32_t)TP_MIN((int64_t)layout.width * layout.height, TP_MAX_TILE);
}

bool tp_link_end(struct tp_map *map, struct tp_link *link, int32_t *end, struct tp_error *err)
{
    const struct tp_tileset *tileset = tp_link_load(map, link, map->folder, err);
    if (!tileset)
        return false;
    const int32_t count = tileset->builtin ? TP_BUILTIN_SPAN : tp_sheet_count(map, tileset);
    *end = link->first + TP_MAX(TP_MAX(count, tileset->entry_end), 1);
    return *end <= TP_MAX_TILE ||
           tp_fail(err, "the tilesets together are past the limit of %d tiles", TP_MAX_TILE);
}

struct tp_link *tp_map_add_last_link(struct tp_map *map, struct tp_error *err)
{
    int32_t first = 1;
    struct tp_link *highest = tp_map_link_of(map, TP_MAX_TILE);
    if (highest && !tp_link_end(map, highest, &first, err))
        return NULL;
    struct tp_link *link = tp_map_add_link(map, err);
    if (link)
        link->first = first;
    return link;
}

bool tp_link_locate(const struct tp_map *map, struct tp_link *link, const char *folder,
                    tp_tile tile, struct tp_located *located, struct tp_error *err)
{
    *located = (struct tp_located){ .flips = tile & TP_FLIPS };
    if (!link || tp_unflipped(tile) < (tp_tile)link->first)
        return true;
    located->tileset = tp_link_load(map, link, folder, err);
    if (!located->tileset)
        return false;
    located->id = (int32_t)tp_unflipped(tile) - link->first;
    located->entry = tp_tileset_entry_for(located->tileset, located->id);
    return true;
}

bool tp_map_locate(struct tp_map *map, tp_tile tile, struct tp_located *located,
                   struct tp_error *err)
{
    return tp_link_locate(map, tp_map_link_of(map, tile), map->folder, tile, located, err);
}

static bool check_id(const struct tp_map *map, const struct tp_link *link, int64_t id,
                     struct tp_error *err)
{
    const struct tp_tileset *tileset = link->tileset;
    const bool declared = tp_image_is_given(&tileset->image) && id < tileset->count;
    if (declared || tp_tileset_entry_for(tileset, (int32_t)id) ||
        id < tp_sheet_count(map, tileset)) {
        if (link->first + id <= TP_MAX_TILE &&
            tp_map_link_of(map, (tp_tile)(link->first + id)) == link)
            return true;
        return tp_fail(err,
                       "tile %s:%d has no number in this map, which gives it to the next "
                       "tileset",
                       tp_or_empty(tileset->name), (int32_t)id) ||
               tp_hint(err, "the tileset has grown; saving the map in Tiled renumbers its tiles");
    }
    const int32_t count = tp_sheet_count(map, tileset), end = TP_MAX(count, tileset->entry_end);
    tp_error_set(err, "the tileset \"%s\" has no tile with id %d", tp_or_empty(tileset->name),
                 (int32_t)id);
    return end > 0 && tp_hint(err, "its ids run from 0 to %d, which this map numbers %d to %d",
                              end - 1, link->first, link->first + end - 1);
}

bool tp_link_embed(const struct tp_map *map, struct tp_link *link, struct tp_error *err)
{
    struct tp_tileset *tileset = tp_link_load(map, link, map->folder, err);
    if (!link->source)
        return true;
    if (!tileset || !tp_tileset_rebase(tileset, tileset->folder, map->folder, err) ||
        (link->meta.comment && !tp_append_text(&tileset->meta.comment, link->meta.comment, err)))
        return false;
    /* These notes are about the file that the tileset leaves behind. */
    free(tileset->notes.format_version);
    free(tileset->notes.tiled_version);
    free(tileset->notes.export_target);
    free(tileset->notes.export_format);
    tileset->notes = (struct tp_editor_notes){ 0 };
    free(tileset->folder);
    tileset->folder = NULL;
    link->embedded_from = link->source;
    link->source = NULL;
    return true;
}

bool tp_map_locate_known(struct tp_map *map, tp_tile tile, struct tp_located *located,
                         struct tp_error *err)
{
    const struct tp_link *link = tp_map_link_of(map, tile);
    if (!link)
        return tp_fail(err, "tile %u is in none of the map's tilesets", tp_unflipped(tile));
    return tp_map_locate(map, tile, located, err) && check_id(map, link, located->id, err);
}

bool tp_while_tile(const struct tp_located *tile, struct tp_error *err)
{
    const char *name =
        tile->entry ? tp_properties_text(&tile->entry->meta.properties, "name") : NULL;
    return name ? tp_while(err, "tile %s", name)
                : tp_while(err, "tile %s:%d", tp_or_empty(tile->tileset->name), tile->id);
}

struct tp_entry *tp_map_own_entry(struct tp_map *map, tp_tile tile, struct tp_error *err)
{
    struct tp_located located;
    if (!tp_map_locate_known(map, tile, &located, err) ||
        !tp_link_embed(map, tp_map_link_of(map, tile), err))
        return NULL;
    return located.entry ? located.entry : tp_tileset_insert(located.tileset, located.id, err);
}

struct search {
    struct tp_map *map;
    bool may_load;
    const char *text; /* without its flips */
    tp_tile found;
    bool found_builtin;
    bool failed_to_load;
    struct tp_error load_error; /* to report if the tile is nowhere else */
};

static struct tp_tileset *searchable(struct search *search, struct tp_link *link)
{
    if (link->source && !search->may_load)
        return NULL;
    struct tp_tileset *tileset =
        tp_link_load(search->map, link, search->map->folder, &search->load_error);
    search->failed_to_load |= !tileset;
    return tileset;
}

/* What follows "NAME:" if the text begins with this tileset's name, or else NULL. */
static const char *after_tileset(const struct tp_tileset *tileset, const char *text)
{
    const char *name = tp_or_empty(tileset->name);
    while (*name && *name == *text)
        name++, text++;
    return !*name && *text == ':' ? text + 1 : NULL;
}

static bool search_link(struct search *search, struct tp_link *link, struct tp_error *err)
{
    struct tp_tileset *tileset = searchable(search, link);
    if (!tileset)
        return true;
    const char *within = after_tileset(tileset, search->text);
    int64_t id;
    if (!within || !tp_parse_int(within, 0, TP_MAX_TILE, &id)) {
        const struct tp_entry *entry = tp_tileset_entry_named(tileset, search->text);
        if (!entry && within)
            entry = tp_tileset_entry_named(tileset, within);
        if (!entry)
            return true;
        id = entry->id;
    }
    if (!check_id(search->map, link, id, err))
        return false;
    const tp_tile tile = (tp_tile)(link->first + id);
    /* The built-in tileset may gain any name, so it gives way to the user's, and to an earlier
     * copy. */
    if (search->found != TP_EMPTY && tileset->builtin)
        return true;
    if (search->found != TP_EMPTY && !search->found_builtin)
        return tp_fail(err, "more than one tileset has a tile \"%s\"", search->text) ||
               tp_hint(err, "write TILESET:NAME, or one of the numbers %u and %u", search->found,
                       tile);
    search->found = tile;
    search->found_builtin = tileset->builtin;
    return true;
}

static bool index_names_of(struct tp_map *map, uint32_t link, struct tp_error *err)
{
    const struct tp_tileset *tileset = tp_link_load(map, &map->links.items[link], map->folder, err);
    bool sound =
        tileset && tp_table_claim(&map->name_links, tp_hash_text(tileset->name), link, err);
    for (size_t i = 0; sound && i < tileset->entries.count; i++) {
        const char *name = tp_properties_text(&tileset->entries.items[i].meta.properties, "name");
        sound = !name || tp_table_claim(&map->name_links, tp_hash_text(name), link, err);
    }
    return sound;
}

void tp_map_index_names(struct tp_map *map)
{
    struct tp_error ignored;
    for (uint32_t i = 0; i < map->links.count; i++) {
        if (!index_names_of(map, i, &ignored)) {
            tp_map_forget_names(map);
            return;
        }
    }
}

void tp_map_forget_names(struct tp_map *map)
{
    tp_table_release(&map->name_links);
}

/* The link that alone has the text as a name, or what comes before a colon in it; or else
 * TP_SEVERAL or TP_ABSENT. */
static uint32_t only_link(const struct tp_map *map, const char *text)
{
    uint32_t only = TP_ABSENT;
    for (const char *end = text; map->name_links.count > 0; end++) {
        end = strchrnul(end, ':');
        const uint32_t link = tp_table_get(&map->name_links, tp_hash(text, (size_t)(end - text)));
        if (link != TP_ABSENT)
            only = only == TP_ABSENT || only == link ? link : TP_SEVERAL;
        if (!*end)
            break;
    }
    return only;
}

static bool fail_no_tile(const struct search *search, struct tp_error *err)
{
    const char *colon = strrchr(search->text, ':');
    const bool by_id = colon && tp_is_digit(colon[1]);
    char *typed = tp_copy_text(search->text,
                               by_id ? (size_t)(colon - search->text) : strlen(search->text), err);
    if (!typed)
        return false;
    struct tp_nearest nearest = { .typed = typed };
    const char *some_tileset = "TILESET";
    for (size_t i = 0; i < search->map->links.count; i++) {
        const struct tp_tileset *tileset = search->map->links.items[i].tileset;
        if (!tileset)
            continue;
        some_tileset = tp_or_empty(tileset->name);
        if (by_id)
            tp_nearest_offer(&nearest, tileset->name);
        for (size_t j = 0; !by_id && j < tileset->entries.count; j++)
            tp_nearest_offer(
                &nearest, tp_properties_text(&tileset->entries.items[j].meta.properties, "name"));
    }
    tp_error_set(err, "no %s named \"%s\"", by_id ? "tileset" : "tile", typed);
    if (nearest.offered > 0 || by_id)
        tp_nearest_hint(&nearest, by_id ? "tilesets" : "tiles", err);
    else
        tp_error_hint(err, "this map's tiles have no names; give a number, or an id as in %s:0",
                      some_tileset);
    free(typed);
    return false;
}

static bool parse_tile(struct tp_map *map, const char *text, bool may_load, tp_tile *tile,
                       struct tp_error *err)
{
    const char *end = tp_scan_tile(text, tile);
    if (end && !*end)
        return true;
    tp_tile flips = 0;
    const char *plus = strrchr(text, '+');
    const bool flipped = plus && plus > text && !*tp_scan_flips(plus, &flips);
    char *name = flipped ? tp_copy_text(text, (size_t)(plus - text), err) : NULL;

    struct search search; /* not zeroed whole, as that would cost more than most searches */
    search.map = map;
    search.may_load = may_load;
    search.text = flipped ? name : text;
    search.found = TP_EMPTY;
    search.failed_to_load = search.found_builtin = false;
    bool sound = search.text != NULL;
    const uint32_t only = sound ? only_link(map, search.text) : TP_ABSENT;
    if (only < map->links.count)
        sound = search_link(&search, &map->links.items[only], err);
    for (size_t i = 0; sound && only >= map->links.count && i < map->links.count; i++)
        sound = search_link(&search, &map->links.items[i], err);
    if (sound && search.found == TP_EMPTY && search.failed_to_load)
        *err = search.load_error;
    else if (sound && search.found == TP_EMPTY)
        fail_no_tile(&search, err);
    free(name);
    *tile = search.found | (flipped ? flips : 0);
    return sound && search.found != TP_EMPTY;
}

tp_tile tp_plain_form(const struct tp_map *map, tp_tile tile)
{
    const struct tp_link *link = tp_map_link_of(map, tile);
    if (!link || !link->tileset || !link->tileset->builtin)
        return tile;
    return (tp_tile)(link->first + tp_builtin_plain((int32_t)tp_unflipped(tile) - link->first)) |
           (tile & TP_FLIPS);
}

bool tp_map_parse_tile(struct tp_map *map, const char *text, tp_tile *tile, struct tp_error *err)
{
    return parse_tile(map, text, true, tile, err);
}

bool tp_map_parse_own_tile(struct tp_map *map, const char *text, tp_tile *tile,
                           struct tp_error *err)
{
    return parse_tile(map, text, false, tile, err);
}

char *tp_map_spell_tile(struct tp_map *map, tp_tile tile, struct tp_error *err)
{
    struct tp_located located = { 0 };
    struct tp_error ignored;
    struct tp_output text = { 0 };
    const bool is_known = tp_unflipped(tile) != TP_EMPTY &&
                          tp_map_locate(map, tile, &located, &ignored) && located.tileset;
    const char *name = is_known && located.entry
                           ? tp_properties_text(&located.entry->meta.properties, "name")
                           : NULL;
    char flips[TP_FLIPS_SIZE];
    tp_format_flips(flips, tile);
    enum { BY_NAME, BY_ID, BY_NUMBER };
    for (int way = name ? BY_NAME : is_known ? BY_ID : BY_NUMBER;; way++) {
        tp_tile read;
        text.size = 0;
        if (way == BY_NAME)
            tp_put_format(&text, "%s%s", name, flips);
        else if (way == BY_ID)
            tp_put_format(&text, "%s:%d%s", tp_or_empty(located.tileset->name), located.id, flips);
        else
            tp_put_format(&text, "%u%s", tp_unflipped(tile), flips);
        if (!tp_output_text(&text, err))
            break;
        if (way == BY_NUMBER ||
            (tp_map_parse_tile(map, text.bytes, &read, &ignored) && read == tile))
            return text.bytes;
    }
    tp_output_release(&text);
    return NULL;
}
