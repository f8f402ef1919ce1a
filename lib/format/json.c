#include "format/json.h"

#include "base/output.h"
#include "base/text.h"
#include "format/tree.h"

/* A cut array leaves behind an object with this one member, whose value is the cut's number. */
#define CUT_KEY "cut by tilepipe"

struct cutter {
    struct tp_json *json;
    struct tp_cut_rule rule;
    struct tp_output rest; /* the document without its cuts */
    const char *copied;    /* how much of it has been dealt with */
    size_t depth;
    size_t clean_depth; /* down to which every key is among the containers */
    struct tp_cut key;  /* the latest string */
};

static bool is_among(struct tp_cut key, const char *const *names)
{
    for (; key.text && *names; names++)
        if (strlen(*names) == key.size && memcmp(*names, key.text, key.size) == 0)
            return true;
    return false;
}

const char *tp_json_string_end(const char *at)
{
    for (at++; *(at += strcspn(at, "\"\\")) == '\\';)
        at += at[1] ? 2 : 1;
    return at;
}

bool tp_json_has_key(const char *text, const char *key)
{
    size_t depth = 0;
    if (*tp_skip_space(text) != '{')
        return false;
    for (const char *at = text; *(at += strcspn(at, "\"[]{}")); at += *at != '\0') {
        if (*at != '"') {
            depth = *at == '[' || *at == '{' ? depth + 1 : depth - 1;
            continue;
        }
        const char *start = at + 1;
        at = tp_json_string_end(at);
        if (depth == 1 && *at && *tp_skip_space(at + 1) == ':' &&
            is_among((struct tp_cut){ start, (size_t)(at - start) },
                     (const char *const[]){ key, NULL }))
            return true;
    }
    return false;
}

/* Returns the last byte that it dealt with, or NULL after a failure. */
static const char *open_bracket(struct cutter *cutter, const char *at, struct tp_error *err)
{
    const bool clean = cutter->clean_depth == cutter->depth;
    if (clean && *at == '[' && is_among(cutter->key, cutter->rule.arrays)) {
        const struct tp_cut cut = { at + 1, strcspn(at + 1, "[]{}\"") };
        if (cut.text[cut.size] == ']') {
            tp_put_bytes(&cutter->rest, cutter->copied, (size_t)(at - cutter->copied));
            tp_put_format(&cutter->rest, "{\"" CUT_KEY "\":%9zu}", cutter->json->cuts.count);
            cutter->copied = cut.text + cut.size + 1;
            return tp_list_push(&cutter->json->cuts, cut, err) ? cut.text + cut.size : NULL;
        }
    }
    cutter->clean_depth +=
        clean && (!cutter->key.text || is_among(cutter->key, cutter->rule.containers));
    if (++cutter->depth <= TP_MAX_TREE_DEPTH)
        return at;
    tp_error_set(err, "the JSON is nested past the limit of %d deep", TP_MAX_TREE_DEPTH);
    return NULL;
}

static bool cut_arrays(struct cutter *cutter, const char *end, struct tp_error *err)
{
    for (const char *at = cutter->copied; *(at += strcspn(at, "\"[]{}")); at += *at != '\0') {
        if (*at == '"') {
            const char *start = at + 1;
            at = tp_json_string_end(at);
            const bool is_key = *at && *tp_skip_space(at + 1) == ':';
            cutter->key =
                (struct tp_cut){ is_key ? start : NULL, is_key ? (size_t)(at - start) : 0 };
            continue;
        }
        if (*at == '[' || *at == '{')
            at = open_bracket(cutter, at, err);
        else if (cutter->depth > 0)
            cutter->clean_depth -= cutter->clean_depth == cutter->depth--;
        if (!at)
            return false;
        cutter->key = (struct tp_cut){ 0 };
    }
    tp_put_bytes(&cutter->rest, cutter->copied, (size_t)(end - cutter->copied));
    return tp_output_flush(&cutter->rest, err);
}

/* Jansson counts bytes in the document without its cuts. */
static void place_error(const struct tp_json *json, const struct tp_input *in, size_t position,
                        struct tp_error *err)
{
    const size_t marker_size = strlen("{\"" CUT_KEY "\":123456789}");
    const char *place = in->next + position;
    for (size_t i = 0; i < json->cuts.count && json->cuts.items[i].text + marker_size <= place + 1;
         i++)
        place = place - marker_size + json->cuts.items[i].size + strlen("[]");
    place = TP_MIN(place, in->next + in->available);

    int line = 1;
    const char *line_start = in->next;
    for (const char *at = in->next; at + 1 < place; at++) {
        if (*at == '\n') {
            line++;
            line_start = at + 1;
        }
    }
    tp_error_at(err, line, TP_MAX(tp_utf8_column(line_start, place) - 1, 1));
}

bool tp_json_read(struct tp_json *json, struct tp_input *in, struct tp_cut_rule rule,
                  struct tp_error *err)
{
    if (!tp_input_fill(in, SIZE_MAX, err))
        return false;
    struct cutter cutter = { .json = json, .rule = rule, .copied = in->next };
    json_error_t fault;
    bool sound = cut_arrays(&cutter, in->next + in->available, err);
    if (sound && !(json->root = json_loadb(cutter.rest.bytes, cutter.rest.size, 0, &fault))) {
        const bool cut_short = json_error_code(&fault) == json_error_premature_end_of_input;
        sound =
            tp_fail(err, "the JSON is %s: %s", cut_short ? "cut short" : "malformed", fault.text);
        place_error(json, in, (size_t)fault.position, err);
    }
    tp_output_release(&cutter.rest);
    return sound;
}

const struct tp_cut *tp_json_cut(const struct tp_json *json, const json_t *value)
{
    const json_t *number = json_object_get(value, CUT_KEY);
    const size_t index = (size_t)json_integer_value(number);
    return number && index < json->cuts.count ? &json->cuts.items[index] : NULL;
}

void tp_json_release(struct tp_json *json)
{
    json_decref(json->root);
    free(json->cuts.items);
    *json = (struct tp_json){ 0 };
}
