/* Figures: their series, their parts, and their layout on a page. */
#include "view/figure/figure.h"

#include "base/memory.h"
#include "learn/registry.h"
#include "view/print/tree_outline.h"

#include <math.h>
#include <stdlib.h>

const char *const style_names[] = {"lines", "points", "both", "steps", NULL};

enum { MOST_MARKERS = 60 }; /* a series of more separate points is drawn as a cloud */

/* The first methods get Okabe and Ito's colours, of which the last is black, and later methods get
 * the other hues. Two methods that have to share a colour differ in their markers. */
bool look_of_method(const char *name, struct series_look *look)
{
    enum { HUES = HUE_COUNT - HUE_BLUE };
    size_t place = 0;
    if (!learner_precedence(name, &place)) {
        return false;
    }
    if (place < HUES_FOR_CURVES) {
        look->hue = hue_for_curve(place);
    } else if (place == HUES_FOR_CURVES) {
        look->hue = HUE_INK;
    } else {
        look->hue = (enum hue)(HUE_BLUE + (place - 1) % HUES);
    }
    look->shape = place;
    return true;
}

size_t figure_part_count(const struct figure *figure)
{
    return size_max(figure->part_count, 1);
}

struct figure *figure_part(struct figure *figure, size_t index)
{
    return figure->part_count > 0 ? &figure->parts[index] : figure;
}

struct figure *figure_add_part(struct figure *figure, const char *title)
{
    figure->parts = xrealloc(figure->parts, figure->part_count + 1, sizeof *figure->parts);
    struct figure *part = &figure->parts[figure->part_count++];
    *part = (struct figure){.title = title ? xstrdup(title) : NULL};
    return part;
}

/* Returns the shorter side of one panel, in inches, if `across` panels stand side by side. */
static double panel_side(const struct figure *figure, size_t across)
{
    return fmin(figure->width / (double)across,
                figure->height / (double)size_groups(figure_part_count(figure), across));
}

size_t figure_panels_across(const struct figure *figure)
{
    const size_t count = figure_part_count(figure);
    size_t best = size_min(count, 3);
    if (count == 4) {
        best = 2;
    } else if (count > 9) {
        best = 4;
    }
    for (size_t across = 1; figure->width > 0 && across <= count; across++) {
        if (panel_side(figure, across) > panel_side(figure, best)) {
            best = across;
        }
    }
    return best;
}

double figure_lettering(const struct figure *figure)
{
    double room = fmin(figure->width / 5, figure->height / 3);
    if (!figure->film && figure->part_count > 0) {
        room = fmin(figure->width / 5, panel_side(figure, figure_panels_across(figure)) / 2.1);
    }
    return fmin(fmax(room, 0.5), 1);
}

static bool is_main_curve(struct series_look look)
{
    return !look.thin && look.style <= STYLE_STEPS;
}

/* Returns the marker for a new series: the one in `look`, or the next that no main curve has yet.
 * Without colour, the marker is all that tells two curves apart. */
static size_t free_shape(const struct figure *figure, struct series_look look)
{
    bool taken[SERIES_SHAPES] = {0};
    for (size_t i = 0; is_main_curve(look) && i < figure->series_count; i++) {
        taken[figure->series[i].look.shape % SERIES_SHAPES] |=
            is_main_curve(figure->series[i].look);
    }
    size_t shape = look.shape;
    while (shape < look.shape + SERIES_SHAPES && taken[shape % SERIES_SHAPES]) {
        shape++;
    }
    return shape;
}

struct series *figure_add(struct figure *figure, const char *label, struct series_look look)
{
    look.shape = free_shape(figure, look);
    figure->series = xrealloc(figure->series, figure->series_count + 1, sizeof *figure->series);
    struct series *series = &figure->series[figure->series_count++];
    *series = (struct series){label ? xstrdup(label) : NULL, .look = look};
    return series;
}

struct figure_point *series_put(struct series *series, double x, double y)
{
    if (series->count == series->capacity) {
        series->capacity = size_max(2 * series->capacity, 16);
        series->points = xrealloc(series->points, series->capacity, sizeof *series->points);
    }
    series->points[series->count] = (struct figure_point){x, y, NAN, NAN};
    return &series->points[series->count++];
}

static bool has_band(const struct series *series)
{
    for (size_t i = 0; i < series->count; i++) {
        if (series->points[i].low < series->points[i].high) {
            return true;
        }
    }
    return false;
}

bool series_has_stroke(const struct series *series, enum stroke stroke)
{
    const enum style style = series->look.style;
    const bool line_alone = style == STYLE_LINES || style == STYLE_STEPS;
    if (style == STYLE_SHADE) {
        return false;
    }
    if (stroke == STROKE_BAND) {
        return has_band(series);
    }
    if (stroke == STROKE_LINE) {
        return line_alone || style == STYLE_BOTH;
    }
    return !line_alone;
}

bool series_is_cloud(const struct series *series)
{
    return series->look.style == STYLE_CLOUD ||
           (series->look.style == STYLE_POINTS && series->count > MOST_MARKERS);
}

void figure_set_title(struct figure *figure, const char *title)
{
    free(figure->title);
    figure->title = title ? xstrdup(title) : NULL;
}

void figure_free(struct figure *figure)
{
    for (size_t i = 0; i < figure->series_count; i++) {
        free(figure->series[i].label);
        free(figure->series[i].points);
    }
    for (size_t i = 0; i < figure->part_count; i++) {
        figure_free(&figure->parts[i]);
    }
    for (size_t i = 0; i < figure->span_count; i++) {
        free(figure->spans[i].name);
    }
    free(figure->parts);
    free(figure->series);
    free(figure->title);
    text_free(&figure->remarks);
    axis_free(&figure->x);
    axis_free(&figure->y);
    axis_free(&figure->heat.z);
    memory_free(figure->heat.cells);
    tree_outline_free(figure->tree);
    *figure = (struct figure){0};
}

/* Returns the first point that can be drawn, ignoring unbounded series, or NULL. If `positive` is
 * set, the point's x and y must also be above 0. */
static const struct figure_point *first_point(const struct figure *figure, bool positive)
{
    for (size_t i = 0; i < figure->series_count; i++) {
        const struct series *series = &figure->series[i];
        for (size_t k = 0; k < series->count && !series->look.unbounded; k++) {
            const struct figure_point *point = &series->points[k];
            if (!isnan(axis_place(&figure->x, point->x)) &&
                !isnan(axis_place(&figure->y, point->y)) &&
                (!positive || (point->x > 0 && point->y > 0))) {
                return point;
            }
        }
    }
    return NULL;
}

bool figure_has_points(const struct figure *figure)
{
    for (size_t i = 0; i < figure->part_count; i++) {
        if (figure_has_points(&figure->parts[i])) {
            return true;
        }
    }
    return figure->heat.cells || figure->tree || first_point(figure, false);
}

bool figure_add_guide(struct figure *figure, double exponent, size_t dash, struct error *err)
{
    enum { PIECES = 64 };
    const struct figure_point *through = first_point(figure, true);
    if (!through || figure->x.names.count > 0) {
        return error_blame(err, "guide", "a power law needs a point whose x and y are above 0");
    }
    char *label = text_format("slope %s", format_number(exponent, 3).text);
    const struct series_look look = {STYLE_LINES, HUE_GREY, .dash = dash, .thin = true,
                                     .unbounded = true};
    struct series *guide = figure_add(figure, label, look);
    free(label);
    for (int i = 0; i <= PIECES; i++) {
        const double growth = (log(figure->x.max) - log(through->x)) * i / PIECES;
        series_put(guide, through->x * exp(growth), through->y * exp(exponent * growth));
    }
    return true;
}

/* Makes the range of `axis` at least `length` long, keeping its middle. */
static void widen(struct axis *axis, double length)
{
    const double extra = fmax(0, length - (axis->max - axis->min)) / 2;
    axis->min -= extra;
    axis->max += extra;
}

void figure_axes(const struct figure *figure, double aspect, struct axis *x, struct axis *y)
{
    *x = figure->x;
    *y = figure->y;
    if (figure->to_scale) {
        widen(x, (y->max - y->min) * aspect);
        widen(y, (x->max - x->min) / aspect);
    }
}

double heat_depth(const struct heat *heat, double value)
{
    if (!axis_can_draw(value)) {
        return NAN;
    }
    return axis_fraction(&heat->z, fmin(fmax(value, heat->z.min), heat->z.max));
}

struct numeral heat_numeral(double value, int digits)
{
    if (isnan(value)) {
        return (struct numeral){0};
    }
    if (fabs(value) >= pow(10, digits - 1) && fabs(value) < 1e6) {
        return format_number(round(value), 7);
    }
    return format_number(value, digits);
}
