#include <strings.h>

#include "base/limits.h"
#include "base/number.h"
#include "edit/where.h"
#include "model/action.h"
#include "model/attribute.h"
#include "model/cover.h"

enum { MAX_TESTS = 256 };

struct parser {
    struct tp_map *map;
    struct tp_word next; /* empty at the end */
    const char *blamed;  /* where a failure is */
    char *word;          /* the last that was taken, without its quotes */
    int depth;
    tp_where *tests;
    struct tp_error *err;
};

static void advance(struct parser *parser)
{
    const char *start = parser->blamed = tp_skip_space(parser->next.end);
    size_t size = *start == '(' || *start == ')' ? 1 : strspn(start, "<=>!");
    if (*start == '\'' || *start == '"')
        size = (size_t)(tp_word_at(start).end - start);
    parser->next =
        (struct tp_word){ start, start + (size ? size : strcspn(start, "()<=>! \t\r\n")) };
}

static bool take(struct parser *parser, const char *word)
{
    const size_t length = strlen(word);
    const bool is_next = parser->next.end == parser->next.start + length &&
                         strncasecmp(parser->next.start, word, length) == 0;
    if (is_next)
        advance(parser);
    return is_next;
}

static bool fail_next(const struct parser *parser, const char *expected)
{
    const struct tp_word next = parser->next;
    return *next.start ? tp_fail(parser->err, "found \"%.*s\", expected %s",
                                 (int)(next.end - next.start), next.start, expected)
                       : tp_fail(parser->err, "the test ends, expected %s", expected);
}

static bool take_word(struct parser *parser, const char *expected)
{
    const struct tp_word word = parser->next;
    if (strchr("()<=>!", *word.start))
        return fail_next(parser, expected);
    free(parser->word);
    advance(parser);
    parser->blamed = word.start;
    return (parser->word = tp_word_text(word, parser->err)) != NULL;
}

static bool add_test(struct parser *parser, struct tp_test test)
{
    const bool sound =
        (parser->tests->count < MAX_TESTS ||
         tp_fail(parser->err, "the test is past the limit of %d parts", MAX_TESTS)) &&
        tp_list_push(parser->tests, test, parser->err);
    free(sound ? NULL : test.name);
    return sound;
}

static bool wrap_latest(struct parser *parser, enum tp_test_kind kind, int32_t reach)
{
    return add_test(parser, (struct tp_test){ kind, parser->tests->count - 1, .reach = reach });
}

static bool take_tile(struct parser *parser, struct tp_test *test)
{
    tp_tile tile = TP_EMPTY;
    const bool sound = strcasecmp(parser->word, "empty") == 0 ||
                       tp_map_parse_tile(parser->map, parser->word, &tile, parser->err);
    test->kind = TP_TEST_TILE;
    test->tile = tp_kind_of(parser->map, tile);
    return sound;
}

static bool take_layer(struct parser *parser, struct tp_test *test)
{
    return !take(parser, "on") ||
           (take_word(parser, "a layer") &&
            (test->layer = tp_map_find_layer(parser->map, parser->word, parser->err)) &&
            tp_layer_expect(test->layer, TP_LAYER_TILES, parser->err));
}

static bool is_set_somewhere(struct tp_map *map, const char *name)
{
    struct tp_error ignored;
    struct tp_resolved object;
    for (size_t i = 0; i < map->links.count; i++) {
        const struct tp_tileset *tileset =
            tp_link_load(map, &map->links.items[i], map->folder, &ignored);
        for (size_t j = 0; tileset && j < tileset->entries.count; j++)
            if (tp_properties_find(&tileset->entries.items[j].meta.properties, name))
                return true;
    }
    for (size_t i = 0; i < map->layers.count; i++)
        for (size_t j = 0; j < map->layers.items[i]->objects.count; j++)
            if (tp_object_resolve(map, &map->layers.items[i]->objects.items[j], &object,
                                  &ignored) &&
                tp_resolved_property(&object, name))
                return true;
    return tp_is_known_attribute(name);
}

static bool take_operator(struct parser *parser, enum tp_operator *op)
{
    const bool is_next = tp_parse_comparison(
        (struct tp_text){ parser->next.start, (size_t)(parser->next.end - parser->next.start) },
        op);
    if (is_next)
        advance(parser);
    return is_next;
}

/* A name is a data layer's, or else a tile's, or else an attribute's. Before "=" it may be a tile
 * layer's. */
static bool parse_named(struct parser *parser)
{
    struct tp_map *map = parser->map;
    struct tp_test test = { .kind = TP_TEST_VALUE, .op = TP_UNEQUAL };
    if (!take_word(parser, "a tile, an attribute or a data layer"))
        return false;
    const char *start = parser->blamed;
    const bool is_data = tp_map_layer_named(map, TP_LAYER_DATA, parser->word),
               compares = take_operator(parser, &test.op);
    if (!is_data && compares && (test.op == TP_EQUAL || test.op == TP_UNEQUAL) &&
        (test.layer = tp_map_layer_named(map, TP_LAYER_TILES, parser->word)))
        return take_word(parser, "a tile") && take_tile(parser, &test) && add_test(parser, test) &&
               (test.op == TP_EQUAL || wrap_latest(parser, TP_TEST_NOT, 0));
    if (!is_data && !compares && take_tile(parser, &test))
        return take_layer(parser, &test) && add_test(parser, test);
    parser->blamed = start;
    if (!is_data && !is_set_somewhere(map, parser->word))
        return compares ? tp_fail(parser->err, "no data layer or attribute is named \"%s\"",
                                  parser->word)
                        : tp_while(parser->err, "it is no data layer or attribute");
    test.kind = TP_TEST_VALUE;
    if (!add_test(parser, test))
        return false;
    struct tp_test *added = &parser->tests->items[parser->tests->count - 1];
    return tp_set_text(&added->name, parser->word, parser->err) &&
           (!compares || (take_word(parser, "a number") &&
                          (tp_parse_quantity(parser->word, &added->number) ||
                           tp_fail(parser->err, "found \"%s\", expected a number, true or false",
                                   parser->word)))) &&
           take_layer(parser, added);
}

static bool parse_chain(struct parser *parser, enum tp_test_kind kind);
static bool parse_factor(struct parser *parser);

static bool parse_near(struct parser *parser)
{
    int64_t reach = 1;
    return parse_factor(parser) &&
           (!take(parser, "within") ||
            (take_word(parser, "a distance") &&
             (tp_parse_int(parser->word, 0, TP_MAX_SIDE, &reach) ||
              tp_fail(parser->err, "found \"%s\", expected a distance from 0 to %d", parser->word,
                      TP_MAX_SIDE)))) &&
           wrap_latest(parser, TP_TEST_NEAR, (int32_t)reach);
}

/* An object stands for the rectangle around it. */
static bool parse_in(struct parser *parser)
{
    struct tp_test test = { .kind = TP_TEST_IN };
    struct tp_found_object found;
    struct tp_resolved resolved;
    if (!take_word(parser, "X,Y,W,H or an object"))
        return false;
    if (strchr(parser->word, ','))
        return tp_parse_cells(parser->word, &test.cells, parser->err) && add_test(parser, test);
    if (!tp_map_find_object(parser->map, parser->word, &found, parser->err) ||
        !tp_object_resolve(parser->map, found.object, &resolved, parser->err))
        return false;
    const struct tp_cover cover = tp_cover_of(parser->map, found.layer, &resolved);
    test.cells = tp_cover_box(&cover, cover.bounds);
    return add_test(parser, test);
}

static bool parse_factor(struct parser *parser)
{
    if (++parser->depth > TP_MAX_DEPTH)
        return tp_fail(parser->err, "the test is nested past the limit of %d deep", TP_MAX_DEPTH);
    bool sound;
    if (take(parser, "not"))
        sound = parse_factor(parser) && wrap_latest(parser, TP_TEST_NOT, 0);
    else if (take(parser, "near"))
        sound = parse_near(parser);
    else if (take(parser, "in") || take(parser, "inside"))
        sound = parse_in(parser);
    else if (take(parser, "("))
        sound = parse_chain(parser, TP_TEST_OR) &&
                (take(parser, ")") ||
                 (parser->blamed = parser->next.start, fail_next(parser, "and, or or )")));
    else
        sound = parse_named(parser);
    parser->depth--;
    return sound;
}

static bool parse_chain(struct parser *parser, enum tp_test_kind kind)
{
    size_t left = SIZE_MAX;
    do {
        if (!(kind == TP_TEST_OR ? parse_chain(parser, TP_TEST_AND) : parse_factor(parser)) ||
            (left != SIZE_MAX &&
             !add_test(parser,
                       (struct tp_test){ .kind = kind, .a = left, .b = parser->tests->count - 1 })))
            return false;
        left = parser->tests->count - 1;
    } while (take(parser, kind == TP_TEST_OR ? "or" : "and"));
    return true;
}

bool tp_where_parse(struct tp_map *map, const char *text, tp_where *where, struct tp_error *err)
{
    struct parser parser = { .map = map, .next = { text, text }, .tests = where, .err = err };
    advance(&parser);
    const bool sound = parse_chain(&parser, TP_TEST_OR) &&
                       (!*(parser.blamed = parser.next.start) || fail_next(&parser, "and or or"));
    free(parser.word);
    return sound || tp_blame_column(text, parser.blamed, err);
}

void tp_where_release(tp_where *where)
{
    for (size_t i = 0; i < where->count; i++)
        free(where->items[i].name);
    free(where->items);
}
