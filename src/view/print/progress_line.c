/* An occasional line of progress, with the time left. */
#include "view/print/progress_line.h"

#include "base/memory.h"
#include "view/print/glyphs.h"
#include "view/print/print.h"

#include <math.h>
#include <string.h>

/* In seconds: DELAY passes before the first line is printed, and PERIOD between two lines. A phase
 * must have lasted FILE_SETTLING before a report on it prints a line in a file. */
static const double TERMINAL_DELAY = 0.5, TERMINAL_PERIOD = 0.2;
static const double FILE_DELAY = 2, FILE_PERIOD = 5, FILE_SETTLING = 0.1;

struct numeral format_duration(double seconds)
{
    struct numeral numeral;
    const long whole = lround(fmin(fmax(seconds, 0), 1e9));
    if (whole >= 3600) {
        snprintf(numeral.text, sizeof numeral.text, "%ld:%02ld:%02ld", whole / 3600,
                 whole / 60 % 60, whole % 60);
    } else {
        snprintf(numeral.text, sizeof numeral.text, "%ld:%02ld", whole / 60, whole % 60);
    }
    return numeral;
}

/* Prints `words`: over the last line on a terminal, and as a new line in a file. */
static void put_line(struct progress_line *line, const char *words)
{
    struct text safe = {0};
    glyphs_add_line(&safe, words, line->rewrites ? printer_for(stderr).width - 1 : SIZE_MAX);
    fflush(stdout);
    if (line->rewrites) {
        const size_t width = glyphs_width(text_string(&safe));
        const size_t stale = line->shown > width ? line->shown - width : 0;
        fprintf(stderr, "\r%s%*s", text_string(&safe), (int)stale, "");
        line->shown = width;
    } else {
        fprintf(stderr, "%s\n", text_string(&safe));
    }
    text_free(&safe);
}

/* Prints how far the work has come, unless the last line is too recent. The time left assumes that
 * the phase keeps the speed that it has had so far. */
static void print_if_due(struct progress_line *line)
{
    const double now = clock_seconds(), done = line->done, total = line->total;
    if (now < line->next) {
        return;
    }
    line->next = now + (line->rewrites ? TERMINAL_PERIOD : FILE_PERIOD);

    struct text words = {0};
    text_printf(&words, "%s: ", line->what);
    if (total > 0 && done > line->done_then) {
        text_printf(&words, "%.0f%%", floor(100 * fmin(done / total, 1)));
        if (done < total) {
            const double left = (now - line->since) * (total - done) / (done - line->done_then);
            text_printf(&words, ", %s left", format_duration(ceil(left)).text);
        }
    } else {
        text_printf(&words, "%s so far", format_duration(now - line->since).text);
    }
    put_line(line, text_string(&words));
    text_free(&words);
}

static struct progress *_Atomic diversion;

void progress_line_divert(struct progress *progress)
{
    diversion = progress;
}

/* Takes a report from the work. A NULL `state` means that only time has passed. */
static void show(struct progress *self, struct progress_state *state)
{
    struct progress_line *line = (struct progress_line *)self;
    struct progress *elsewhere = diversion;
    if (elsewhere) {
        elsewhere->show(elsewhere, state);
        return;
    }
    if (!state) {
        print_if_due(line);
        return;
    }
    if (line->next == 0) {
        line->next = clock_seconds() + (line->rewrites ? TERMINAL_DELAY : FILE_DELAY);
    }
    if (state->done < line->done || strncmp(state->what, line->what, sizeof line->what - 1) != 0) {
        snprintf(line->what, sizeof line->what, "%s", state->what);
        line->since = clock_seconds();
        line->done_then = state->done;
    }
    line->done = state->done;
    line->total = state->total;
    /* A phase that has only just begun has nothing to tell a file. */
    if (line->rewrites || clock_seconds() - line->since >= FILE_SETTLING) {
        print_if_due(line);
    }
}

void progress_line_open(struct progress_line *line)
{
    *line = (struct progress_line){.progress = {show}, .rewrites = printer_for(stderr).terminal};
}

void progress_line_wipe(struct progress_line *line)
{
    if (line->shown > 0) {
        /* Two more columns, for the ^C that may have been echoed after the line. */
        const size_t width = size_min(line->shown + 2, printer_for(stderr).width - 1);
        fprintf(stderr, "\r%*s\r", (int)width, "");
    }
    line->shown = 0;
}

void progress_line_close(struct progress_line *line)
{
    progress_line_wipe(line);
    *line = (struct progress_line){.progress = {show}, .rewrites = line->rewrites};
}
