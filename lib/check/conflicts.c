/* What a merge has left for someone to resolve. */
#include "base/text.h"
#include "check/inspection.h"

void tp_check_conflicts(const struct tp_inspection *inspection)
{
    for (size_t i = 0; i < inspection->objects.count; i++) {
        const struct tp_placed_object *placed = &inspection->objects.items[i];
        if (tp_same_text(placed->object->class_name, TP_CONFLICT))
            tp_report(inspection->findings, TP_RULE_MERGE_CONFLICT, tp_site_of_object(placed),
                      "a conflict is unresolved: %s", tp_or_empty(placed->object->name));
    }
    const bool has_markers = inspection->findings->counts[TP_RULE_MERGE_CONFLICT] > 0;
    for (size_t i = 0; !has_markers && i < inspection->map->layers.count; i++) {
        const struct tp_layer *layer = inspection->map->layers.items[i];
        if (tp_same_text(tp_properties_text(&layer->meta.properties, "role"), TP_CONFLICT))
            tp_report(inspection->findings, TP_RULE_MERGE_CONFLICT,
                      (struct tp_site){ .layer = tp_or_empty(layer->name) },
                      "this is left from a merge's conflicts; remove it once they are resolved");
    }
}
