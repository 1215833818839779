/* The range and the ticks of an axis. */
#include "view/figure/axis.h"

#include "base/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* For sizes between these two, the arithmetic on a range and its margins cannot overflow. */
static const double LARGEST = 1e250, SMALLEST = 1e-250;

void axis_set_label(struct axis *axis, const char *label)
{
    free(axis->label);
    axis->label = label ? xstrdup(label) : NULL;
}

bool axis_add_name(struct axis *axis, const char *name, struct error *err)
{
    return words_add(&axis->names, name, strlen(name), &(uint32_t){0}, err);
}

void axis_fix(struct axis *axis, double min, double max)
{
    axis->fixed = true;
    axis->min = min;
    axis->max = max;
}

void axis_free(struct axis *axis)
{
    free(axis->label);
    words_free(&axis->names);
}

bool axis_can_draw(double value)
{
    return fabs(value) <= LARGEST;
}

/* Fits a linear range around [min, max]. If the two are nearly equal, it makes up a width. */
static void fit_linear(struct axis *axis, double min, double max, double margin)
{
    if (max - min <= 1e-9 * fabs(max) + SMALLEST) {
        const double half = axis->whole ? fmax(1, fabs(max) / 4) : fabs(max) / 4;
        axis->min = min - (half > SMALLEST ? half : 0);
        axis->max = max + (half > SMALLEST ? half : 1);
        return;
    }
    axis->min = min - margin * (max - min);
    axis->max = max + margin * (max - min);
}

/* Fits a log range around values that are not negative. If some are 0, it chooses a place for 0 a
 * little below the smallest positive value. */
static void fit_log(struct axis *axis, const double *sorted, size_t count, double margin)
{
    size_t first = 0;
    while (sorted[first] < SMALLEST && first + 1 < count) {
        first++;
    }
    double min = fmax(sorted[first], SMALLEST);
    const double max = fmax(sorted[count - 1], SMALLEST);
    if (first > 0) {
        axis->zero = min / fmin(fmax(2, pow(max / min, 0.15)), 1e10);
        min = axis->zero;
    }
    const double decades = log10(max) - log10(min);
    const double pad = decades < 1e-9 ? 2 : pow(10, margin * decades);
    axis->min = min / pad;
    axis->max = max * pad;
}

void axis_fit(struct axis *axis, const double *sorted, size_t count, double margin)
{
    if (axis->fixed) {
        return;
    }
    if (axis->names.count > 0) {
        axis->min = -0.5;
        axis->max = (double)axis->names.count - 0.5;
    } else if (count == 0) {
        axis->scale = SCALE_LINEAR;
        axis->min = 0;
        axis->max = 1;
    } else if (axis->scale == SCALE_LOG) {
        fit_log(axis, sorted, count, margin);
    } else {
        fit_linear(axis, sorted[0], sorted[count - 1], margin);
    }
}

double axis_place(const struct axis *axis, double value)
{
    if (!axis_can_draw(value)) {
        return NAN;
    }
    if (axis->scale != SCALE_LOG || value >= SMALLEST) {
        return value;
    }
    if (value < 0) {
        return NAN;
    }
    return axis->zero > 0 ? axis->zero : axis->min;
}

double axis_fraction(const struct axis *axis, double value)
{
    const double place = axis_place(axis, value);
    if (axis->scale == SCALE_LOG) {
        return (log(place) - log(axis->min)) / (log(axis->max) - log(axis->min));
    }
    return (place - axis->min) / (axis->max - axis->min);
}

const char *tick_label(const struct tick *tick)
{
    return tick->name ? tick->name : tick->numeral.text;
}

/* Writes `value` as a user would type it: 0.5, 2000, 20k, 1M or 1e-6. `top` is the largest size on
 * the axis; thousands are written with k only if `top` reaches 10k. */
static struct numeral format_tick(double value, double top, int digits)
{
    struct numeral numeral;
    const double size = fabs(value);
    if (size >= 1e6 && size < 1e9) {
        snprintf(numeral.text, sizeof numeral.text, "%.*gM", digits, value / 1e6);
    } else if (size >= 1e3 && size < 1e6 && top >= 1e4) {
        snprintf(numeral.text, sizeof numeral.text, "%.*gk", digits, value / 1e3);
    } else if (size >= 1e9) {
        snprintf(numeral.text, sizeof numeral.text, "%.*g", digits < 9 ? digits : 9, value);
    } else {
        snprintf(numeral.text, sizeof numeral.text, "%.*g", digits + (size >= 1e3), value + 0.0);
    }
    char *exponent = strchr(numeral.text, 'e');
    if (exponent) {
        snprintf(exponent, 8, "e%d", (short)strtol(exponent + 1, NULL, 10));
    }
    return numeral;
}

/* The ticks of one attempt at labelling an axis. */
struct tick_list {
    const struct axis *axis;
    struct tick *ticks;
    size_t count; /* may pass AXIS_MAX_TICKS, though only that many are stored */
    int digits;
};

/* Adds a tick at `value`, unless it is outside the range or too near a log axis's place for 0. */
static void offer(struct tick_list *list, double value)
{
    const struct axis *axis = list->axis;
    const double along = axis_fraction(axis, value);
    const bool crowds_zero = axis->zero > 0 && value > 0 && along < axis_fraction(axis, 0) + 0.08;
    if (!(along >= -1e-9 && along <= 1 + 1e-9) || crowds_zero) {
        return;
    }
    if (list->count < AXIS_MAX_TICKS) {
        const double top = fmax(fabs(axis->min), fabs(axis->max));
        list->ticks[list->count] = (struct tick){.value = axis_place(axis, value),
                                                 .numeral = format_tick(value, top, list->digits)};
    }
    list->count++;
}

/* Empties the list for a new attempt. A log axis that has a place for 0 keeps a tick there. */
static void restart(struct tick_list *list)
{
    list->count = 0;
    if (list->axis->zero > 0) {
        offer(list, 0);
    }
}

/* Puts ticks at the multiples of the smallest round step that gives at most `most` of them. */
static void offer_even(struct tick_list *list, size_t most)
{
    static const double steps[] = {1, 2, 5, 10, 20, 50, 100};
    const struct axis *axis = list->axis;
    const double least = fmax((axis->max - axis->min) / (double)(most + 1), axis->whole ? 1 : 0);
    for (size_t i = 0; i < COUNT_OF(steps) && (i == 0 || list->count > most); i++) {
        const double step = steps[i] * pow(10, floor(log10(least)));
        const double first = floor(axis->min / step);
        restart(list);
        for (int k = 0; k <= 11 * AXIS_MAX_TICKS && (first + k - 1) * step <= axis->max; k++) {
            if (axis->scale != SCALE_LOG || first + k > 0) {
                offer(list, (first + k) * step);
            }
        }
    }
}

/* Puts ticks on a log axis, more and more sparsely until there are at most `most`: at 1, 2 and 5
 * times each power of ten, then at 1 and 3 times, and then at every 1st, 2nd, 5th, 10th… power. */
static void offer_decades(struct tick_list *list, size_t most)
{
    static const double within[][3] = {{1, 2, 5}, {1, 3}, {1}};
    const int first = (int)floor(log10(list->axis->min)), last = (int)ceil(log10(list->axis->max));
    for (int attempt = 0; attempt == 0 || list->count > most; attempt++) {
        const double *factors = within[attempt < 2 ? attempt : 2];
        const int coarseness = attempt < 2 ? 0 : attempt - 2;
        const int stride = (int)(within[0][coarseness % 3] * pow(10, floor(coarseness / 3.0)));
        restart(list);
        for (int power = first; power <= last; power++) {
            for (size_t i = 0; i < 3 && factors[i] > 0 && power % stride == 0; i++) {
                offer(list, factors[i] * pow(10, power));
            }
        }
    }
}

/* Puts ticks at the few values that the data take. Returns false if there are none, or if they are
 * too many or too close together. */
static bool offer_stops(struct tick_list *list, size_t most)
{
    const struct axis *axis = list->axis;
    list->count = 0;
    for (size_t i = 0; i < axis->stop_count; i++) {
        if (i > 0 && axis_fraction(axis, axis->stops[i]) - axis_fraction(axis, axis->stops[i - 1]) <
                         0.7 / (double)most) {
            return false;
        }
        offer(list, axis->stops[i]);
    }
    return list->count > 0 && list->count <= most;
}

size_t axis_ticks(const struct axis *axis, size_t most, struct tick ticks[AXIS_MAX_TICKS])
{
    most = size_min(size_max(most, 2), AXIS_MAX_TICKS);
    if (axis->names.count > 0) {
        const size_t stride = axis->skips_names ? size_groups(axis->names.count, most) : 1;
        const size_t count = size_min(size_groups(axis->names.count, stride), AXIS_MAX_TICKS);
        for (size_t i = 0; i < count; i++) {
            const uint32_t code = (uint32_t)(i * stride);
            ticks[i] = (struct tick){.value = code, .name = words_at(&axis->names, code)};
        }
        return count;
    }
    struct tick_list list = {axis, ticks, .digits = 3};
    if (offer_stops(&list, most)) {
        return list.count;
    }
    list.digits = 12;
    if (axis->scale == SCALE_LOG && axis->max >= 8 * axis->min) {
        offer_decades(&list, most);
    } else {
        offer_even(&list, most);
    }
    return size_min(list.count, most);
}
