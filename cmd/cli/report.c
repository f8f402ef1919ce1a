#include "cli/report.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/terminal.h"

static const double patience = 0.5; /* seconds before progress is shown */

static bool wants_color(void)
{
    return isatty(STDERR_FILENO) && cli_wants_color();
}

static void put_label(struct tp_output *out, const char *label, const char *style)
{
    if (wants_color())
        tp_put_format(out, "\033[%sm%s:\033[m ", style, label);
    else
        tp_put_format(out, "%s: ", label);
}

/* In one write, so that the lines of a pipeline's tools do not mix. */
static void send(struct tp_output *out)
{
    struct tp_error ignored;
    if (!tp_output_flush(out, &ignored) && out->failure == ENOMEM)
        fputs("out of memory\n", stderr);
    tp_output_release(out);
}

void cli_report_error(const char *tool, const struct tp_error *err)
{
    struct tp_output out = tp_output_to(STDERR_FILENO);
    put_label(&out, tool, "1;31");
    tp_put_escaped(&out, err->file, "");
    if (err->line > 0)
        tp_put_format(&out, ":%d", err->line);
    if (err->line > 0 && err->column > 0)
        tp_put_format(&out, ":%d", err->column);
    tp_put(&out, err->file[0] ? ": " : "");
    tp_put_escaped(&out, err->message, "");
    tp_put_char(&out, '\n');
    if (err->hint[0]) {
        put_label(&out, "hint", "36");
        tp_put_escaped(&out, err->hint, "");
        tp_put_char(&out, '\n');
    }
    send(&out);
}

void cli_report_note(const char *tool, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    struct tp_output out = tp_output_to(STDERR_FILENO);
    put_label(&out, tool, "1");
    tp_put_escaped(&out, text, "");
    tp_put_char(&out, '\n');
    send(&out);
}

static void show(void *listener, double done)
{
    struct cli_meter *meter = listener;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    const double elapsed = (double)(now.tv_sec - meter->start.tv_sec) +
                           (double)(now.tv_nsec - meter->start.tv_nsec) / 1e9;
    if (elapsed >= patience && (int)(done * 100) > meter->shown) {
        meter->shown = (int)(done * 100);
        fprintf(stderr, "\r%s: %d%%", meter->tool, meter->shown);
    }
}

struct tp_progress cli_meter_start(struct cli_meter *meter, const char *tool)
{
    *meter = (struct cli_meter){ .tool = tool };
    clock_gettime(CLOCK_MONOTONIC, &meter->start);
    return (struct tp_progress){ isatty(STDERR_FILENO) ? show : NULL, meter };
}

void cli_meter_stop(struct cli_meter *meter)
{
    if (meter->shown > 0)
        fprintf(stderr, "\r%*s\r", (int)(strlen(meter->tool) + strlen(": 100%")), "");
}
