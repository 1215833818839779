/* Choosing the stops of the curve, averaging their readings, and making their figure. */
#include "explore/curve.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_STOPS = 14 };

/* A stop that takes longer than this is drawn only once, and ends the curve on its side. */
static const double SLOW_SECONDS = 3;

/* A bound is followed until it is this many times above or below all that was measured. */
static const double BOUND_WINDOW = 1000;

static void add_stop(struct curve *curve, double x)
{
    size_t place = 0;
    while (place < curve->stop_count && curve->stops[place].x < x) {
        place++;
    }
    if (curve->stop_count == MOST_STOPS || !isfinite(x) ||
        (place < curve->stop_count && curve->stops[place].x == x)) {
        return;
    }
    memmove(curve->stops + place + 1, curve->stops + place,
            (curve->stop_count - place) * sizeof *curve->stops);
    curve->stops[place] = (struct stop){.x = x};
    curve->stop_count++;
}

/* Adds stops at the knob's own steps, leaving out those that are too near to the one before. */
static void lay_stops(struct curve *curve, const struct knob *knob)
{
    const struct travel travel = curve->travel;
    double last = -1, x = travel.low;
    while (x < travel.high) {
        const double share = travel_share(travel, x), next = knob_step(knob, x, 1);
        if (share - last >= 1.0 / USUAL_STOPS) {
            add_stop(curve, x);
            last = share;
        }
        x = next > x ? next : travel.high;
    }
    add_stop(curve, travel.high);
}

void curve_aim(struct curve *curve, const struct knob *knobs, size_t count, size_t knob,
               double start, const struct position *position)
{
    const double now = position->values[knob].number;
    const bool fresh = curve->stop_count == 0 || curve->knob != knob ||
                       !positions_agree(&curve->around, position, count, knob);
    if (fresh) {
        *curve = (struct curve){.knob = knob, .around = *position};
    }
    if (!knob_turns(&knobs[knob])) {
        return;
    }
    if (fresh) {
        curve->travel = knob_travel(&knobs[knob], start, now);
        lay_stops(curve, &knobs[knob]);
    } else if (now < curve->travel.low || now > curve->travel.high) {
        curve->travel.low = fmin(curve->travel.low, now);
        curve->travel.high = fmax(curve->travel.high, now);
        curve->travel.logarithmic = curve->travel.logarithmic && now > 0;
    }
    add_stop(curve, now);
}

const struct stop *curve_next(const struct curve *curve, double now, size_t draws)
{
    const struct stop *best = NULL;
    double nearest = INFINITY;
    for (const struct stop *stop = curve->stops; stop < curve->stops + curve->stop_count; stop++) {
        const double distance =
            fabs(travel_share(curve->travel, stop->x) - travel_share(curve->travel, now));
        const bool better = !best || stop->draws < best->draws ||
                            (stop->draws == best->draws && distance < nearest);
        if (!stop->closed && stop->draws < draws && better) {
            best = stop;
            nearest = distance;
        }
    }
    return best;
}

/* Returns the index of `reading` among the curve's, which it joins if it is new. Returns
 * MOST_READINGS if there is no room. */
static size_t index_of(struct curve *curve, const struct reading *reading)
{
    for (size_t i = 0; i < curve->reading_count; i++) {
        if (strcmp(curve->readings[i].chart, reading->chart) == 0 &&
            strcmp(curve->readings[i].label, reading->label) == 0) {
            return i;
        }
    }
    if (curve->reading_count == MOST_READINGS) {
        return MOST_READINGS;
    }
    curve->readings[curve->reading_count] = *reading;
    return curve->reading_count++;
}

void curve_add(struct curve *curve, double x, const struct picture *picture, double seconds,
               double now)
{
    for (struct stop *stop = curve->stops; stop < curve->stops + curve->stop_count; stop++) {
        const bool beyond = (stop->x - x) * (x - now) > 0;
        stop->closed |= seconds > SLOW_SECONDS && (beyond || stop->x == x);
        if (stop->x != x) {
            continue;
        }
        stop->draws++;
        stop->closed |= !picture;
        for (size_t i = 0; picture && i < picture->reading_count; i++) {
            const size_t index = index_of(curve, &picture->readings[i]);
            if (index < MOST_READINGS && !isnan(picture->readings[i].value)) {
                stop->sums[index] += picture->readings[i].value;
                stop->counts[index]++;
            }
            if (index < MOST_READINGS && stop->draws == 1) {
                stop->verdicts[index] = picture->readings[i].verdict;
            }
        }
    }
}

void curve_refine(struct curve *curve, const struct knob *knob)
{
    for (size_t i = 0; i + 1 < curve->stop_count; i++) {
        const struct stop *stop = &curve->stops[i];
        const bool changes = stop[0].draws > 0 && stop[1].draws > 0 &&
                             memcmp(stop[0].verdicts, stop[1].verdicts, sizeof stop->verdicts) != 0;
        if (changes && !stop[0].closed && !stop[1].closed) {
            add_stop(curve, fmin(knob_step(knob, stop[0].x, 1), stop[1].x));
        }
    }
}

static double mean_at(const struct stop *stop, size_t reading)
{
    return stop->counts[reading] > 0 ? stop->sums[reading] / (double)stop->counts[reading] : NAN;
}

/* Returns the values within which a bound of `chart` may widen the vertical axis. Some bounds range
 * over hundreds of powers of ten, and would press the measurements flat. */
static struct travel bound_window(const struct curve *curve, const char *chart)
{
    double least = INFINITY, most = 0;
    for (size_t k = 0; k < curve->reading_count; k++) {
        const struct reading *reading = &curve->readings[k];
        for (size_t i = 0; i < curve->stop_count; i++) {
            const double size = fabs(mean_at(&curve->stops[i], k));
            if (!reading->look.thin && strcmp(reading->chart, chart) == 0 && size > 0) {
                least = fmin(least, size);
                most = fmax(most, size);
            }
        }
    }
    if (most == 0) {
        least = most = 1;
    }
    return (struct travel){least / BOUND_WINDOW, most * BOUND_WINDOW, false};
}

static void add_line(const struct curve *curve, size_t k, struct figure *figure)
{
    struct series_look look = curve->readings[k].look;
    look.unbounded = look.thin;
    struct series *line = figure_add(figure, curve->readings[k].label, look);
    for (size_t i = 0; i < curve->stop_count; i++) {
        const double y = mean_at(&curve->stops[i], k);
        if (!isnan(y)) {
            series_put(line, curve->stops[i].x, y);
        }
    }
}

static bool has_negatives(const struct figure *figure)
{
    for (size_t k = 0; k < figure->series_count; k++) {
        for (size_t i = 0; i < figure->series[k].count; i++) {
            if (figure->series[k].points[i].y < 0) {
                return true;
            }
        }
    }
    return false;
}

/* Settles `figure` so that its bounds widen the vertical axis only as far as `window`. The lines of
 * the bounds are unbounded, and a series of their values, moved into the window, stands in for them
 * while the axis is fitted. */
static bool settle_within(struct figure *figure, struct travel window, struct error *err)
{
    const size_t count = figure->series_count;
    struct series *stand_in = figure_add(figure, NULL, (struct series_look){.thin = true});
    bool far = false;
    for (const struct series *line = figure->series; line < figure->series + count; line++) {
        for (size_t i = 0; line->look.unbounded && i < line->count; i++) {
            const double y = line->points[i].y;
            const double size = y == 0 ? 0 : fmin(fmax(fabs(y), window.low), window.high);
            series_put(stand_in, line->points[i].x, copysign(size, y));
            far |= y > window.high || (y > 0 && y < window.low);
        }
    }
    if (far && !has_negatives(figure)) {
        figure->y.scale = SCALE_LOG;
    }
    const bool settled = figure_settle(figure, err);
    stand_in->count = 0;
    return settled;
}

/* Puts a marker on each measurement of `present`. */
static void mark_present(const struct picture *present, const char *chart, double now,
                         struct figure *figure)
{
    for (size_t k = 0; k < present->reading_count; k++) {
        const struct reading *reading = &present->readings[k];
        if (reading->look.thin || strcmp(reading->chart, chart) != 0) {
            continue;
        }
        const struct series_look look = {STYLE_POINTS, reading->look.hue, .thin = true};
        struct series *marker = figure_add(figure, NULL, look);
        series_put(marker, now, reading->value);
    }
}

static bool set_x_axis(const struct curve *curve, const struct knob *knob, struct axis *x,
                       struct error *err)
{
    const struct travel travel = curve->travel;
    x->scale = travel.logarithmic ? SCALE_LOG : SCALE_LINEAR;
    x->whole = knob->spec.type == OPTION_COUNT;
    if (knob->spec.type == OPTION_CHOICE || travel.low == travel.high) {
        x->scale = SCALE_LINEAR;
        axis_fix(x, travel.low - 0.5, travel.high + 0.5);
    } else if (travel.logarithmic) {
        const double margin = pow(travel.high / travel.low, 0.02);
        axis_fix(x, travel.low / margin, travel.high * margin);
    } else {
        const double margin = (travel.high - travel.low) * 0.02;
        axis_fix(x, travel.low - margin, travel.high + margin);
    }
    for (size_t i = 0; knob->spec.type == OPTION_CHOICE && knob->spec.choices[i]; i++) {
        if (!axis_add_name(x, knob->spec.choices[i], err)) {
            return false;
        }
    }
    return true;
}

/* Gives `figure` a span for each stretch of stops at which reading number `k` has one verdict. A
 * span ends half way to the next stop. If the verdict changes too often, the rest has no name. */
static void add_verdicts(const struct curve *curve, size_t k, struct figure *figure)
{
    const struct stop *last = NULL;
    for (const struct stop *stop = curve->stops; stop < curve->stops + curve->stop_count; stop++) {
        const char *verdict = stop->verdicts[k];
        if (!verdict) {
            continue;
        }
        if (!last) {
            figure->spans[0] = (struct figure_span){stop->x, stop->x, xstrdup(verdict)};
            figure->span_count = 1;
        } else if (verdict != last->verdicts[k] && figure->span_count < FIGURE_MAX_SPANS) {
            const double edge =
                curve->travel.logarithmic ? sqrt(last->x * stop->x) : (last->x + stop->x) / 2;
            figure->spans[figure->span_count - 1].end = edge;
            figure->spans[figure->span_count++] =
                (struct figure_span){edge, stop->x, xstrdup(verdict)};
        } else if (verdict != last->verdicts[k]) {
            free(figure->spans[figure->span_count - 1].name);
            figure->spans[figure->span_count - 1].name = NULL;
        }
        figure->spans[figure->span_count - 1].end = stop->x;
        last = stop;
    }
}

bool curve_figure(const struct curve *curve, const struct knob *knob, const char *chart,
                  const struct picture *present, double now, struct figure *figure,
                  struct error *err)
{
    const struct travel window = bound_window(curve, chart);
    for (size_t k = 0; k < curve->reading_count; k++) {
        if (strcmp(curve->readings[k].chart, chart) == 0) {
            add_line(curve, k, figure);
        }
    }
    if (present) {
        mark_present(present, chart, now, figure);
    }
    if (!set_x_axis(curve, knob, &figure->x, err) || !settle_within(figure, window, err)) {
        return false;
    }
    for (size_t k = 0; k < curve->reading_count && figure->span_count == 0; k++) {
        if (strcmp(curve->readings[k].chart, chart) == 0) {
            add_verdicts(curve, k, figure);
        }
    }
    if (figure->span_count == 0 &&
        isfinite(now)) { /* the start of a second span is drawn as an upright line */
        figure->spans[0] = (struct figure_span){figure->x.min, now, NULL};
        figure->spans[1] = (struct figure_span){now, figure->x.max, NULL};
        figure->span_count = 2;
    }
    return true;
}
