/* The curve: the readings of a scene at other values of one knob, which fill in while the user
 * rests. Each value is a "stop", and a stop's readings are means over several draws of noise. */
#ifndef NLDP_EXPLORE_CURVE_H
#define NLDP_EXPLORE_CURVE_H

#include "explore/knob.h"
#include "explore/picture.h"

enum { MOST_STOPS = 48 };

/* One value of the knob, and what has been measured there. */
struct stop {
    double x;
    size_t draws;
    bool closed;                /* it failed or is too slow, and gets no more draws */
    double sums[MOST_READINGS]; /* in the order of the curve's readings */
    size_t counts[MOST_READINGS];
    const char *verdicts[MOST_READINGS]; /* those of the first draw, as in struct reading */
};

/* A curve owns no memory. */
struct curve {
    size_t knob;
    struct position around; /* where the other knobs stand */
    struct travel travel;
    struct stop stops[MOST_STOPS]; /* in order of x */
    size_t stop_count;
    struct reading readings[MOST_READINGS]; /* their names and looks */
    size_t reading_count;
};

/* Makes `curve` follow knob number `knob` of the `count` in `knobs`, from `position`. What it has
 * measured is kept, unless it followed another knob or another knob has moved. `start` is where the
 * knob stood at first. */
void curve_aim(struct curve *curve, const struct knob *knobs, size_t count, size_t knob,
               double start, const struct position *position);

/* Returns the stop to measure next: of those with the fewest draws, the nearest to the value `now`.
 * Returns NULL once each stop has had `draws`. The stop stays the curve's. */
const struct stop *curve_next(const struct curve *curve, double now, size_t draws);

/* Adds the readings of `picture` to the stop at `x`, if the curve still has one. A NULL picture
 * means that the commands failed there. If they took many `seconds`, the stops that lie beyond `x`,
 * as seen from the value `now`, are given up. */
void curve_add(struct curve *curve, double x, const struct picture *picture, double seconds,
               double now);

/* Adds a stop where a verdict changes between two stops, unless they are one step of `knob` apart.
 * A verdict that lasts for only a step or two is thus found. */
void curve_refine(struct curve *curve, const struct knob *knob);

/* Fills the empty `figure` with the readings of `curve` that belong to the chart called `chart`,
 * and settles it. The readings of `present`, if it is not NULL, are marked at the value `now`. Each
 * stretch of one verdict is a named span. The
 * caller frees the figure. Fails only for lack of memory. */
MUST_CHECK bool curve_figure(const struct curve *curve, const struct knob *knob, const char *chart,
                             const struct picture *present, double now, struct figure *figure,
                             struct error *err);

#endif
