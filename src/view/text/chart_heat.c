/* Drawing a heat map in character cells. The shades are characters and not colours, so that they
 * show on a dark terminal, on a light one and in a file. */
#include "view/text/chart_heat.h"

#include "view/text/chart_key.h"

#include <math.h>
#include <wchar.h>

enum { SHADES = 5 };

static void put_shade(struct canvas *canvas, int x, int y, int count, int shade)
{
    canvas_repeat(canvas, x, y, count, (struct pen){HUE_SKY, WEIGHT_NORMAL},
                  (uint32_t)L"·░▒▓█"[shade], ".:+*#"[shade]);
}

/* The index of the cell, among `cells`, that holds the middle of character `at` of `length`. */
static size_t cell_under(int at, int length, size_t cells)
{
    return (size_t)((at + 0.5) / length * (double)cells);
}

/* Writes the value of every cell in its middle, unless one of them would not fit. */
static void write_values(struct canvas *canvas, struct box area, const struct heat *heat)
{
    const int columns = (int)heat->columns, rows = (int)heat->rows;
    if (rows > area.height) {
        return;
    }
    for (int i = 0; i < columns * rows; i++) {
        if (canvas_measure(heat_numeral(heat->cells[i], HEAT_DIGITS).text) + 2 >
            area.width / columns) {
            return;
        }
    }
    for (int i = 0; i < columns * rows; i++) {
        const struct numeral value = heat_numeral(heat->cells[i], HEAT_DIGITS);
        const int width = canvas_measure(value.text);
        const int x = (2 * (i % columns) + 1) * area.width / (2 * columns) - width / 2;
        /* This is the line on which the y axis has the row's tick. */
        const int row = i / columns, last = area.height * DOTS_DOWN - 1;
        const int y = (last - (int)lround((row + 0.5) / rows * last)) / DOTS_DOWN;
        if (width + 4 <= area.width / columns) {
            canvas_repeat(canvas, area.left + x - 1, area.top + y, width + 2, PEN_PLAIN, ' ', ' ');
        }
        canvas_write(canvas, area.left + x, area.top + y, width, PEN_BOLD, value.text);
    }
}

void chart_heat_draw(struct canvas *canvas, struct box area, const struct heat *heat)
{
    for (int y = 0; y < area.height; y++) {
        const size_t row = heat->rows - 1 - cell_under(y, area.height, heat->rows);
        for (int x = 0; x < area.width; x++) {
            const size_t cell = row * heat->columns + cell_under(x, area.width, heat->columns);
            const double depth = heat_depth(heat, heat->cells[cell]);
            if (!isnan(depth) && canvas_is_blank(canvas, area.left + x, area.top + y)) {
                put_shade(canvas, area.left + x, area.top + y, 1,
                          smaller((int)(depth * SHADES), SHADES - 1));
            }
        }
    }
    write_values(canvas, area, heat);
}

/* The value at which shade number `shade` begins. */
static double start_of(const struct axis *z, int shade)
{
    const double along = (double)shade / SHADES;
    if (z->scale == SCALE_LOG) {
        return pow(z->min, 1 - along) * pow(z->max, along);
    }
    const double value = (1 - along) * z->min + along * z->max;
    return fabs(value) < 1e-12 * (z->max - z->min) ? 0 : value;
}

void chart_heat_bar(struct canvas *canvas, struct box box, const struct heat *heat)
{
    const struct axis *z = &heat->z;
    const double narrowness = fmax(fabs(z->min), fabs(z->max)) / (z->max - z->min);
    const int digits = smaller(2 + (int)lround(log10(fmax(1, 2 * narrowness))), 12);
    struct numeral ends[SHADES + 1];
    int needed = 0;
    for (int i = 0; i <= SHADES; i++) {
        ends[i] = heat_numeral(start_of(z, i), digits);
        needed += canvas_measure(ends[i].text) + 5;
    }
    const bool roomy = needed + canvas_measure(z->label) <= box.width;
    const int gap = roomy ? 1 : 0, sample = roomy ? 3 : 1, right = box.left + box.width;
    int x = canvas_write(canvas, box.left, box.top, box.width / 3, PEN_PLAIN, z->label) + 1 + gap;
    for (int i = 0; i <= SHADES; i++) {
        x = canvas_write(canvas, x, box.top, right - x, PEN_PLAIN, ends[i].text) + gap;
        if (i < SHADES) {
            put_shade(canvas, x, box.top, smaller(sample, right - x), i);
        }
        x += sample + gap;
    }
}
