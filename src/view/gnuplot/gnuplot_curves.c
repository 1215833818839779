/* A figure's series as gnuplot's data blocks and plot command, with users' words quoted. */
#include "view/gnuplot/gnuplot_curves.h"

#include "base/memory.h"
#include "view/gnuplot/gnuplot_heat.h"
#include "view/print/glyphs.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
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

/* Adds the points of series number `index`, with a blank line where the line
 * breaks. The columns are x and y, and then the two ends of the band if the series has one. */
static void add_points(struct text *script, const struct figure *figure, size_t index)
{
    const struct series *series = &figure->series[index];
    const struct axis *across = &figure->x, *up = &figure->y;
    double last_x = NAN, last_y = NAN;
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
}

/* One edge of the plot: the level `at` of x or of y, with the inside toward `inward`, 1 or -1. */
struct edge {
    bool of_y;
    double at, inward;
};

/* Returns the part of a polygon of `*count` `corners` that is inside `edge`, and updates `*count`
 * (Sutherland and Hodgman's method). It frees `corners`, and the caller frees the result. */
static struct figure_point *clip_polygon(struct figure_point *corners, size_t *count,
                                         struct edge edge)
{
    struct figure_point *inside = xcalloc(2 * *count + 1, sizeof *inside);
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++) {
        const struct figure_point from = corners[i], to = corners[(i + 1) % *count];
        const double here = ((edge.of_y ? from.y : from.x) - edge.at) * edge.inward;
        const double next = ((edge.of_y ? to.y : to.x) - edge.at) * edge.inward;
        if (here >= 0) {
            inside[kept++] = from;
        }
        if ((here >= 0) != (next >= 0)) {
            const double t = here / (here - next);
            inside[kept++] = (struct figure_point){.x = from.x + t * (to.x - from.x),
                                                   .y = from.y + t * (to.y - from.y)};
        }
    }
    free(corners);
    *count = kept;
    return inside;
}

/* Adds the polygons of a shaded series, cut to the axes `x` and `y`. Gnuplot 5.4 fills the whole
 * plot if it has to cut a polygon whose corners are all outside. */
static void add_polygons(struct text *script, const struct series *series, const struct axis *x,
                         const struct axis *y)
{
    const struct edge edges[] = {
        {false, x->min, 1}, {false, x->max, -1}, {true, y->min, 1}, {true, y->max, -1}};
    for (size_t first = 0, end = 0; end < series->count; end++) {
        if (!isnan(series->points[end].x)) {
            continue;
        }
        size_t count = end - first;
        struct figure_point *corners = xcalloc(count + 1, sizeof *corners);
        memcpy(corners, series->points + first, count * sizeof *corners);
        for (size_t i = 0; i < COUNT_OF(edges); i++) {
            corners = clip_polygon(corners, &count, edges[i]);
        }
        for (size_t i = 0; i < count; i++) {
            text_printf(script, "%.10g %.10g\n%s", corners[i].x, corners[i].y,
                        i + 1 == count ? "\n" : "");
        }
        free(corners);
        first = end + 1;
    }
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

/* Adds the part of the plot command that draws the band of series `index`, whose data is block
 * number `block`. A figure's only band is shaded along its line. Several shadings would mix and
 * swamp the curves, so each point then gets a thin, pale bar, a little to the side of the other
 * curves' bars. A curve with too many points for bars gets a fainter shading. */
static void add_band(struct text *script, const struct figure *figure, size_t index, size_t block)
{
    enum { MOST_BARS = 30 };
    const struct series *series = &figure->series[index];
    const unsigned rgb = hue_codes[series->look.hue].rgb;
    size_t bands = 0, place = 0;
    for (size_t i = 0; i < figure->series_count; i++) {
        const bool banded = series_has_stroke(&figure->series[i], STROKE_BAND);
        bands += banded;
        place += banded && i < index;
    }
    text_printf(script, "$series%zu using ", block);
    if (!series_has_stroke(series, STROKE_LINE) || series->count == 1) {
        text_printf(script,
                    "1:2:3:4 with yerrorbars linecolor rgb '#%06X' linewidth 1.5 pointtype 0", rgb);
    } else if (bands == 1 || series->count > MOST_BARS) {
        text_printf(script,
                    "1:3:4 with filledcurves fillcolor rgb '#%06X' fillstyle transparent solid %s "
                    "noborder",
                    rgb, bands == 1 ? "0.18" : "0.08");
    } else {
        const struct axis *x = &figure->x;
        const double aside =
            ((double)place / (double)(bands - 1) - 0.5) * fmin(0.005 * (double)(bands - 1), 0.02);
        if (x->scale == SCALE_LOG) {
            text_printf(script, "($1*%.6g)", pow(x->max / x->min, aside));
        } else {
            text_printf(script, "($1+(%.6g))", aside * (x->max - x->min));
        }
        text_printf(script,
                    ":3:(0):($4-$3) with vectors nohead linecolor rgb '#90%06X' linewidth 1", rgb);
    }
    text_add(script, " notitle, \\\n    ");
}

/* Adds the fill of a shaded series: its hue, mixed with much white. The fill is opaque and has a
 * border, so that no seam shows between two polygons. */
static void add_shade_fill(struct text *script, const struct series *series)
{
    unsigned pale = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        const unsigned channel = hue_codes[series->look.hue].rgb >> shift & 0xFF;
        pale |= (0xFF - (0xFF - channel) / 5) << shift;
    }
    text_printf(script, " linecolor rgb '#%06X' fillstyle solid 1 border", pale);
}

/* The shading and the bands come first, so that they lie behind every curve. */
void script_add_plot(struct text *script, const struct figure *figure, size_t earlier, size_t panel)
{
    text_add(script, "plot ");
    if (figure->heat.cells) {
        script_plot_cells(script, panel + 1);
        text_add(script, figure->series_count > 0 ? ", \\\n    " : "");
    }
    for (size_t i = 0; i < figure->series_count; i++) {
        if (figure->series[i].look.style == STYLE_SHADE && figure->series[i].count > 0) {
            text_printf(script, "$series%zu using 1:2 with filledcurves closed", earlier + i + 1);
            add_shade_fill(script, &figure->series[i]);
            text_add(script, " notitle, \\\n    ");
        }
    }
    for (size_t i = 0; i < figure->series_count; i++) {
        if (series_has_stroke(&figure->series[i], STROKE_BAND)) {
            add_band(script, figure, i, earlier + i + 1);
        }
    }
    for (size_t i = 0; i < figure->series_count; i++) {
        const struct series *series = &figure->series[i];
        text_add(script, i > 0 ? ", \\\n    " : "");
        if (series->look.style == STYLE_SHADE) {
            text_add(script, "keyentry with boxes");
            add_shade_fill(script, series);
            add_title(script, series->label);
            continue;
        }
        /* Two kinds of series need a key entry apart from their data: a cloud, whose points are too
         * small to see there, and an empty series, which gnuplot would leave out. */
        const bool keyed_apart = series_is_cloud(series) || series->count == 0;
        text_printf(script, "$series%zu using 1:2", earlier + i + 1);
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

void script_add_blocks(struct text *script, const struct figure *figure, size_t earlier,
                       double aspect)
{
    struct axis x, y;
    figure_axes(figure, aspect, &x, &y);
    for (size_t i = 0; i < figure->series_count; i++) {
        text_printf(script, "$series%zu << EOD\n", earlier + i + 1);
        if (figure->series[i].look.style == STYLE_SHADE) {
            add_polygons(script, &figure->series[i], &x, &y);
        } else {
            add_points(script, figure, i);
        }
        text_add(script, "EOD\n");
    }
}
