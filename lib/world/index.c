/* Finds squares by their addresses, and adds and removes them. */
#include "base/random.h"
#include "model/field.h"
#include "world/world.h"

enum { LEAST_CAPACITY = 64, SLOTS_PER_SQUARE = 3 }; /* so that most misses meet an empty slot */

struct sought {
    const struct tp_world *world;
    struct tp_address address; /* folded */
};

static struct tp_address folded(const struct tp_world *world, struct tp_address address)
{
    if (world->girth.on[0] || world->girth.on[1])
        tp_address_at(world, address.scale, tp_address_center(address), &address);
    return address;
}

static inline bool is_sought(const struct tp_square *square, const void *context)
{
    const struct sought *sought = context;
    if (square->scale != sought->address.scale)
        return false;
    const struct tp_address own = folded(sought->world, tp_address_of(square));
    return own.index[0] == sought->address.index[0] && own.index[1] == sought->address.index[1];
}

static uint64_t hash_of(struct tp_address address)
{
    return tp_scramble(tp_scramble((uint64_t)address.index[0] + ((uint64_t)address.scale << 57)) +
                       (uint64_t)address.index[1]);
}

static uint8_t tag_of(uint64_t hash)
{
    return (uint8_t)(hash >> 56 | 1);
}

/* The square's slot, or the empty one where it would go. */
static inline size_t probe(const struct sought *sought, uint64_t hash)
{
    const struct tp_square_index *index = &sought->world->index;
    const struct tp_square *squares = sought->world->layer->squares.items;
    size_t slot = hash & (index->capacity - 1);
    while (index->tags[slot] &&
           !(index->tags[slot] == tag_of(hash) && is_sought(&squares[index->places[slot]], sought)))
        slot = (slot + 1) & (index->capacity - 1);
    return slot;
}

static inline struct tp_square *look_up(const struct sought *sought)
{
    const struct tp_world *world = sought->world;
    const size_t slot = probe(sought, hash_of(sought->address));
    return world->index.tags[slot] ? &world->layer->squares.items[world->index.places[slot]] : NULL;
}

static void enter(struct tp_world *world, size_t place)
{
    const struct sought sought = { world, folded(world, tp_address_of(
                                                            &world->layer->squares.items[place])) };
    const uint64_t hash = hash_of(sought.address);
    const size_t slot = probe(&sought, hash);
    world->index.tags[slot] = tag_of(hash);
    world->index.places[slot] = (uint32_t)place;
    world->index.scales |= (uint64_t)1 << (sought.address.scale - TP_MIN_SCALE);
}

bool tp_world_index(struct tp_world *world, struct tp_error *err)
{
    struct tp_square_index *index = &world->index;
    const size_t count = world->layer->squares.count;
    if (index->capacity > count * SLOTS_PER_SQUARE)
        return true;
    tp_world_close(world);
    for (index->capacity = LEAST_CAPACITY; index->capacity <= count * SLOTS_PER_SQUARE;)
        index->capacity *= 2;
    if (!(index->tags = tp_alloc(index->capacity, sizeof *index->tags, err)) ||
        !(index->places = tp_alloc(index->capacity, sizeof *index->places, err))) {
        tp_world_close(world);
        return false;
    }
    for (size_t place = 0; place < count; place++)
        enter(world, place);
    return true;
}

const struct tp_square *tp_world_at(const struct tp_world *world, struct tp_xy spot)
{
    struct sought sought = { .world = world };
    const struct tp_square *square = NULL;
    spot = tp_world_fold(world, spot);
    for (uint64_t scales = world->index.scales; scales && !square; scales &= scales - 1)
        if (tp_address_at(world, TP_MIN_SCALE + __builtin_ctzll(scales), spot, &sought.address))
            square = look_up(&sought);
    return square;
}

/* NULL if there is none. Of two with one address, the later counts. */
static struct tp_square *world_find(const struct tp_world *world, struct tp_address address)
{
    const struct sought sought = { world, folded(world, address) };
    if (world->index.tags)
        return look_up(&sought);
    for (size_t place = world->layer->squares.count; place-- > 0;)
        if (is_sought(&world->layer->squares.items[place], &sought))
            return &world->layer->squares.items[place];
    return NULL;
}

static struct tp_square *add(struct tp_world *world, struct tp_address address,
                             struct tp_error *err)
{
    const size_t place = world->layer->squares.count;
    if (place >= TP_MAX_SQUARES) {
        tp_error_set(err, "the world is at the limit of %d squares", TP_MAX_SQUARES);
        return NULL;
    }
    if ((world->index.tags && !tp_world_index(world, err)) ||
        !tp_layer_add_square(world->layer, err))
        return NULL;
    struct tp_square *square = &world->layer->squares.items[place];
    *square =
        (struct tp_square){ .i = address.index[0], .j = address.index[1], .scale = address.scale };
    if (world->index.tags)
        enter(world, place);
    return square;
}

struct tp_square *tp_world_put(struct tp_world *world, struct tp_address address, tp_tile tile,
                               struct tp_error *err)
{
    if (!tp_world_check_scale(world, address.scale, err))
        return NULL;
    struct tp_square *square = world_find(world, address);
    if (square || (square = add(world, folded(world, address), err)))
        square->tile = tile;
    return square;
}

size_t tp_world_remove_if(struct tp_world *world, tp_square_test *test, const void *context)
{
    struct tp_square *squares = world->layer->squares.items;
    const size_t had = world->layer->squares.count;
    size_t kept = 0;
    for (size_t place = 0; place < had; place++) {
        if (test(&squares[place], context))
            tp_thing_release(&tp_square_schema, &squares[place]);
        else
            squares[kept++] = squares[place];
    }
    world->layer->squares.count = kept;
    world->layer->squares.index_stamp = 0;
    tp_world_close(world);
    return had - kept;
}

bool tp_world_remove(struct tp_world *world, struct tp_address address)
{
    return tp_world_remove_if(world, is_sought, &(struct sought){ world, folded(world, address) });
}
