/* Choosing the bars of a histogram, and counting into them. */
#include "view/figure/histogram.h"

#include <math.h>

enum { MOST_CHOSEN_BINS = 60 };

/* Bars of equal width, side by side. */
struct bars {
    double first, width; /* `first` is the left edge of the first bar */
    size_t count;
};

/* Chooses bars that cover all the lists, or none if no value can be drawn. Unless `bins` is given,
 * whole numbers get bars with edges half-way between them, so that each bar covers equally many. */
static struct bars choose_bars(const struct named_list *lists, size_t count, size_t bins)
{
    double least = INFINITY, most = -INFINITY, longest = 0;
    bool whole = true;
    for (const struct named_list *list = lists; list < lists + count; list++) {
        for (const double *x = list->numbers; x < list->numbers + list->count; x++) {
            if (axis_can_draw(*x)) {
                least = fmin(least, *x);
                most = fmax(most, *x);
                whole = whole && *x == floor(*x);
            }
        }
        longest = fmax(longest, (double)list->count);
    }
    if (!(most > least)) {
        return (struct bars){least - 0.5, 1, most == least};
    }
    const double usual = fmin(ceil(2 * cbrt(longest)), MOST_CHOSEN_BINS); /* Rice's rule */
    if (whole && bins == 0) {
        const double values = most - least + 1,
                     width = values <= MOST_CHOSEN_BINS ? 1 : ceil(values / usual);
        return (struct bars){least - 0.5, width, (size_t)ceil(values / width)};
    }
    if (bins == 0) { /* put an edge at 0, so that a list of one sign has no bar across 0 */
        const double width = (most - least) / usual,
                     first = fmin(least, floor(least / width) * width);
        return (struct bars){first, width, (size_t)usual + (first < least)};
    }
    return (struct bars){least, (most - least) / (double)bins, bins};
}

/* Adds the outline of one list's histogram. An empty bar at each end brings the outline down to
 * 0. */
static void add_list(struct figure *figure, const struct named_list *list, struct bars bars,
                     const char *label)
{
    const size_t index = figure->series_count;
    const struct series_look look = {STYLE_STEPS, hue_for_curve(index), .dash = index};
    struct series *series = figure_add(figure, label, look);
    for (size_t i = 0; i < bars.count + 2; i++) {
        series_put(series, bars.first + ((double)i - 0.5) * bars.width, 0);
    }
    size_t drawn = 0;
    for (const double *x = list->numbers; x < list->numbers + list->count; x++) {
        if (axis_can_draw(*x)) {
            series->points[1 + (size_t)fmin((*x - bars.first) / bars.width, (double)bars.count - 1)]
                .y++;
            drawn++;
        }
    }
    for (size_t i = 1; drawn > 0 && i <= bars.count; i++) {
        series->points[i].y /= (double)drawn * bars.width;
    }
    if (drawn < list->count) {
        text_printf(&figure->remarks, "%.60s has %s missing or infinite value%s, left out\n",
                    list->name, format_count(list->count - drawn).text,
                    plural(list->count - drawn));
    }
}

bool histogram_figure(struct figure *figure, const struct named_list *lists, size_t count,
                      size_t bins, struct error *err)
{
    const struct bars bars = choose_bars(lists, count, bins);
    if (bars.count == 0) {
        return error_set(err, "there is nothing to draw: the list has no finite value");
    }
    for (size_t i = 0; i < count; i++) {
        add_list(figure, &lists[i], bars, count > 1 ? lists[i].name : NULL);
    }
    figure->x.scale = figure->y.scale = SCALE_LINEAR;
    axis_set_label(&figure->x, count == 1 ? lists->name : "value");
    axis_set_label(&figure->y, "density");
    return true;
}
