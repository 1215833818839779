/* One axis of a figure: its scale, its range and its ticks. */
#ifndef NLDP_VIEW_FIGURE_AXIS_H
#define NLDP_VIEW_FIGURE_AXIS_H

#include "base/text.h"
#include "data/words.h"

/* How values are spaced along an axis. figure_settle replaces SCALE_AUTO by one of the others. */
enum scale { SCALE_AUTO, SCALE_LINEAR, SCALE_LOG };

enum { AXIS_MAX_STOPS = 10, AXIS_MAX_TICKS = 40 };

/* An axis, which owns its label and names. Starts as {0}. */
struct axis {
    char *label;
    enum scale scale;
    bool fixed; /* the range was chosen, not fitted */
    double min, max;
    bool whole;         /* ticks fall on whole numbers */
    bool marks_zero;    /* the range includes 0, and a line is drawn there */
    struct words names; /* if there are any, value i stands for name i */
    bool skips_names;   /* the names are in an order, so ticks for some of them will do */

    /* The values that the data take, if there are only a few. Such values make good ticks. */
    double stops[AXIS_MAX_STOPS];
    size_t stop_count;
    double zero; /* where a log axis draws 0, below every other value; 0 if it has none */
};

/* A labelled mark on an axis. */
struct tick {
    double value;
    const char *name; /* borrowed from the axis's names; NULL if the label is `numeral` */
    struct numeral numeral;
};

/* Replaces the label of `axis` with a copy of `label`, which may be NULL. */
void axis_set_label(struct axis *axis, const char *label);

/* Adds a copy of `name` to the names of `axis`, unless it is there. Fails for lack of memory. */
MUST_CHECK bool axis_add_name(struct axis *axis, const char *name, struct error *err);

/* Sets the range of `axis`, and keeps axis_fit from changing it. */
void axis_fix(struct axis *axis, double min, double max);

/* Frees the label and the names of `axis`. */
void axis_free(struct axis *axis);

/* Whether `value` can be drawn: it is not NaN, and is at most 1e250 in size. */
bool axis_can_draw(double value);

/* Sets the range of `axis`, unless it is fixed, to hold `count` sorted values that can be drawn.
 * Each end gets a margin, which is the share `margin` of the range. The scale must have been
 * chosen, and a log axis must be given a positive value. */
void axis_fit(struct axis *axis, const double *sorted, size_t count, double margin);

/* Returns the value at which `value` is drawn. That is usually `value` itself, but a log axis has a
 * special place for 0. Returns NaN if the value cannot be drawn on this axis. */
double axis_place(const struct axis *axis, double value);

/* Returns how far along the axis `value` is drawn: 0 at its start and 1 at its end, or NaN if the
 * value cannot be drawn. */
double axis_fraction(const struct axis *axis, double value);

/* Fills `ticks`, in order, and returns how many there are. An axis of numbers gets at most `most`
 * (or 2, if `most` is less), and an axis of names gets a tick for each name, unless it
 * `skips_names`. */
size_t axis_ticks(const struct axis *axis, size_t most, struct tick ticks[AXIS_MAX_TICKS]);

/* Returns the text to write at `tick`. It lasts as long as the tick and its axis do. */
const char *tick_label(const struct tick *tick);

#endif
