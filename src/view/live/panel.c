/* Drawing the title, the bar, the facts and the keys of a live view. */
#include "view/live/panel.h"

#include "base/memory.h"
#include "base/work.h"
#include "view/live/screen.h"
#include "view/print/progress_line.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GAP = 3 };

void panel_top_line(struct canvas *canvas, const char *title, const char *status)
{
    const struct pen pen = {HUE_INK, WEIGHT_BAR};
    const int width = canvas_measure(status);
    const int start = canvas->width >= 2 * width + 4 ? canvas->width - 1 - width : canvas->width;
    canvas_repeat(canvas, 0, 0, canvas->width, pen, ' ', ' ');
    canvas_write(canvas, 1, 0, start - 2, pen, title);
    canvas_write(canvas, start, 0, width, pen, status);
}

void panel_title(struct canvas *canvas, const char *title, const char *state, double seconds)
{
    char *status = text_format("%s  %s", state, format_duration(floor(seconds)).text);
    panel_top_line(canvas, title, status);
    free(status);
}

void panel_show_busy(const char *title, double seconds)
{
    panel_title(screen_last_canvas(), title, "running", seconds);
    screen_show();
}

int panel_bar(struct canvas *canvas, int x, int y, int width, double share)
{
    const int full = (int)lround(fmin(fmax(share, 0), 1) * width);
    canvas_repeat(canvas, x, y, full, (struct pen){HUE_BLUE, WEIGHT_NORMAL}, L'█', '#');
    canvas_repeat(canvas, x + full, y, width - full, PEN_QUIET, L'░', '.');
    return x + width;
}

static int item_width(const struct panel_item *item)
{
    return canvas_measure(item->name) + 1 + canvas_measure(item->value);
}

void panel_facts(struct canvas *canvas, struct box box, const struct panel_item *facts,
                 size_t count)
{
    int line = 0, x = 0;
    for (size_t i = 0; i < count; i++) {
        const int width = item_width(&facts[i]);
        if (x > 0 && x + width > box.width) {
            if (line + 1 >= box.height) {
                continue;
            }
            line++;
            x = 0;
        }
        const int y = box.top + line;
        const int end = canvas_write(canvas, box.left + x, y, box.width, PEN_PLAIN, facts[i].name);
        canvas_write(canvas, end + 1, y, box.width, PEN_BOLD, facts[i].value);
        x += width + GAP;
    }
}

void panel_keys(struct canvas *canvas, const struct panel_item *keys, size_t count)
{
    static const struct panel_item only_interrupt = {"Ctrl-C",
                                                     "stop; what you typed ahead is kept"};
    if (!screen_takes_keys()) {
        keys = &only_interrupt;
        count = 1;
    }
    const int y = canvas->height - 1, last = item_width(&keys[count - 1]);
    int x = 1;
    for (size_t i = 0; i < count; i++) {
        if (i + 1 == count || x + item_width(&keys[i]) + GAP + last < canvas->width) {
            x = canvas_write(canvas, x, y, canvas->width, PEN_BOLD, keys[i].name);
            x = canvas_write(canvas, x + 1, y, canvas->width, PEN_QUIET, keys[i].value) + GAP;
        }
    }
}

void panel_explain(struct canvas *canvas, const char *explanation)
{
    enum { NAME_WIDTH = 13, WIDEST = 100 };
    const int spacing = canvas->height >= 36;
    const int width = (int)fmin(canvas->width - NAME_WIDTH - 2, WIDEST);
    int y = 1 + spacing;
    for (const char *at = explanation; *at && y < canvas->height - 1;) {
        char *name = xstrndup(at, strcspn(at, "\n"));
        at += strlen(name);
        at += *at == '\n';
        char *words = name + strcspn(name, "\t");
        if (*words) {
            *words++ = '\0';
        }
        canvas_write(canvas, 1, y, NAME_WIDTH - 1, PEN_BOLD, name);
        const struct box box = {1 + NAME_WIDTH, y, width, canvas->height - 1 - y};
        y += canvas_wrap(canvas, box, PEN_PLAIN, words) + spacing;
        free(name);
    }
    panel_keys(canvas, &(struct panel_item){"any key", "back to the picture"}, 1);
}

void panel_skip_rest_of_key(int key)
{
    while (key == '\033' && screen_key(0) >= 0) {
    }
}

double panel_next_frame(double started, bool work_waits)
{
    const double now = clock_seconds(), cost = now - started;
    if (work_waits) {
        return now + fmax(0.1, 30 * cost);
    }
    return fmax(started + 1.0 / 30, now + cost);
}
