/* A figure's series as gnuplot's data blocks and plot command, with users' words quoted. */
#include "view/gnuplot/gnuplot_curves.h"

#include "base/memory.h"
#include "view/print/glyphs.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* Every ASCII character that gnuplot might act on is written as an octal escape. So is a digit that
 * follows an escape, which gnuplot would read as part of that escape. In a format, % is doubled. */
void script_add_quoted(struct text *script, const char *words, size_t most, bool is_format)
{
    bool after_escape = false;
    text_add_char(script, '"');
    for (; *words && most > 0; most--) {
        const char *start = words;
        const uint32_t code = glyphs_next(&words);
        const bool harmless =
            code < 0x80 && (isalpha((int)code) || strchr(" .,:=()+-*/_", (int)code) ||
                            (isdigit((int)code) && !after_escape));
        after_escape = false;
        if (code < ' ' || (code >= 0x7F && code < 0xA0) || (code >= 0xFFFD && code <= 0xFFFF)) {
            text_add_char(script, code < ' ' ? ' ' : '?');
        } else if (harmless || code >= 0x80) {
            text_add_bytes(script, start, (size_t)(words - start));
        } else {
            text_printf(script, "\\%03o%s", code, is_format && code == '%' ? "\\045" : "");
            after_escape = true;
        }
    }
    text_add(script, *words ? "…\"" : "\"");
}

/* Adds the points of series number `index` as a data block, with a blank line where the line
 * breaks. The columns are x and y, and then the two ends of the band if the series has one. */
static void add_block(struct text *script, const struct figure *figure, size_t index)
{
    const struct series *series = &figure->series[index];
    const struct axis *across = &figure->x, *up = &figure->y;
    double last_x = NAN, last_y = NAN;
    text_printf(script, "$series%zu << EOD\n", index + 1);
    for (size_t i = 0; i < series->count; i++) {
        const struct figure_point *point = &series->points[i];
        const double x = axis_place(across, point->x), y = axis_place(up, point->y);
        if (isnan(x + y)) {
            text_add(script, isnan(last_x + last_y) ? "" : "\n");
        } else {
            if (series->look.style == STYLE_STEPS && !isnan(last_x + last_y)) {
                const double corner =
                    across->scale == SCALE_LOG ? sqrt(last_x) * sqrt(x) : (last_x + x) / 2;
                text_printf(script, "%.10g %.10g\n%.10g %.10g\n", corner, last_y, corner, y);
            }
            text_printf(script, "%.10g %.10g", x, y);
            if (series_has_stroke(series, STROKE_BAND)) {
                text_printf(script, " %.10g %.10g", fmin(y, fmax(fmin(point->low, y), up->min)),
                            fmax(y, fmin(fmax(point->high, y), up->max)));
            }
            text_add_char(script, '\n');
        }
        last_x = x;
        last_y = y;
    }
    text_add(script, "EOD\n");
}

static void add_title(struct text *script, const char *label)
{
    text_add(script, label ? " title " : " notitle");
    if (label) {
        script_add_quoted(script, label, LONGEST_LABEL, false);
    }
}

/* Adds the `with` clause for `series`. With `in_key`, it is for the sample in the key, where a
 * cloud's point is drawn solid and at full size. */
static void add_look(struct text *script, const struct series *series, bool in_key)
{
    static const int markers[] = {7, 5, 9, 13, 11, 6, 4, 8};
    static const char *const dashes[] = {"solid", "(6,5)", "(2,3)", "(8,4,1,4)"};
    const struct series_look *look = &series->look;
    const bool lined = series_has_stroke(series, STROKE_LINE);
    const bool marked = series_has_stroke(series, STROKE_POINT);
    const bool cloud = series_is_cloud(series);
    text_printf(script, " with %s%s linecolor rgb '#%s%06X'", lined ? "lines" : "",
                marked ? "points" : "", cloud && !in_key ? "50" : "", hue_codes[look->hue].rgb);
    if (lined) {
        text_printf(script, " linewidth %s dashtype %s", look->thin ? "1.2" : "2",
                    dashes[look->dash % COUNT_OF(dashes)]);
    }
    if (look->style == STYLE_CROSSES) {
        text_add(script, " pointtype 2 pointsize 0.6 linewidth 1.3");
    } else if (marked) {
        const char *size = "0.9";
        if (cloud && !in_key) {
            size = look->coarse ? "0.7" : "0.35";
        }
        text_printf(script, " pointtype %d pointsize %s",
                    markers[cloud ? 0 : look->shape % SERIES_SHAPES], size);
    }
}

/* Adds the part of the plot command that draws a band: shading along a line, or else error bars. */
static void add_band(struct text *script, const struct series *series, size_t index)
{
    const unsigned rgb = hue_codes[series->look.hue].rgb;
    if (series_has_stroke(series, STROKE_LINE) && series->count > 1) {
        text_printf(script,
                    "$series%zu using 1:3:4 with filledcurves fillcolor rgb '#%06X' "
                    "fillstyle transparent solid 0.18 noborder notitle, \\\n    ",
                    index + 1, rgb);
    } else {
        text_printf(script,
                    "$series%zu using 1:2:3:4 with yerrorbars linecolor rgb '#%06X' linewidth 1.5 "
                    "pointtype 0 notitle, \\\n    ",
                    index + 1, rgb);
    }
}

/* Adds the plot command. The bands come first, so that they lie behind every curve. */
static void add_plot(struct text *script, const struct figure *figure)
{
    text_add(script, "plot ");
    for (size_t i = 0; i < figure->series_count; i++) {
        if (series_has_stroke(&figure->series[i], STROKE_BAND)) {
            add_band(script, &figure->series[i], i);
        }
    }
    for (size_t i = 0; i < figure->series_count; i++) {
        const struct series *series = &figure->series[i];
        /* Two kinds of series need a key entry apart from their data: a cloud, whose points are too
         * small to see there, and an empty series, which gnuplot would leave out. */
        const bool keyed_apart = series_is_cloud(series) || series->count == 0;
        text_printf(script, "%s$series%zu using 1:2", i > 0 ? ", \\\n    " : "", i + 1);
        add_look(script, series, false);
        add_title(script, keyed_apart ? NULL : series->label);
        if (keyed_apart && series->label) {
            text_add(script, ", \\\n    keyentry");
            add_look(script, series, true);
            add_title(script, series->label);
        }
    }
    text_add_char(script, '\n');
}

void script_add_curves(struct text *script, const struct figure *figure)
{
    for (size_t i = 0; i < figure->series_count; i++) {
        add_block(script, figure, i);
    }
    add_plot(script, figure);
}
