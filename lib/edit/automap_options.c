#include "edit/automap_options.h"

#include <strings.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"

static const char probability_name[] = "Probability";

static bool is_named(const struct tp_property *property, const char *name)
{
    return strcasecmp(tp_or_empty(property->name), name) == 0;
}

/* The option's value, or NULL. */
static const char *find_option(const struct tp_properties *properties, const char *name)
{
    for (size_t i = properties->count; i-- > 0;)
        if (is_named(&properties->items[i], name))
            return tp_or_empty(properties->items[i].value);
    return NULL;
}

static bool read_truth(const struct tp_properties *properties, const char *name, bool *value,
                       struct tp_error *err)
{
    const char *text = find_option(properties, name);
    if (!text || tp_parse_bool(text, value))
        return true;
    /* Rule maps from before Tiled had types say "yes". Tiled takes "no" for true as well, which
     * nobody means, so that is refused. */
    *value = strcasecmp(text, "yes") == 0;
    return *value || !*text ||
           tp_fail(err, "the option %s is \"%s\", expected true or false", name, text);
}

static bool read_cells(const struct tp_properties *properties, const char *name, int32_t least,
                       int32_t *value, struct tp_error *err)
{
    const char *text = find_option(properties, name);
    int64_t number = *value;
    if (text && !tp_parse_int(text, least, TP_MAX_SIDE, &number))
        return tp_fail(err, "the option %s is \"%s\", expected a whole number from %d to %d", name,
                       text, least, TP_MAX_SIDE);
    *value = (int32_t)number;
    return true;
}

bool tp_read_probability(const struct tp_properties *properties, double *probability,
                         struct tp_error *err)
{
    const char *text = find_option(properties, probability_name);
    return !text || (tp_parse_real(text, probability) && *probability >= 0) ||
           tp_fail(err, "the option %s is \"%s\", expected a number of 0 or more", probability_name,
                   text);
}

bool tp_is_output_option(const struct tp_property *property)
{
    return is_named(property, probability_name);
}

bool tp_read_rule_options(const struct tp_properties *properties, struct tp_rule_options *options,
                          struct tp_error *err)
{
    const bool sound = read_cells(properties, "ModX", 0, &options->period.x, err) &&
                       read_cells(properties, "ModY", 0, &options->period.y, err) &&
                       read_cells(properties, "OffsetX", -TP_MAX_SIDE, &options->phase.x, err) &&
                       read_cells(properties, "OffsetY", -TP_MAX_SIDE, &options->phase.y, err) &&
                       tp_read_probability(properties, &options->probability, err) &&
                       read_truth(properties, "Disabled", &options->disabled, err) &&
                       read_truth(properties, "IgnoreLock", &options->ignores_lock, err) &&
                       read_truth(properties, "NoOverlappingOutput", &options->avoids_overlap, err);
    options->period =
        (struct tp_point){ TP_MAX(options->period.x, 1), TP_MAX(options->period.y, 1) };
    return sound;
}

bool tp_read_rule_map_options(const struct tp_properties *properties, bool is_legacy,
                              struct tp_rule_map_options *options, struct tp_error *err)
{
    *options = (struct tp_rule_map_options){ .in_order = is_legacy, .of_rules.probability = 1 };
    const bool sound =
        read_truth(properties, "MatchInOrder", &options->in_order, err) &&
        read_truth(properties, "DeleteTiles", &options->deletes_tiles, err) &&
        read_truth(properties, "MatchOutsideMap", &options->matches_outside, err) &&
        read_truth(properties, "OverflowBorder", &options->overflows, err) &&
        read_truth(properties, "WrapBorder", &options->wraps, err) &&
        read_cells(properties, "AutomappingRadius", 0, &options->radius, err) &&
        read_truth(properties, "NoOverlappingRules", &options->of_rules.avoids_overlap, err) &&
        tp_read_rule_options(properties, &options->of_rules, err);
    options->matches_outside |= options->overflows || options->wraps;
    return sound;
}

bool tp_read_input_options(const struct tp_properties *properties, struct tp_input_options *options,
                           struct tp_error *err)
{
    static const struct {
        const char *name;
        tp_tile flip;
    } flips[] = {
        { "IgnoreHorizontalFlip", TP_FLIP_H },
        { "IgnoreVerticalFlip", TP_FLIP_V },
        { "IgnoreDiagonalFlip", TP_FLIP_D },
        { "IgnoreHexRotate120", TP_FLIP_R },
    };
    *options = (struct tp_input_options){ .heeded = UINT32_MAX };
    for (size_t i = 0; i < TP_COUNT(flips); i++) {
        bool is_ignored = false;
        if (!read_truth(properties, flips[i].name, &is_ignored, err))
            return false;
        if (is_ignored)
            options->heeded &= ~flips[i].flip;
    }
    return read_truth(properties, "AutoEmpty", &options->blank_is_empty, err) &&
           read_truth(properties, "StrictEmpty", &options->blank_is_empty, err);
}
