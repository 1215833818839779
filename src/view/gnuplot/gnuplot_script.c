/* The gnuplot commands that lay out a figure's page: its axes, key and panels.
 *
 * Gnuplot does not keep labels clear of curves. So this file estimates the size of the plotting
 * area, and tests whether a curve crosses each place where the key or a label could go. */
#include "base/memory.h"
#include "view/gnuplot/gnuplot.h"
#include "view/gnuplot/gnuplot_curves.h"
#include "view/gnuplot/gnuplot_heat.h"
#include "view/gnuplot/gnuplot_tree.h"
#include "view/print/glyphs.h"

#include <math.h>

enum { LONGEST_TITLE = 200, SHORT_LABEL = 16, LONG_LABEL = 32, FEW_ENTRIES = 8 };

enum { COLOUR_BAR = 11 }; /* its width in characters, with its labels */

/* A rough size of the plotting area: in characters across, in lines of the key down, and as the
 * ratio of its width to its height. */
struct area {
    double columns, lines, aspect;
};

static const double COLUMNS_PER_INCH = 13.5, LINES_PER_INCH = 5.5;

/* Estimates the plotting area of a page of this size in inches, once the margins are taken off. */
static struct area area_of(double width, double height)
{
    const double across = fmax(width - 1.05, 0.5), up = fmax(height - 0.9, 0.5);
    return (struct area){across * COLUMNS_PER_INCH, up * LINES_PER_INCH, 0.87 * across / up};
}

/* Adds `set name "words"` followed by `rest`, unless `words` is NULL or empty. */
static void add_setting(struct text *script, const char *name, const char *words, const char *rest)
{
    if (words && *words) {
        text_printf(script, "set %s ", name);
        script_add_quoted(script, words, LONGEST_TITLE, false);
        text_printf(script, "%s\n", rest);
    }
}

static void add_range(struct text *script, const char *name, const struct axis *axis)
{
    if (axis->scale == SCALE_LOG) {
        text_printf(script, "set logscale %s\n", name);
    }
    text_printf(script, "set %srange [%.14e:%.14e]\n", name, axis->min, axis->max);
}

/* Adds up to `most` ticks for the axis called `name`. Labels along x are slanted if they would
 * touch. */
static void add_ticks(struct text *script, const char *name, const struct axis *axis, size_t most,
                      struct area area)
{
    struct tick ticks[AXIS_MAX_TICKS];
    const size_t count = axis_ticks(axis, most, ticks);
    size_t longest = 0;
    text_printf(script, count > 0 ? "set %stics (" : "unset %stics", name);
    for (size_t i = 0; i < count; i++) {
        script_add_quoted(script, tick_label(&ticks[i]), LONGEST_LABEL / 2, true);
        text_printf(script, " %.14g%s", ticks[i].value, i + 1 < count ? ", " : ")");
        longest = size_max(longest, glyphs_width(tick_label(&ticks[i])));
    }
    const bool crowded = *name == 'x' && (double)((longest + 1) * count) > area.columns;
    text_add(script, crowded && count > 0 ? " rotate by 45 right\n" : "\n");
}

/* A rectangle in the plotting area, measured in fractions of the two axes. */
struct patch {
    double left, bottom, width, height;
};

/* Returns the fraction of `axis` at the point that is `along` of the way between `from` and
 * `to`. */
static double fraction_between(const struct axis *axis, double from, double to, double along)
{
    return (1 - along) * axis_fraction(axis, from) + along * axis_fraction(axis, to);
}

/* Whether the stroke between two points, or its band, enters the patch. */
static bool enters(const struct figure *figure, const struct figure_point *from,
                   const struct figure_point *to, struct patch patch)
{
    enum { SAMPLES = 16 };
    for (int step = from == to ? SAMPLES : 0; step <= SAMPLES; step++) {
        const double along = (double)step / SAMPLES;
        const double x = fraction_between(&figure->x, from->x, to->x, along) - patch.left;
        const double y = fraction_between(&figure->y, from->y, to->y, along);
        const double low = fmin(y, fraction_between(&figure->y, from->low, to->low, along));
        const double high = fmax(y, fraction_between(&figure->y, from->high, to->high, along));
        if (x >= 0 && x <= patch.width && high >= patch.bottom &&
            low <= patch.bottom + patch.height) {
            return true;
        }
    }
    return false;
}

/* Whether any series, or the line that starts a span, passes through the patch. */
static bool crosses(const struct figure *figure, struct patch patch)
{
    for (size_t i = 1; i < figure->span_count; i++) {
        const double x = axis_fraction(&figure->x, figure->spans[i].start) - patch.left;
        if (x > 0.01 && x < patch.width - 0.01) {
            return true;
        }
    }
    for (size_t i = 0; i < figure->series_count; i++) {
        const struct series *series = &figure->series[i];
        for (size_t k = 0; k < series->count; k++) {
            const struct figure_point *to = &series->points[k];
            const bool joined = k > 0 && series_has_stroke(series, STROKE_LINE);
            if (enters(figure, joined ? to - 1 : to, to, patch)) {
                return true;
            }
        }
    }
    return false;
}

/* Returns the height, as a fraction of the y axis, for the top end of a name that is written
 * vertically at `left`. It tries the top, the middle and the bottom, and takes the top if curves
 * cross all three. */
static double top_of_name(const struct figure *figure, const char *name, double left,
                          struct area area)
{
    const double length =
        (double)glyphs_width(name) * LINES_PER_INCH / COLUMNS_PER_INCH / area.lines;
    const double tops[] = {0.98, 0.5 + length / 2, 0.02 + length};
    for (size_t i = 0; length < 0.9 && i < COUNT_OF(tops); i++) {
        if (!crosses(figure, (struct patch){left, tops[i] - length, 2 / area.columns, length})) {
            return tops[i];
        }
    }
    return tops[0];
}

/* Adds a line at the start of each span, and its name: above the span if the name fits there, and
 * otherwise vertically along one edge. */
static void add_spans(struct text *script, const struct figure *figure, struct area area)
{
    for (size_t i = 0; i < figure->span_count; i++) {
        const struct figure_span *span = &figure->spans[i];
        const double start = fmax(axis_fraction(&figure->x, fmax(span->start, figure->x.min)), 0);
        const double end = fmin(axis_fraction(&figure->x, span->end), 1);
        if (!(start < end)) {
            continue;
        }
        if (i > 0 && start > 0.005) {
            text_printf(script,
                        "set arrow from graph %.5f, 0 to graph %.5f, 1 nohead back "
                        "linecolor rgb '#909090' dashtype 3\n",
                        start, start);
        }
        if (!span->name || end <= 0.005) {
            continue;
        }
        text_add(script, "set label ");
        script_add_quoted(script, span->name, LONGEST_LABEL, false);
        if ((double)glyphs_width(span->name) * 0.85 < (end - start) * area.columns) {
            text_printf(script, " at graph %.5f, 1 center offset 0, 0.6", (start + end) / 2);
        } else {
            const double left = i == 0 ? start : end - 2 / area.columns;
            text_printf(script, " at graph %.5f, %.2f right rotate by 90 offset %s, 0",
                        i == 0 ? start : end, top_of_name(figure, span->name, left, area),
                        i == 0 ? "1" : "-1");
        }
        text_add(script, " front textcolor rgb '#505050' font ',10'\n");
    }
}

/* Adds the number of the key's entries to `*entries`, and raises `*longest` to the width of the
 * widest label. */
static void measure_key(const struct figure *figure, size_t *entries, size_t *longest)
{
    for (size_t i = 0; i < figure->series_count; i++) {
        const char *label = figure->series[i].label;
        *entries += label != NULL;
        *longest = size_max(*longest, label ? glyphs_width(label) : 0);
    }
}

/* Whether rows, cells or a shaded side fill the plot, so that a key inside it would be taken for
 * them. */
static bool is_filled(const struct figure *figure)
{
    for (size_t i = 0; i < figure->series_count; i++) {
        const struct series_look look = figure->series[i].look;
        if (look.style == STYLE_CLOUD || (look.style == STYLE_SHADE && look.unbounded)) {
            return true;
        }
    }
    return figure->heat.cells != NULL;
}

/* Returns what is left of `area` above the key of a filled figure, which goes under it. */
static struct area above_key(const struct figure *figure, struct area area)
{
    size_t entries = 0, longest = 0;
    measure_key(figure, &entries, &longest);
    if (is_filled(figure) && entries <= FEW_ENTRIES) {
        const size_t across = (size_t)fmax(1, (area.columns + 20) / ((double)longest + 7));
        const double lines =
            fmax(area.lines - (double)size_groups(entries, across), area.lines / 2);
        area.aspect *= area.lines / lines;
        area.lines = lines;
    }
    return area;
}

/* Places the key inside the plot, where no curve crosses it. Failing that, the key goes beside the
 * plot, or below the plot if a key beside it would leave it too narrow. */
static void add_key(struct text *script, const struct figure *figure, struct area area)
{
    static const struct {
        const char *name;
        double right, top;
    } places[] = {{"top right", 1, 1},    {"top left", 0, 1},      {"bottom left", 0, 0},
                  {"bottom right", 1, 0}, {"center left", 0, 0.5}, {"center right", 1, 0.5},
                  {"top center", 0.5, 1}};
    size_t entries = 0, longest = 0;
    measure_key(figure, &entries, &longest);
    const bool filled = is_filled(figure);
    const double width = ((double)longest + 9) / area.columns;
    const double height = ((double)entries + 1) / area.lines;
    const char *place = NULL;
    for (size_t i = 0; i < COUNT_OF(places) && !place && !filled && height < 0.7; i++) {
        if (!crosses(figure, (struct patch){places[i].right * (1 - width),
                                            places[i].top * (1 - height), width, height})) {
            place = places[i].name;
        }
    }
    const bool below =
        !place && entries <= FEW_ENTRIES && (filled || longest > SHORT_LABEL || area.columns < 45);
    if (place) {
        text_printf(script, "set key inside %s", place);
    } else {
        text_add(script, below ? "set key below horizontal width -1 height 1"
                               : "set key outside right top");
    }
    text_printf(script, " Left reverse samplen 2.5 spacing %s font ',%d'\n",
                entries > 14 ? "0.9" : "1.2", below && longest > LONG_LABEL ? 10 : 11);
    if ((place || below) && !figure->heat.cells) {
        text_add(script, "set rmargin 4\n"); /* for half of the last tick's label */
    }
}

static void add_axes(struct text *script, const struct figure *figure, struct area area)
{
    struct axis x, y;
    figure_axes(figure, area.aspect, &x, &y);
    text_add(script, "set border 3 front linecolor rgb '#404040'\n"
                     "set tics nomirror out scale 0.6 textcolor rgb 'black'\n"
                     "if (GPVAL_TERM ne 'dumb') {\n"
                     "    set grid back linetype 1 linecolor rgb '#EBEBEB' linewidth 0.6\n"
                     "}\n"
                     "set clip two\n");
    if (figure->to_scale) {
        text_add(script, "set size ratio -1\n");
    }
    if (y.marks_zero) {
        text_add(script, "set xzeroaxis linetype 1 linecolor rgb '#707070' dashtype 2\n");
    }
    add_range(script, "x", &x);
    add_range(script, "y", &y);
    const double across = x.scale == SCALE_LOG && x.stop_count == 0 ? 8 : 10;
    add_ticks(script, "x", &x,
              (size_t)fmin(across, 1 + area.columns / (x.stop_count > 0 ? 3.5 : 6)), area);
    add_ticks(script, "y", &y, (size_t)fmin(9, 1 + area.lines / 2), area);
}

/* Adds the commands for a figure that has no parts. */
static void add_plain(struct text *script, const struct figure *figure, struct area area)
{
    const bool named_spans = figure->span_count > 0;
    add_setting(script, "title", figure->title, named_spans ? " offset 0, 0.5" : "");
    if (named_spans) {
        text_printf(script, "set tmargin %s\n", figure->title && *figure->title ? "3.5" : "2");
    }
    add_setting(script, "xlabel", figure->x.label, " offset 0, 0.2");
    add_setting(script, "ylabel", figure->y.label, "");
    area = above_key(figure, area);
    add_axes(script, figure, area);
    add_spans(script, figure, area);
    add_key(script, figure, area);
    script_add_blocks(script, figure, 0, area.aspect);
    if (figure->heat.cells) {
        script_add_colours(script, &figure->heat);
        script_add_cells(script, &figure->heat, 1, area.columns - COLOUR_BAR, area.lines);
    }
    script_add_plot(script, figure, 0, 0);
}

/* Returns the width of the longest name on the axis `x` if the names have to be slanted, or else
 * 0. */
static double slanted_width(const struct axis *x, struct area area)
{
    size_t longest = 0;
    for (uint32_t i = 0; i < x->names.count; i++) {
        longest = size_max(longest, glyphs_width(words_at(&x->names, i)));
    }
    if ((double)((longest + 1) * x->names.count) > area.columns) {
        return fmin((double)longest, LONGEST_LABEL / 2.0);
    }
    return 0;
}

/* Adds the commands for a grid of panels. Only the left column names its y axis, and only the
 * bottom panels name their x axis. One key lies under the whole grid. */
static void add_panels(struct text *script, const struct figure *whole)
{
    const size_t count = whole->part_count, across = figure_panels_across(whole);
    const size_t down = size_groups(count, across);
    const double bar = whole->parts[0].heat.cells ? COLOUR_BAR : 0;
    const double width = whole->width / figure_lettering(whole) - bar / COLUMNS_PER_INCH,
                 height = whole->height / figure_lettering(whole);
    const struct area area =
        area_of((width - 0.3) / (double)across + 0.4, (height - 1) / (double)down + 0.5);
    size_t entries = 0, longest = 0;
    measure_key(whole->parts, &entries, &longest);
    const size_t fitting = (size_t)fmax(1, width * COLUMNS_PER_INCH / ((double)longest + 7));
    const size_t key_lines = size_groups(entries, fitting);
    const double slant = slanted_width(&whole->parts[0].x, area) / 3.2;
    const bool titled = whole->title && *whole->title;
    /* A resized window runs the multiplot's commands again, but not its data blocks. So every panel
     * has blocks of its own, and they all come first. */
    for (size_t i = 0, earlier = 0; i < count; earlier += whole->parts[i++].series_count) {
        script_add_blocks(script, &whole->parts[i], earlier, area.aspect);
        if (bar > 0) {
            script_add_cells(script, &whole->parts[i].heat, i + 1, area.columns, area.lines);
        }
    }
    text_printf(script,
                "set multiplot layout %zu, %zu margins char 9.5, char %.1f, char %.1f, char %.1f "
                "spacing char 7.5, char %.1f",
                down, across, 2.5 + bar, (slant > 0 ? 1.6 + slant : 3.6) + 1.2 * (double)key_lines,
                titled ? 3.6 : 2, 3.6 + slant);
    if (titled) {
        text_add(script, " title ");
        script_add_quoted(script, whole->title, LONGEST_TITLE, false);
    }
    text_add_char(script, '\n');
    for (size_t i = 0, earlier = 0; i < count; i++) {
        const struct figure *panel = &whole->parts[i];
        text_add(script, "unset key; unset title; unset xlabel; unset ylabel; unset logscale; set "
                         "xtics norotate center\n");
        add_setting(script, "title", panel->title, " offset 0, -0.6");
        add_setting(script, "xlabel", i + across >= count && slant == 0 ? panel->x.label : NULL,
                    " offset 0, 0.4");
        add_setting(script, "ylabel", i % across == 0 ? panel->y.label : NULL, "");
        add_axes(script, panel, area);
        /* The key goes with the first panel, because the x11 terminal may hide the curves that are
         * drawn before a key. */
        if (i == 0 && entries > 0) {
            text_printf(
                script,
                "set key at screen 0.5, char 0.3 center bottom vertical maxrows %zu width 1.5 "
                "Left reverse samplen 2.5 spacing 1.2 font ',11'\n",
                key_lines);
        }
        if (i == 0 && bar > 0) {
            script_add_colours(script, &panel->heat);
            text_printf(
                script,
                "set colorbox vertical user origin screen %.4f, 0.25 size screen %.4f, 0.55\n",
                width / (width + 1.05), 0.16 / (width + 1.05));
        } else if (bar > 0) {
            text_add(script, "unset colorbox\n");
        }
        script_add_plot(script, panel, earlier, i);
        earlier += panel->series_count;
    }
    text_add(script, "unset multiplot\n");
}

void script_add_figure(struct text *script, const struct figure *figure)
{
    const struct area area = area_of(figure->width / figure_lettering(figure),
                                     figure->height / figure_lettering(figure));
    if (figure->tree) {
        add_setting(script, "title", figure->title, "");
        script_add_tree(script, figure->tree, area.columns);
    } else if (figure->part_count == 0) {
        add_plain(script, figure, area);
    } else if (!figure->film) {
        add_panels(script, figure);
    }
    for (size_t i = 0; figure->film && i < figure->part_count; i++) {
        /* Fixed margins hold the picture still, whatever the ticks and the key say. */
        text_add(script, "reset\nset margins 8, 4, 7.5, 2.5\n");
        add_plain(script, &figure->parts[i], area);
    }
}
