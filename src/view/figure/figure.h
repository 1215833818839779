/* What a picture shows, apart from how it is drawn. Gnuplot and the text chart both read it. */
#ifndef NLDP_VIEW_FIGURE_FIGURE_H
#define NLDP_VIEW_FIGURE_FIGURE_H

#include "base/text.h"
#include "view/figure/axis.h"
#include "view/figure/hue.h"

enum style {
    STYLE_LINES,
    STYLE_POINTS,
    STYLE_BOTH,
    STYLE_STEPS,   /* level around each point, as the top of a histogram is */
    STYLE_CLOUD,   /* many small points */
    STYLE_CROSSES, /* points of a cloud that are singled out */
};

/* The styles that a user may choose, up to STYLE_STEPS; NULL-terminated. */
extern const char *const style_names[];

/* A point that cannot be drawn breaks a line. `low` and `high` are NaN where there is no band. */
struct figure_point {
    double x, y, low, high;
};

enum { SERIES_SHAPES = 8 };

struct series_look {
    enum style style;
    enum hue hue;
    size_t shape; /* which marker, from 0 */
    size_t dash;  /* which pattern; 0 is solid */
    bool thin;
    bool coarse;    /* its specks are larger, for a picture of few pixels */
    bool unbounded; /* it is cut off at the edges, and does not move them */
};

struct series {
    char *label; /* NULL keeps it out of the key */
    struct series_look look;
    struct figure_point *points;
    size_t count, capacity;
};

/* A named part of the horizontal axis. A line marks where it starts, unless it is the first. */
struct figure_span {
    double start, end;
    const char *name; /* borrowed; may be NULL */
};

enum { FIGURE_MAX_SPANS = 8 };

/* Starts as {0}. */
struct figure {
    char *title;         /* may be NULL */
    struct text remarks; /* for the user, a line each: what could not be drawn as it is */
    struct axis x, y;
    bool to_scale; /* a unit is as long on one axis as on the other */
    struct series *series;
    size_t series_count;
    struct figure_span spans[FIGURE_MAX_SPANS];
    size_t span_count;

    /* A figure of parts has no series of its own. They are panels, which all have the same series,
     * or else the frames of a film. */
    struct figure *parts;
    size_t part_count;
    bool film;
    double width, height; /* in inches; 0 until it is settled, unless they were chosen */
};

/* The parts, or the figure itself if it has none. */
size_t figure_part_count(const struct figure *figure);
struct figure *figure_part(struct figure *figure, size_t index);

/* Adds an empty part. The pointer is valid until the next is added. */
struct figure *figure_add_part(struct figure *figure, const char *title);

/* How many panels stand side by side on paper. */
size_t figure_panels_across(const struct figure *figure);

/* The size of a settled figure's letters and marks: 1, or less where the page is small. */
double figure_lettering(const struct figure *figure);

/* The colour and marker that a method has in every figure. False if there is no such method. */
bool look_of_method(const char *name, struct series_look *look);

/* A series with room for `capacity` points, drawn over the earlier ones. The label is copied. The
 * pointer is valid until the next is added. */
MUST_CHECK struct series *figure_add(struct figure *figure, const char *label,
                                     struct series_look look, size_t capacity, struct error *err);

/* Adds a point without a band, and returns it. */
struct figure_point *series_put(struct series *series, double x, double y);

/* What a series is drawn with, from the back to the front. */
enum stroke { STROKE_BAND, STROKE_LINE, STROKE_POINT };

bool series_has_stroke(const struct series *series, enum stroke stroke);

/* Whether its points are too many to be given markers of their own. */
bool series_is_cloud(const struct series *series);

void figure_set_title(struct figure *figure, const char *title);

/* Chooses whatever scales and ranges are still open. A figure is drawn only after this. Fails if a
 * log axis was asked for where there is nothing positive. */
MUST_CHECK bool figure_settle(struct figure *figure, struct error *err);

/* Drops the points of long curves that a picture of the settled figure could not show, and remarks
 * on it. The points of a line are in order of x. */
void figure_thin(struct figure *whole);

/* Whether a settled figure has a point that can be drawn. */
bool figure_has_points(const struct figure *figure);

/* Adds to a settled figure the power law of this exponent through its first point. */
MUST_CHECK bool figure_add_guide(struct figure *figure, double exponent, size_t dash,
                                 struct error *err);

/* The axes of a settled figure on an area `aspect` times as wide as it is tall: copies, which
 * borrow their strings, with one range widened if the figure is to scale. */
void figure_axes(const struct figure *figure, double aspect, struct axis *x, struct axis *y);

void figure_free(struct figure *figure);

#endif
