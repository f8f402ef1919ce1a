/* Questions about points of a world, and the ways between them. */
#include "verbs/world.h"
#include "world/route.h"
#include "world/walk.h"

/* Gives the atlas, and reads the start and any goal. */
static struct atlas *pose(struct tp_map *map, const struct world_args *args,
                          struct cli_reply *reply, struct tp_xy ends[2], struct tp_error *err)
{
    struct atlas *atlas = atlas_for(map, args, reply, err);
    return atlas && tp_world_parse_position(&atlas->world, args->start, &ends[0], err) &&
                   (!args->goal ||
                    tp_world_parse_position(&atlas->world, args->goal, &ends[1], err))
               ? atlas
               : NULL;
}

static void record_xy(struct record *record, struct tp_xy spot)
{
    for (int axis = 0; axis < TP_AXES; axis++) {
        char digits[TP_LENGTH_SIZE];
        tp_format_length(digits, spot.on[axis]);
        record_number(record, axis == 0 ? "x" : "y", digits);
    }
}

bool world_at(struct tp_map *map, const void *parsed, struct cli_reply *reply, struct tp_error *err)
{
    struct tp_xy ends[2];
    struct atlas *atlas = pose(map, parsed, reply, ends, err);
    if (!atlas)
        return false;
    const struct tp_square *square = tp_world_at(&atlas->world, ends[0]);
    struct record record = record_begin(reply);
    if (square && !record_square(&record, atlas, square, TP_NOTE_NAME + 1, err))
        return false;
    record_end(&record);
    reply->no |= !square;
    return true;
}

bool world_batch(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                 struct tp_error *err)
{
    const struct world_args *args = parsed;
    struct atlas *atlas = atlas_for(map, args, reply, err);
    point_list points = { 0 };
    if (!atlas || !world_read_points(args->file, &points, err)) {
        free(points.items);
        return false;
    }
    struct record record = record_begin(reply);
    bool sound = true;
    for (size_t i = 0; sound && i < points.count; i++) {
        const struct tp_square *square = tp_world_at(&atlas->world, points.items[i]);
        if (square) {
            sound = record_square(&record, atlas, square, TP_NOTE_NAME + 1, err);
        } else {
            record_real(&record, "scale", NAN);
            record_end_row(&record);
        }
    }
    record_end(&record);
    free(points.items);
    return sound;
}

static void record_sensation(struct record *record, const char *sense, const char *text,
                             enum tp_direction way, double distance)
{
    record_text(record, "sense", sense);
    record_text(record, "text", text);
    record_text(record, "direction", way < TP_DIRECTIONS ? world_direction_names[way] : "here");
    record_real(record, "distance", world_shown(distance));
    record_end_row(record);
}

bool world_look(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                struct tp_error *err)
{
    struct tp_xy ends[2];
    struct atlas *atlas = pose(map, parsed, reply, ends, err);
    if (!atlas)
        return false;
    const struct tp_square *square = tp_world_at(&atlas->world, ends[0]);
    const char *description = square ? atlas_describe(atlas, square, err) : "";
    struct tp_sensations found = { 0 };
    const bool sound = description && atlas_sense(atlas, ends[0], &found, err);
    if (sound) {
        struct record record = record_begin(reply);
        if (square)
            record_sensation(&record, "sight", description, TP_DIRECTIONS, 0);
        for (size_t i = 0; i < found.list.count; i++) {
            const struct tp_sensation *sensed = &found.list.items[i];
            record_sensation(&record, tp_note_names[sensed->note],
                             found.texts.list.items[sensed->text], sensed->way, sensed->distance);
        }
        record_end(&record);
    }
    reply->no |= !square;
    tp_sensations_release(&found);
    return sound;
}

bool world_distance(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                    struct tp_error *err)
{
    struct tp_xy ends[2] = { 0 };
    const struct atlas *atlas = pose(map, parsed, reply, ends, err);
    if (!atlas)
        return false;
    const struct tp_xy offset = tp_world_offset(&atlas->world, ends[0], ends[1]);
    const bool is_on_ticks =
        ((ends[0].on[0] | ends[0].on[1] | ends[1].on[0] | ends[1].on[1]) & 1) == 0;
    if (is_on_ticks && (offset.on[0] == 0 || offset.on[1] == 0)) {
        const tp_length along_axis = offset.on[0] + offset.on[1];
        char digits[TP_LENGTH_SIZE];
        tp_format_length(digits, along_axis < 0 ? -along_axis : along_axis);
        tp_put(reply->out, digits);
    } else {
        tp_put_real(reply->out, world_shown(tp_xy_norm(offset)));
    }
    tp_put_char(reply->out, '\n');
    return true;
}

bool world_walk(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                struct tp_error *err)
{
    const struct world_args *args = parsed;
    struct tp_xy ends[2];
    struct atlas *atlas = pose(map, args, reply, ends, err);
    struct tp_plots *plots = atlas ? atlas_plots(atlas, err) : NULL;
    struct tp_step step;
    if (!plots || !tp_world_step(plots, ends[0], args->way, &step, err))
        return false;
    struct record record = record_begin(reply);
    for (int64_t taken = 1; step.length > 0 && !reply->out->failure; taken++) {
        record_xy(&record, step.end);
        if (!record_square(&record, atlas, step.ruler, TP_NOTE_NAME + 1, err))
            return false;
        if (taken == args->steps)
            break;
        if (!tp_world_step(plots, step.end, args->way, &step, err))
            return false;
    }
    record_end(&record);
    reply->no |= step.length == 0;
    return true;
}

static void record_route(const struct tp_world *world, const tp_route *route,
                         const struct cli_reply *reply)
{
    struct record record = record_begin(reply);
    double length = 0, cost = 0;
    for (size_t i = 0; i < route->count; i++) {
        const struct tp_waypoint *point = &route->items[i];
        length += i > 0 ? tp_xy_norm(tp_xy_minus(point->spot, point[-1].spot)) : 0;
        cost += point->cost;
        record_xy(&record, tp_world_fold(world, point->spot));
        record_real(&record, "length", world_shown(length));
        record_real(&record, "cost", world_shown(cost));
        record_end_row(&record);
    }
    record_end(&record);
}

bool world_route(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                 struct tp_error *err)
{
    struct tp_xy ends[2] = { 0 };
    struct atlas *atlas = pose(map, parsed, reply, ends, err);
    struct tp_plots *plots = atlas ? atlas_plots(atlas, err) : NULL;
    tp_route route = { 0 };
    const bool sound = plots && tp_world_route(plots, ends[0], ends[1], &route, err);
    if (sound)
        record_route(&atlas->world, &route, reply);
    reply->no |= route.count == 0;
    free(route.items);
    return sound;
}
