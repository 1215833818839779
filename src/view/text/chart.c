/* Drawing a figure in character cells.
 *
 * The key and the axes are drawn first, and the cells that are left are called the area. Each line
 * is clipped to the area and drawn dot by dot (see canvas.h). Labels that may go anywhere are added
 * last, in cells that are still blank. */
#include "view/text/chart.h"

#include "base/memory.h"
#include "view/text/chart_heat.h"
#include "view/text/chart_key.h"
#include "view/text/chart_tree.h"

#include <math.h>
#include <stdlib.h>

enum {
    NARROWEST = 16,    /* columns of the smallest chart */
    LOWEST_AREA = 3,   /* lines of the smallest area */
    PANEL_WIDTH = 38,  /* the columns that a panel wants */
    PANEL_HEIGHT = 13, /* the lines that a panel gets, if there are several rows of them */
    FRAME_LINES = 3,   /* the heading, the axis and its numbers */
};

/* One figure, or one panel, while it is being drawn. */
struct chart {
    struct canvas *canvas;
    const struct figure *figure;
    struct box area;  /* inside the axes */
    bool keyed;       /* whether it draws its own key, which a panel does not */
    struct axis x, y; /* as figure_axes gives them for that area */
};

/* Returns the column of dots that lies `fraction` of the way across the area. */
static int dot_x(const struct chart *chart, double fraction)
{
    return (int)lround(fraction * (chart->area.width * DOTS_ACROSS - 1));
}

/* Returns the row of dots, counted from the top, that lies `fraction` of the way up the area. */
static int dot_y(const struct chart *chart, double fraction)
{
    const int last = chart->area.height * DOTS_DOWN - 1;
    return last - (int)lround(fraction * last);
}

/* Returns the column of the canvas in which the value `x` is drawn. */
static int column_of(const struct chart *chart, double x)
{
    return chart->area.left + dot_x(chart, axis_fraction(&chart->x, x)) / DOTS_ACROSS;
}

static size_t y_ticks(const struct axis *y, int height, struct tick ticks[AXIS_MAX_TICKS])
{
    return axis_ticks(y, (size_t)smaller(height / 2 + 1, 4 + height / 6), ticks);
}

/* Returns the width of the widest label on a y axis that is `height` lines tall. */
static int tick_width(const struct axis *y, int height)
{
    struct tick ticks[AXIS_MAX_TICKS];
    const size_t count = y_ticks(y, height, ticks);
    int width = 1;
    for (size_t i = 0; i < count; i++) {
        const int needed = canvas_measure(tick_label(&ticks[i]));
        width = needed > width ? needed : width;
    }
    return width;
}

static void draw_y_axis(const struct chart *chart, int left)
{
    const struct box area = chart->area;
    for (int y = 0; y < area.height; y++) {
        canvas_repeat(chart->canvas, area.left - 1, area.top + y, 1, PEN_QUIET, L'│', '|');
    }
    struct tick ticks[AXIS_MAX_TICKS];
    const size_t count = y_ticks(&chart->y, area.height, ticks);
    for (size_t i = 0; i < count; i++) {
        const int y = area.top + dot_y(chart, axis_fraction(&chart->y, ticks[i].value)) / DOTS_DOWN;
        const int width = canvas_measure(tick_label(&ticks[i]));
        if (width <= area.left - 2 - left && canvas_is_blank(chart->canvas, area.left - 3, y)) {
            canvas_write(chart->canvas, area.left - 2 - width, y, width, PEN_PLAIN,
                         tick_label(&ticks[i]));
            canvas_repeat(chart->canvas, area.left - 1, y, 1, PEN_QUIET, L'┤', '+');
        }
    }
}

/* Draws the x axis. No label starts before column `left`, and a label that would touch the one
 * before it is left out. */
static void draw_x_axis(const struct chart *chart, int left)
{
    const struct box area = chart->area;
    const int y = area.top + area.height, right = area.left + area.width;
    canvas_repeat(chart->canvas, area.left - 1, y, 1, PEN_QUIET, L'└', '+');
    canvas_repeat(chart->canvas, area.left, y, area.width, PEN_QUIET, L'─', '-');
    struct tick ticks[AXIS_MAX_TICKS];
    const size_t count = axis_ticks(&chart->x, (size_t)smaller(area.width / 7 + 1, 11), ticks);
    for (size_t i = 0; i < count; i++) {
        const int x = column_of(chart, ticks[i].value);
        int width = canvas_measure(tick_label(&ticks[i]));
        if (ticks[i].name) {
            width = smaller(width, area.width / (int)count - 1);
        }
        const int start = smaller(x - (width - 1) / 2, right - width);
        if (start >= left) {
            canvas_repeat(chart->canvas, x, y, 1, PEN_QUIET, L'┬', '+');
            left =
                canvas_write(chart->canvas, start, y + 1, width, PEN_PLAIN, tick_label(&ticks[i])) +
                1;
        }
    }
}

/* Draws the key and the name of the x axis at the bottom of `box`, and returns the lines taken. The
 * name gets a line of its own where there is room, and otherwise goes beside the key if it fits. */
static int draw_footer(const struct chart *chart, struct box box)
{
    const struct figure *figure = chart->figure;
    const int spare = box.height - FRAME_LINES - LOWEST_AREA;
    const int key_lines = smaller(chart->keyed ? chart_key_lines(figure, box.width) : 0,
                                  smaller(spare, 1 + spare / 2));
    const struct box key = {box.left, box.top + box.height - key_lines, box.width, key_lines};
    int end = 0;
    chart_key_flow(chart->canvas, figure, key, &end);
    const char *label = figure->x.label;
    const int width = label ? smaller(canvas_measure(label), box.width) : 0;
    const int right = box.left + box.width;
    if (label && spare - key_lines >= (key_lines > 0 ? 8 : 1)) {
        canvas_write(chart->canvas, smaller(box.left + (box.width - width) / 2 + 2, right - width),
                     key.top - 1, width, PEN_PLAIN, label);
        return key_lines + 1;
    }
    if (label && key_lines == 1 && end + KEY_GAP + width <= right) {
        canvas_write(chart->canvas, right - width, key.top, width, PEN_PLAIN, label);
    }
    return key_lines;
}

/* Draws all that surrounds the area, and sets the chart's area and axes. Returns false, having
 * drawn nothing, if `box` is too small. */
static bool draw_frame(struct chart *chart, struct box box)
{
    const struct figure *figure = chart->figure;
    if (box.width < NARROWEST || box.height < FRAME_LINES + LOWEST_AREA) {
        return false;
    }
    const int footer_lines = draw_footer(chart, box);
    const int height = box.height - FRAME_LINES - footer_lines;
    const int gutter = smaller(tick_width(&figure->y, height), box.width / 2) + 2;
    chart->area = (struct box){box.left + gutter, box.top + 1, box.width - gutter, height};
    figure_axes(figure, (double)(chart->area.width * DOTS_ACROSS) / (height * DOTS_DOWN), &chart->x,
                &chart->y);
    if (figure->y.label) {
        canvas_write(chart->canvas, box.left, box.top, box.width, PEN_PLAIN, figure->y.label);
    }
    draw_y_axis(chart, box.left);
    draw_x_axis(chart, box.left);
    return true;
}

/* Whether the dot (x, y) of a dashed line falls between two dashes. Dashes are counted across the
 * area, or down it for an unbounded line that is steep. A curve's error bar has one dot in each
 * cell, so that it cannot be taken for the curve. */
static bool falls_in_gap(const struct chart *chart, const struct series *series, enum stroke stroke,
                         int x, int y)
{
    if (stroke == STROKE_BAND) {
        return series_has_stroke(series, STROKE_LINE) && y % DOTS_DOWN != 1;
    }
    if (series->look.dash == 0) {
        return false;
    }
    const struct figure_point *ends = series->points;
    const bool steep =
        series->look.unbounded && series->count > 1 &&
        fabs(axis_fraction(&chart->y, ends[1].y) - axis_fraction(&chart->y, ends[0].y)) *
                chart->area.height * DOTS_DOWN >
            fabs(axis_fraction(&chart->x, ends[1].x) - axis_fraction(&chart->x, ends[0].x)) *
                chart->area.width * DOTS_ACROSS;
    return (steep ? y : x) % (2 + 2 * (int)series->look.dash) >= 2;
}

/* Draws one dot, or marker, of series number `index`. (x, y) counts dots from the area's top
 * left. */
static void put_dot(const struct chart *chart, size_t index, enum stroke stroke, int x, int y)
{
    const struct box area = chart->area;
    if (x < 0 || y < 0 || x >= area.width * DOTS_ACROSS || y >= area.height * DOTS_DOWN) {
        return;
    }
    struct canvas *canvas = chart->canvas;
    const struct series *series = &chart->figure->series[index];
    const int column = area.left + x / DOTS_ACROSS, row = area.top + y / DOTS_DOWN;
    if (stroke == STROKE_POINT && !series_is_dotted(canvas, series)) {
        series_put_marker(canvas, column, row, series);
    } else if (stroke == STROKE_POINT || !falls_in_gap(chart, series, stroke, x, y)) {
        enum layer layer = LAYER_MINGLED;
        if (stroke == STROKE_LINE && series->look.thin) {
            layer = series->look.hue == HUE_GREY ? LAYER_GREY_LINE : LAYER_THIN_LINE;
        } else if (stroke == STROKE_LINE) {
            layer = LAYER_LINE;
        }
        canvas_dot(canvas, area.left * DOTS_ACROSS + x, area.top * DOTS_DOWN + y,
                   series_pen(series), (int)layer);
    }
}

/* A position in the area, from (0, 0) at its bottom left to (1, 1) at its top right. */
struct place {
    double x, y;
};

static struct place place_of(const struct chart *chart, double x, double y)
{
    return (struct place){axis_fraction(&chart->x, x), axis_fraction(&chart->y, y)};
}

/* Narrows [*enter, *leave] to the times t at which from + t·change lies in [0, 1]. */
static void clip(double from, double change, double *enter, double *leave)
{
    if (change != 0) {
        *enter = fmax(*enter, fmin(-from / change, (1 - from) / change));
        *leave = fmin(*leave, fmax(-from / change, (1 - from) / change));
    } else if (from < 0 || from > 1) {
        *leave = -1;
    }
}

/* Returns from + time·change, kept within [0, 1]. After clipping it is within that range but for
 * rounding, which can be large when an end of the segment is far outside the area. */
static double along(double from, double change, double time)
{
    return fmin(fmax(from + time * change, 0), 1);
}

/* Draws the part of a straight segment that is inside the area. An end that is NaN draws
 * nothing. */
static void draw_segment(const struct chart *chart, size_t index, enum stroke stroke,
                         struct place from, struct place to)
{
    const struct place change = {to.x - from.x, to.y - from.y};
    double enter = 0, leave = 1;
    clip(from.x, change.x, &enter, &leave);
    clip(from.y, change.y, &enter, &leave);
    if (!isfinite(change.x + change.y) || enter > leave) {
        return;
    }
    const int x0 = dot_x(chart, along(from.x, change.x, enter));
    const int y0 = dot_y(chart, along(from.y, change.y, enter));
    const int across = dot_x(chart, along(from.x, change.x, leave)) - x0;
    const int down = dot_y(chart, along(from.y, change.y, leave)) - y0;
    const int length = abs(across) > abs(down) ? abs(across) : abs(down);
    for (int i = 0; i <= length; i++) {
        const double t = length > 0 ? (double)i / length : 0;
        put_dot(chart, index, stroke, x0 + (int)lround(t * across), y0 + (int)lround(t * down));
    }
}

/* Draws the line and the bands of series number `index`. */
static void draw_strokes(const struct chart *chart, size_t index)
{
    const struct series *series = &chart->figure->series[index];
    const enum style style = series->look.style;
    struct place last = {NAN, NAN};
    for (size_t i = 0; i < series->count; i++) {
        const struct figure_point *point = &series->points[i];
        const struct place here = place_of(chart, point->x, point->y);
        if (point->low < point->high) {
            draw_segment(chart, index, STROKE_BAND,
                         place_of(chart, point->x, fmax(point->low, chart->y.min)),
                         place_of(chart, point->x, fmin(point->high, chart->y.max)));
        }
        if (style == STYLE_STEPS) {
            const struct place corner = {(last.x + here.x) / 2, last.y}, next = {corner.x, here.y};
            draw_segment(chart, index, STROKE_LINE, last, corner);
            draw_segment(chart, index, STROKE_LINE, corner, next);
            draw_segment(chart, index, STROKE_LINE, next, here);
        } else if (style == STYLE_LINES || style == STYLE_BOTH) {
            draw_segment(chart, index, STROKE_LINE, isnan(last.x + last.y) ? here : last, here);
        }
        last = here;
    }
}

static void draw_points(const struct chart *chart, size_t index)
{
    const struct series *series = &chart->figure->series[index];
    for (size_t i = 0; i < series->count && series_has_stroke(series, STROKE_POINT); i++) {
        const struct place here = place_of(chart, series->points[i].x, series->points[i].y);
        draw_segment(chart, index, STROKE_POINT, here, here);
    }
}

/* Writes a span's `name` between the columns `left` and `right`, where it covers nothing: above the
 * area if it can, and otherwise on the area's first line. */
static void name_span(const struct chart *chart, const char *name, int left, int right)
{
    const int width = canvas_measure(name);
    for (int y = chart->area.top - 1; y <= chart->area.top; y++) {
        for (int x = left + (right - left - width + 1) / 2; x >= left && x + width <= right; x++) {
            bool clear = canvas_is_blank(chart->canvas, x - 1, y) || y == chart->area.top;
            for (int i = 0; i < width; i++) {
                clear = clear && canvas_is_blank(chart->canvas, x + i, y);
            }
            if (clear) {
                canvas_write(chart->canvas, x, y, width, PEN_QUIET, name);
                return;
            }
        }
    }
}

/* Puts a few markers along series number `index`. Each series starts its markers at a different
 * place, so that they do not cover those of the next series. */
static void mark_curve(const struct chart *chart, size_t index)
{
    const struct series *series = &chart->figure->series[index];
    double next = 0.05 + 0.06 * (double)(index % 4);
    for (size_t i = 0; i < series->count; i++) {
        const double x = axis_fraction(&chart->x, series->points[i].x);
        const double y = axis_fraction(&chart->y, series->points[i].y);
        if (x >= next && x <= 1 && y >= 0 && y <= 1) {
            put_dot(chart, index, STROKE_POINT, dot_x(chart, x), dot_y(chart, y));
            next = x + 0.2;
        }
    }
}

/* Adds what goes over the finished curves: markers where colour is lacking, and the spans. */
static void annotate(const struct chart *chart)
{
    const struct box area = chart->area;
    bool marked = false;
    for (size_t i = 0; i < chart->figure->series_count; i++) {
        if (series_needs_markers(chart->canvas, chart->figure, &chart->figure->series[i])) {
            mark_curve(chart, i);
            marked = true;
        } else if (marked && !series_is_cloud(&chart->figure->series[i])) {
            draw_points(chart, i); /* a later series stays in front of an earlier one's markers */
        }
    }
    for (size_t i = 0; i < chart->figure->span_count; i++) {
        const struct figure_span *span = &chart->figure->spans[i];
        const double start = fmax(span->start, chart->x.min), end = fmin(span->end, chart->x.max);
        if (!(start < end)) {
            continue;
        }
        const int left = column_of(chart, start);
        for (int y = area.top; y < area.top + area.height && left > area.left && i > 0; y++) {
            if (canvas_is_blank(chart->canvas, left, y)) {
                canvas_repeat(chart->canvas, left, y, 1, PEN_QUIET, L'┊', ':');
            }
        }
        if (span->name) {
            name_span(chart, span->name, left, column_of(chart, end) + 1);
        }
    }
}

/* Returns the place of a polygon's corner. A value that a log axis lacks lies before its start. */
static struct place corner_of(const struct chart *chart, const struct figure_point *corner)
{
    const struct place place = place_of(chart, corner->x, corner->y);
    return (struct place){isnan(place.x) ? -1 : place.x, isnan(place.y) ? -1 : place.y};
}

/* Flips `changes[c]` for each edge of the polygons of `series` that crosses the level `y`, where c
 * is the first column whose middle is to the right of the crossing. */
static void find_crossings(const struct chart *chart, const struct series *series, double y,
                           bool *changes)
{
    const struct figure_point *points = series->points;
    for (size_t i = 0, first = 0; i + 1 < series->count; i++) {
        if (isnan(points[i].x)) {
            first = i + 1;
            continue;
        }
        const size_t next = isnan(points[i + 1].x) ? first : i + 1;
        const struct place from = corner_of(chart, &points[i]);
        const struct place to = corner_of(chart, &points[next]);
        if ((from.y > y) != (to.y > y)) {
            const double x = along(from.x, to.x - from.x, (y - from.y) / (to.y - from.y));
            const long column = lround(x * chart->area.width);
            changes[column] = !changes[column];
        }
    }
}

/* Shades the blank cells whose middles lie in the polygons of `series`. The shade is a character,
 * since no colour of background suits both a dark terminal and a light one. */
static void draw_shade(const struct chart *chart, const struct series *series)
{
    const struct box area = chart->area;
    for (int row = 0; row < area.height; row++) {
        bool *changes = xcalloc((size_t)area.width + 1, sizeof *changes);
        find_crossings(chart, series, 1 - (row + 0.5) / area.height, changes);
        bool inside = false;
        for (int column = 0; column < area.width; column++) {
            inside = inside != changes[column];
            if (inside && canvas_is_blank(chart->canvas, area.left + column, area.top + row)) {
                series_put_marker(chart->canvas, area.left + column, area.top + row, series);
            }
        }
        free(changes);
    }
}

/* Draws a figure that has no parts. */
static void draw_plain(struct canvas *canvas, struct box box, const struct figure *figure,
                       bool keyed)
{
    struct chart chart = {canvas, figure, box, keyed, figure->x, figure->y};
    if (!draw_frame(&chart, box)) {
        return;
    }
    for (size_t i = 0; i < figure->series_count; i++) {
        draw_strokes(&chart, i);
        draw_points(&chart, i);
    }
    annotate(&chart);
    for (size_t i = 0; i < figure->series_count; i++) {
        if (figure->series[i].look.style == STYLE_SHADE) {
            draw_shade(&chart, &figure->series[i]);
        }
    }
    if (figure->heat.cells) {
        chart_heat_draw(canvas, chart.area, &figure->heat);
    }
}

static int panels_across(const struct figure *figure, int width)
{
    const int count = (int)figure->part_count,
              fitting = width < PANEL_WIDTH ? 1 : width / PANEL_WIDTH;
    return count == 4 && fitting == 3 ? 2 : smaller(count, fitting);
}

static int panels_down(const struct figure *figure, int width)
{
    return (int)size_groups(figure->part_count, (size_t)panels_across(figure, width));
}

/* The cells of the figure's first panel, whose colour bar serves all; NULL if it has none. */
static const struct heat *heat_of(const struct figure *figure)
{
    const struct figure *first = figure->part_count > 0 ? figure->parts : figure;
    return first->heat.cells ? &first->heat : NULL;
}

void chart_draw(struct canvas *canvas, struct box box, const struct figure *figure)
{
    if (figure->tree) {
        chart_tree_draw(canvas, box, figure->tree);
        return;
    }
    if (heat_of(figure) && box.height > FRAME_LINES + LOWEST_AREA) {
        box.height--;
        chart_heat_bar(canvas, (struct box){box.left, box.top + box.height, box.width, 1},
                       heat_of(figure));
    }
    if (figure->part_count == 0) {
        draw_plain(canvas, box, figure, true);
        return;
    }
    const int key_lines = chart_key_lines(figure->parts, box.width),
              across = panels_across(figure, box.width);
    const int width = box.width / across,
              height = (box.height - key_lines) / panels_down(figure, box.width);
    if (height <= FRAME_LINES + LOWEST_AREA) {
        return;
    }
    for (int i = 0; i < (int)figure->part_count; i++) {
        const int left = box.left + i % across * width, top = box.top + i / across * height;
        canvas_write(canvas, left, top, width - 2, PEN_BOLD, figure->parts[i].title);
        draw_plain(canvas, (struct box){left, top + 1, width - 2, height - 1}, &figure->parts[i],
                   false);
    }
    const struct box key = {box.left, box.top + box.height - key_lines, box.width, key_lines};
    chart_key_flow(canvas, figure->parts, key, &(int){0});
}

int chart_height(const struct figure *figure, int width, int usual)
{
    if (figure->tree) {
        return (int)figure->tree->count;
    }
    const int key_lines = chart_key_lines(figure->part_count > 0 ? figure->parts : figure, width);
    if (figure->part_count == 0) {
        return usual + (key_lines > 2 ? 2 * key_lines : 0);
    }
    const int down = panels_down(figure, width);
    return down == 1 ? usual + key_lines
                     : down * PANEL_HEIGHT + key_lines + (heat_of(figure) != NULL);
}
