#include "check/finding.h"

#include <stdarg.h>
#include <stdio.h>

const char *const tp_severity_names[] = { "off", "note", "warning", "error", NULL };

const char *const tp_rule_names[TP_RULES + 1] = {
    [TP_RULE_UNREADABLE] = "unreadable",
    [TP_RULE_UNKNOWN_TILE] = "unknown-tile",
    [TP_RULE_MISSING_IMAGE] = "missing-image",
    [TP_RULE_MISSING_FILE] = "missing-file",
    [TP_RULE_DUPLICATE_ID] = "duplicate-id",
    [TP_RULE_DANGLING_REFERENCE] = "dangling-reference",
    [TP_RULE_MERGE_CONFLICT] = TP_CONFLICT,
    [TP_RULE_BAD_EVENT] = "bad-event",
    [TP_RULE_BAD_WARP] = "bad-warp",
    [TP_RULE_BAD_START] = "bad-start",
    [TP_RULE_UNWINNABLE] = "unwinnable",
    [TP_RULE_SOFTLOCK] = "softlock",
    [TP_RULE_UNDECIDED] = "undecided",
    [TP_RULE_STALE_IMAGE_SIZE] = "stale-image-size",
    [TP_RULE_UNREADABLE_IMAGE] = "unreadable-image",
    [TP_RULE_UNKNOWN_FRAME] = "unknown-frame",
    [TP_RULE_MISSING_ATTACHMENT] = "missing-attachment",
    [TP_RULE_BAD_ATTRIBUTE] = "bad-attribute",
    [TP_RULE_OFF_MAP] = "off-map",
    [TP_RULE_UNSET_VARIABLE] = "unset-variable",
    [TP_RULE_HIDDEN_EVENT] = "hidden-event",
    [TP_RULE_OUT_OF_REACH] = "out-of-reach",
    [TP_RULE_LAYERS] = "layers",
    [TP_RULE_SIZE] = "size",
    [TP_RULE_TILE_SIZE] = "tile-size",
    [TP_RULE_ORIENTATION] = "orientation",
    [TP_RULE_TILESETS] = "tilesets",
    [TP_RULE_BANNED_TILES] = "banned-tiles",
    [TP_RULE_NO_EMPTY] = "no-empty",
    [TP_RULE_SEALED_BORDER] = "sealed-border",
    [TP_RULE_REACHABLE] = "reachable",
    [TP_RULE_COUNTS] = "counts",
    [TP_RULE_ON_GRID] = "on-grid",
    [TP_RULE_PROPERTIES] = "properties",
    [TP_RULE_NO_STACK] = "no-stack",
};

struct tp_finding *tp_report(struct tp_findings *findings, enum tp_rule rule, struct tp_site site,
                             const char *format, ...)
{
    if (++findings->counts[rule] > TP_MAX_FINDINGS || findings->failed)
        return NULL;
    struct tp_error err;
    char message[sizeof err.file + sizeof err.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    struct tp_finding *finding = tp_list_add(&findings->list, &err);
    findings->failed = !finding || !tp_set_text(&finding->message, message, &err) ||
                       !tp_set_text(&finding->layer, site.layer, &err);
    if (findings->failed)
        return NULL;
    finding->rule = rule;
    finding->site = (struct tp_site){ finding->layer, site.has_cell, site.cell };
    return finding;
}

struct tp_finding *tp_report_error(struct tp_findings *findings, enum tp_rule rule,
                                   struct tp_site site, const struct tp_error *err)
{
    char line[32] = "";
    if (err->line > 0)
        snprintf(line, sizeof line, "line %d: ", err->line);
    const bool names_file = *err->file && rule != TP_RULE_UNREADABLE;
    return tp_report(findings, rule, site, "%s%s%s%s", names_file ? err->file : "",
                     names_file ? ": " : "", line, err->message);
}

void tp_findings_release(struct tp_findings *findings)
{
    for (size_t i = 0; i < findings->list.count; i++) {
        struct tp_finding *finding = &findings->list.items[i];
        tp_free_all(finding->layer, finding->message, finding->file);
    }
    free(findings->list.items);
    *findings = (struct tp_findings){ 0 };
}
