/* The options of plot that shape a figure, whatever it shows. */
#include "commands/plot_options.h"

#include "base/numeral.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_GUIDES = 3 };

/* The choices of log=, in the order of their words below. */
enum { LOG_X, LOG_Y, LOG_XY, LOG_NONE, LOG_Z };

const struct option_spec plot_option_size = {"size",
                                             .type = OPTION_NUMBERS,
                                             .min = 1.5,
                                             .max = 30,
                                             .computed = "6.4,4, or to suit the panels",
                                             .help =
                                                 "the width and height of a picture, in inches"};
const struct option_spec plot_option_log = {
    "log", .type = OPTION_CHOICE, .choices = OPTION_CHOICES("x", "y", "xy", "none", "z"),
    .computed = "where the values call for it",
    .help = "the axes that are logarithmic; z is a heat map's colour bar"};
const struct option_spec plot_option_title = {
    "title", .type = OPTION_TEXT, .computed = "what is drawn", .help = "the words above the plot"};
const struct option_spec plot_option_xlabel = {"xlabel", .type = OPTION_TEXT,
                                               .computed = "what is drawn",
                                               .help = "the name of the horizontal axis"};
const struct option_spec plot_option_ylabel = {"ylabel", .type = OPTION_TEXT,
                                               .computed = "what is drawn",
                                               .help = "the name of the vertical axis"};
const struct option_spec plot_option_xrange = {"xrange", .type = OPTION_NUMBERS,
                                               .computed = "all the values",
                                               .help = "the two ends of the horizontal axis"};
const struct option_spec plot_option_yrange = {"yrange", .type = OPTION_NUMBERS,
                                               .computed = "all the values",
                                               .help = "the two ends of the vertical axis"};
const struct option_spec plot_option_style = {
    "style", .type = OPTION_CHOICE, .choices = style_names, .computed = "by the number of points",
    .help = "how curves are drawn"};
const struct option_spec plot_option_guide = {
    "guide",
    .type = OPTION_NUMBERS,
    .min = -100,
    .max = 100,
    .computed = "none",
    .help = "draw guide lines y = c·x^p through the first point, for these powers p"};
const struct option_spec plot_option_guess = {
    "guess", .type = OPTION_NUMBER, .may_be_missing = true, .computed = "none",
    .help = "a guess from 'quiz', to draw as a level line unless it is missing"};
const struct option_spec plot_option_xguess = {
    "xguess", .type = OPTION_NUMBER, .may_be_missing = true, .computed = "none",
    .help = "a guess of a value on the horizontal axis, to draw as an upright line"};

/* The least and the greatest of some values. */
struct extent {
    double low, high;
    double least_positive;
};

/* The extent of the points of `figure` along its horizontal axis if `of_x`, else the vertical. */
static struct extent extent_of(const struct figure *figure, bool of_x)
{
    struct extent extent = {INFINITY, -INFINITY, INFINITY};
    for (size_t i = 0; i < figure->series_count; i++) {
        const struct series *series = &figure->series[i];
        for (size_t k = 0; !series->look.unbounded && k < series->count; k++) {
            const double value = of_x ? series->points[k].x : series->points[k].y;
            if (isfinite(value)) {
                extent.low = fmin(extent.low, value);
                extent.high = fmax(extent.high, value);
            }
            if (value > 0) {
                extent.least_positive = fmin(extent.least_positive, value);
            }
        }
    }
    return extent;
}

/* Whether `axis` would have to grow so much to hold `guess` that `values` could not be read. */
static bool is_wild(double guess, struct extent values, const struct axis *axis)
{
    enum { MOST_GROWTH = 10 };
    if (guess <= 0 && guess >= values.low) {
        return false;
    }
    if (axis->scale == SCALE_LOG && guess < values.least_positive / MOST_GROWTH) {
        return true;
    }
    return fabs(guess) > MOST_GROWTH * fmax(fabs(values.low), fabs(values.high)) ||
           (guess < 0 && values.low >= 0);
}

/* Draws the guess that `option` gives, if any, as a line across `figure`. The axis grows to hold
 * the guess, unless the guess is wild. The figure's scales must have been chosen. */
static void add_guess(struct figure *figure, const struct settings *settings,
                      const struct option_spec *option)
{
    const double guess = settings_has(settings, option) ? settings_number(settings, option) : NAN;
    if (isnan(guess)) {
        return;
    }
    const bool upright = option == &plot_option_xguess;
    const struct extent values = extent_of(figure, upright), across = extent_of(figure, !upright);
    const bool wild = is_wild(guess, values, upright ? &figure->x : &figure->y);
    char *label = text_format("your guess, %s%s", format_whole(guess, 3).text,
                              wild ? ", is off the scale" : "");
    const struct series_look look = {STYLE_LINES, HUE_GREY, .dash = upright ? 3 : 2,
                                     .unbounded = wild};
    struct series *line = figure_add(figure, label, look);
    free(label);
    series_put(line, upright ? guess : across.low, upright ? across.low : guess);
    series_put(line, upright ? guess : across.high, upright ? across.high : guess);
}

/* Draws any guesses in each part of `figure`, on the scales that suit the results alone. */
static bool add_guesses(struct figure *figure, const struct settings *settings, struct error *err)
{
    if (!settings_has(settings, &plot_option_guess) &&
        !settings_has(settings, &plot_option_xguess)) {
        return true;
    }
    if (!figure_choose_scales(figure, err)) {
        return false;
    }
    for (size_t i = 0; i < figure_part_count(figure); i++) {
        add_guess(figure_part(figure, i), settings, &plot_option_guess);
        add_guess(figure_part(figure, i), settings, &plot_option_xguess);
    }
    return true;
}

const struct option_spec plot_option_contour = {
    "contour", .type = OPTION_NUMBERS, .computed = "none",
    .help = "the values of z at which a heat map gets a line"};
const struct option_spec plot_option_zlabel = {"zlabel", .type = OPTION_TEXT,
                                               .computed = "what is drawn",
                                               .help = "the name of a heat map's colour bar"};
const struct option_spec plot_option_zrange = {"zrange", .type = OPTION_NUMBERS,
                                               .computed = "all the values",
                                               .help = "the two ends of a heat map's colour bar"};

/* Fails unless `ends`, the value of a range's option, is two numbers that can be told apart. */
static bool check_ends(const struct setting *ends, struct error *err)
{
    const char *name = ends->spec->name;
    const double min = ends->count == 2 ? ends->numbers[0] : 0;
    const double max = ends->count == 2 ? ends->numbers[1] : 0;
    if (!axis_can_draw(min) || !axis_can_draw(max) || max - min <= 1e-9 * fabs(max) + 1e-250) {
        return error_blame(err, name, "%s= takes two numbers, the lower first, as in %s=0,0.5",
                           name, name);
    }
    return true;
}

bool plot_heat_options(struct heat_choices *choices, const struct settings *settings,
                       struct error *err)
{
    const struct setting *ends = settings_find(settings, plot_option_zrange.name);
    const struct setting *levels = settings_find(settings, plot_option_contour.name);
    if (ends && !check_ends(ends, err)) {
        return false;
    }
    if (levels && levels->count > HEAT_MOST_CONTOURS) {
        return error_blame(err, "contour", "contour= takes at most %d values", HEAT_MOST_CONTOURS);
    }
    if (settings_has(settings, &plot_option_log)) {
        const size_t log = settings_choice(settings, &plot_option_log);
        if (log != LOG_Z && log != LOG_NONE) {
            return error_blame(err, "log",
                               "a heat map gives each value of x and y the same room, so it takes "
                               "only log=z or log=none");
        }
        choices->scale = log == LOG_Z ? SCALE_LOG : SCALE_LINEAR;
    }
    choices->label = settings_word(settings, &plot_option_zlabel);
    choices->range = ends ? ends->numbers : NULL;
    choices->levels = levels ? levels->numbers : NULL;
    choices->level_count = levels ? levels->count : 0;
    return true;
}

/* Applies the options `label` and `range` to one `axis` of `figure`. A range that reaches 0 turns a
 * log axis linear, and any chosen range means that the figure is no longer to scale. */
static bool choose_axis(struct figure *figure, struct axis *axis, const struct settings *settings,
                        const struct option_spec *label, const struct option_spec *range,
                        struct error *err)
{
    if (settings_has(settings, label)) {
        axis_set_label(axis, settings_word(settings, label));
    }
    const struct setting *ends = settings_find(settings, range->name);
    if (!ends) {
        return true;
    }
    if (!check_ends(ends, err)) {
        return false;
    }
    const double min = ends->numbers[0], max = ends->numbers[1];
    axis_fix(axis, min, max);
    if (min <= 0 && axis->scale == SCALE_LOG) {
        axis->scale = SCALE_LINEAR;
    }
    figure->to_scale = false;
    return true;
}

/* Applies the options for the axes and the style to one panel or frame. A guide makes both axes
 * logarithmic unless log= says otherwise, since a power law is then a straight line. */
static bool apply_to_part(struct figure *figure, const struct settings *settings, struct error *err)
{
    if (!choose_axis(figure, &figure->x, settings, &plot_option_xlabel, &plot_option_xrange, err) ||
        !choose_axis(figure, &figure->y, settings, &plot_option_ylabel, &plot_option_yrange, err)) {
        return false;
    }
    const struct setting *guides = settings_find(settings, plot_option_guide.name);
    if (guides && guides->count > MOST_GUIDES) {
        return error_blame(err, "guide", "guide= takes at most %d exponents", MOST_GUIDES);
    }
    if (guides || settings_has(settings, &plot_option_log)) {
        size_t log = LOG_XY;
        if (settings_has(settings, &plot_option_log)) {
            log = settings_choice(settings, &plot_option_log);
        }
        if (log == LOG_Z && !figure->heat.cells) {
            return error_blame(err, "log", "log=z is for a heat map, which z= draws");
        }
        figure->x.scale = log == LOG_X || log == LOG_XY ? SCALE_LOG : SCALE_LINEAR;
        figure->y.scale = log == LOG_Y || log == LOG_XY ? SCALE_LOG : SCALE_LINEAR;
    }
    for (size_t i = 0; i < figure->series_count && settings_has(settings, &plot_option_style);
         i++) {
        struct series_look *look = &figure->series[i].look;
        if (!look->thin && look->style != STYLE_SHADE) {
            look->style = (enum style)settings_choice(settings, &plot_option_style);
        }
    }
    return true;
}

bool plot_apply_options(struct figure *figure, const struct settings *settings, bool of_tables,
                        struct error *err)
{
    const struct setting *size = settings_find(settings, plot_option_size.name);
    if (size && size->count != 2) {
        return error_blame(err, "size",
                           "size= takes a width and a height in inches, as in size=6.4,3");
    }
    figure->width = size ? size->numbers[0] : 0;
    figure->height = size ? size->numbers[1] : 0;
    if (settings_has(settings, &plot_option_title)) {
        const char *title = settings_word(settings, &plot_option_title);
        if (figure->film) {
            for (size_t i = 0; i < figure->part_count; i++) {
                figure_set_title(&figure->parts[i], title);
            }
        } else {
            figure_set_title(figure, title);
        }
    }
    for (size_t i = 0; i < figure_part_count(figure); i++) {
        if (!apply_to_part(figure_part(figure, i), settings, err)) {
            return false;
        }
    }
    if (!add_guesses(figure, settings, err) || !figure_settle(figure, err)) {
        return false;
    }
    if (!figure_has_points(figure)) {
        return error_set(err, "there is nothing to draw: every value is missing or infinite");
    }
    if (of_tables) {
        figure_thin(figure);
    }
    const struct setting *guides = settings_find(settings, plot_option_guide.name);
    for (size_t i = 0; guides && i < figure_part_count(figure); i++) {
        for (size_t k = 0; k < guides->count; k++) {
            if (!figure_add_guide(figure_part(figure, i), guides->numbers[k], k + 1, err)) {
                return false;
            }
        }
    }
    return true;
}
