/* The markers of series in character cells, and the key that explains them. */
#include "view/text/chart_key.h"

#include "base/memory.h"
#include "view/print/glyphs.h"

enum {
    SAMPLE_WIDTH = 2, /* of a series' sample in the key */
    LONGEST_LABEL = 48,
};

struct pen series_pen(const struct series *series)
{
    const bool stands_out = series->look.hue == HUE_INK || series->look.style == STYLE_CROSSES;
    return (struct pen){series->look.hue, stands_out ? WEIGHT_BOLD : WEIGHT_NORMAL};
}

bool series_is_dotted(const struct canvas *canvas, const struct series *series)
{
    return series_is_cloud(series) && canvas->colour && glyphs_utf8();
}

void series_put_marker(struct canvas *canvas, int x, int y, const struct series *series)
{
    static const wchar_t shapes[] = L"●■▲◆▼○□△", specks[] = L"+∘·×";
    static const char ascii_shapes[] = "o#A%V@=&", ascii_specks[] = "+o.x";
    const size_t shape = series->look.shape;
    if (series->look.style == STYLE_SHADE) {
        canvas_repeat(canvas, x, y, 1, series_pen(series), L'░', ':');
    } else if (series->look.style == STYLE_CROSSES) {
        canvas_repeat(canvas, x, y, 1, series_pen(series), L'×', 'x');
    } else if (series_is_cloud(series)) {
        canvas_repeat(canvas, x, y, 1, series_pen(series), (uint32_t)specks[shape % 4],
                      ascii_specks[shape % 4]);
    } else {
        canvas_repeat(canvas, x, y, 1, series_pen(series), (uint32_t)shapes[shape % SERIES_SHAPES],
                      ascii_shapes[shape % SERIES_SHAPES]);
        canvas_raise(canvas, x, y, LAYER_MARKER);
    }
}

/* Whether `series` is a coloured line that has no markers of its own. */
static bool is_bare_curve(const struct series *series)
{
    return series->look.hue >= HUE_BLUE && series_has_stroke(series, STROKE_LINE) &&
           !series_has_stroke(series, STROKE_POINT);
}

bool series_needs_markers(const struct canvas *canvas, const struct figure *figure,
                          const struct series *series)
{
    size_t rivals = 0;
    for (size_t i = 0; i < figure->series_count; i++) {
        rivals += figure->series[i].label && is_bare_curve(&figure->series[i]);
    }
    return !canvas->colour && rivals > 1 && is_bare_curve(series);
}

/* Draws the small piece of `series` that stands before its label in the key. */
static void put_sample(struct canvas *canvas, const struct figure *figure, int x, int y,
                       const struct series *series)
{
    if (series_is_dotted(canvas, series)) {
        canvas_write(canvas, x, y, SAMPLE_WIDTH, series_pen(series), "⢊⠕");
        return;
    }
    for (int i = 0; i < SAMPLE_WIDTH && series->look.style == STYLE_SHADE; i++) {
        series_put_marker(canvas, x + i, y, series);
    }
    if (series_has_stroke(series, STROKE_LINE)) {
        const size_t dash = size_min(series->look.dash, 2);
        canvas_repeat(canvas, x, y, SAMPLE_WIDTH, series_pen(series), (uint32_t)L"─╌╴"[dash],
                      "-.'"[dash]);
    }
    if (series_has_stroke(series, STROKE_POINT) || series_needs_markers(canvas, figure, series)) {
        series_put_marker(canvas, x + SAMPLE_WIDTH - 1, y, series);
    }
}

int chart_key_flow(struct canvas *canvas, const struct figure *figure, struct box box, int *end)
{
    int lines = 0, x = box.width;
    for (size_t i = 0; i < figure->series_count; i++) {
        const struct series *series = &figure->series[i];
        if (!series->label) {
            continue;
        }
        const int room = smaller(LONGEST_LABEL, box.width - SAMPLE_WIDTH - 1);
        const int width = SAMPLE_WIDTH + 1 + smaller(canvas_measure(series->label), room);
        x += KEY_GAP;
        if (x + width > box.width) {
            lines++;
            x = 0;
        }
        if (canvas && lines <= box.height) {
            put_sample(canvas, figure, box.left + x, box.top + lines - 1, series);
            canvas_write(canvas, box.left + x + SAMPLE_WIDTH + 1, box.top + lines - 1, room,
                         PEN_PLAIN, series->label);
        }
        x += width;
    }
    *end = box.left + (lines > 0 ? x : 0);
    return lines;
}

int chart_key_lines(const struct figure *figure, int width)
{
    int end = 0;
    return chart_key_flow(NULL, figure, (struct box){.width = width}, &end);
}
