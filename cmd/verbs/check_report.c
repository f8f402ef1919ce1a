#include "verbs/check_report.h"

#include <ctype.h>

const char *const report_styles[] = { "text", "json", "sarif", "github", NULL };

struct report report_begin(enum report_style style, struct tp_output *out)
{
    if (style == AS_SARIF) {
        tp_put(out, "{\"$schema\":\"https://json.schemastore.org/"
                    "sarif-2.1.0.json\",\"version\":\"2.1.0\",\n"
                    "\"runs\":[{\"tool\":{\"driver\":{\"name\":\"mapcheck\",\"rules\":[");
        for (enum tp_rule rule = 0; rule < TP_RULES; rule++)
            tp_put_format(out, "%s{\"id\":\"%s\"}", rule ? "," : "", tp_rule_names[rule]);
        tp_put(out, "]}},\n\"results\":");
    }
    return (struct report){ style,
                            record_begin(&(struct cli_reply){
                                .out = out, .json = style == AS_JSON || style == AS_SARIF }) };
}

void report_end(struct report *report)
{
    record_end(&report->record);
    tp_put(report->record.out, report->style == AS_SARIF ? "}]}\n" : "");
}

/* As in a URI, or one of GitHub's commands. */
static void put_percent_coded(struct tp_output *out, const char *text,
                              bool (*is_plain)(uint8_t byte))
{
    for (; *text; text++) {
        if (is_plain((uint8_t)*text))
            tp_put_char(out, *text);
        else
            tp_put_format(out, "%%%02X", (uint8_t)*text);
    }
}

static bool is_plain_in_uri(uint8_t byte)
{
    return isalnum(byte) || strchr("/-._~", byte);
}

static bool is_plain_in_message(uint8_t byte)
{
    return !strchr("%\r\n", byte);
}

static bool is_plain_in_property(uint8_t byte)
{
    return !strchr("%\r\n:,", byte);
}

/* Ends with ": " unless it is empty. */
static void put_site(struct tp_output *out, const char *level, struct tp_site site)
{
    const size_t start = out->size;
    tp_put_escaped(out, tp_or_empty(level), "");
    tp_put(out, level && *tp_or_empty(site.layer) ? "/" : "");
    tp_put_escaped(out, tp_or_empty(site.layer), "");
    if (site.has_cell)
        tp_put_format(out, "%s%d,%d", out->size > start ? " " : "", site.cell.x, site.cell.y);
    tp_put(out, out->size > start ? ": " : "");
}

static void put_json(struct record *record, const char *file, const char *level,
                     const struct tp_finding *finding, enum tp_severity severity)
{
    record_text(record, "file", file);
    if (level)
        record_text(record, "level", level);
    record_text(record, "layer", finding->site.layer);
    record_real(record, "x", finding->site.has_cell ? (double)finding->site.cell.x : NAN);
    record_real(record, "y", finding->site.has_cell ? (double)finding->site.cell.y : NAN);
    record_text(record, "severity", tp_severity_names[severity]);
    record_text(record, "rule", tp_rule_names[finding->rule]);
    record_text(record, "message", finding->message);
    record_end_row(record);
}

static void put_sarif(struct record *record, const char *file, const char *text, enum tp_rule rule,
                      enum tp_severity severity)
{
    record_text(record, "ruleId", tp_rule_names[rule]);
    record_text(record, "level", tp_severity_names[severity]);
    tp_put(record->out, ",\"message\":{\"text\":");
    tp_put_quoted(record->out, text);
    tp_put_format(record->out,
                  "},\"locations\":[{\"physicalLocation\":{\"artifactLocation\":{\"uri\":\"%s",
                  *file == '/' ? "file://" : "");
    put_percent_coded(record->out, file, is_plain_in_uri);
    tp_put(record->out, "\"},\"region\":{\"startLine\":1}}}]");
    record_end_row(record);
}

static void put_github(struct tp_output *out, const char *file, const char *text, enum tp_rule rule,
                       enum tp_severity severity)
{
    tp_put_format(out, "::%s file=", severity == TP_NOTE ? "notice" : tp_severity_names[severity]);
    put_percent_coded(out, file, is_plain_in_property);
    tp_put_format(out, ",title=%s::", tp_rule_names[rule]);
    put_percent_coded(out, text, is_plain_in_message);
    tp_put_char(out, '\n');
}

void report_finding(struct report *report, const char *file, const char *level,
                    const struct tp_finding *finding, enum tp_severity severity)
{
    struct tp_output *out = report->record.out, text = { 0 };
    if (report->style == AS_JSON) {
        put_json(&report->record, file, level, finding, severity);
    } else if (report->style == AS_TEXT) {
        tp_put_escaped(out, file, "");
        tp_put(out, ": ");
        put_site(out, level, finding->site);
        tp_put_format(out, "%s: ", tp_severity_names[severity]);
        tp_put_escaped(out, finding->message, "");
        tp_put_format(out, " [%s]\n", tp_rule_names[finding->rule]);
    } else {
        put_site(&text, level, finding->site);
        tp_put_escaped(&text, finding->message, "");
        const char *whole = tp_or_empty(tp_output_text(&text, &(struct tp_error){ 0 }));
        if (report->style == AS_SARIF)
            put_sarif(&report->record, file, whole, finding->rule, severity);
        else
            put_github(out, file, whole, finding->rule, severity);
    }
    tp_output_release(&text);
}
