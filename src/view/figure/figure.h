/* A figure says what a picture shows, and nothing about how it is drawn.
 *
 * A figure is made in three steps. Some code adds series of points to it. Then figure_settle
 * chooses the scales and ranges, after which the figure is called settled. Last, a renderer draws
 * it: view/text/ in character cells, or view/gnuplot/ as a picture. */
#ifndef NLDP_VIEW_FIGURE_FIGURE_H
#define NLDP_VIEW_FIGURE_FIGURE_H

#include "base/text.h"
#include "view/figure/axis.h"
#include "view/figure/hue.h"

/* How the points of a series are drawn. */
enum style {
    STYLE_LINES,
    STYLE_POINTS,
    STYLE_BOTH,    /* lines, with a marker at each point */
    STYLE_STEPS,   /* level around each point, as the top of a histogram is */
    STYLE_CLOUD,   /* many small points */
    STYLE_CROSSES, /* points of a cloud that are singled out */
    STYLE_SHADE, /* the corners of polygons, each ended by a NaN, that are shaded behind all else */
};

/* The styles that a user may choose, up to STYLE_STEPS; NULL-terminated. */
extern const char *const style_names[];

/* One point of a series. `low` and `high` are the ends of a band of uncertainty around y, or NaN if
 * it has no band. A point that cannot be drawn, such as NaN, breaks the line. */
struct figure_point {
    double x, y, low, high;
};

/* The number of different markers. */
enum { SERIES_SHAPES = 8 };

/* What tells a series from the others to the eye. */
struct series_look {
    enum style style;
    enum hue hue;
    size_t shape;   /* which marker, from 0 */
    size_t dash;    /* which pattern; 0 is solid */
    bool thin;      /* a thin line, for a curve that is only there for reference */
    bool coarse;    /* a cloud's points are drawn larger, for a picture of few pixels */
    bool unbounded; /* the series is cut off at the edges, and the ranges ignore it */
};

/* One curve, or one cloud of points. It belongs to a figure. */
struct series {
    char *label; /* NULL keeps it out of the key */
    struct series_look look;
    struct figure_point *points;
    size_t count, capacity;
};

/* A named stretch of the horizontal axis, such as a stage of a run. A line marks where each span
 * starts, except for the first span. */
struct figure_span {
    double start, end;
    char *name; /* the figure's; may be NULL */
};

enum { FIGURE_MAX_SPANS = 8 };

/* The cells of a heat map, which lie behind its series. Cell (i, j) is a square of side 1 about the
 * point (i, j). */
struct heat {
    size_t columns, rows;
    double *cells; /* row by row from the bottom, with NaN for a blank; NULL if there is no map */
    struct axis z; /* the colour bar, which is the same in all panels */
};

enum { HEAT_DIGITS = 2 }; /* of a value that is written in its cell */

/* Returns how deep the colour of `value` is, from 0 to 1, or NaN if its cell is left blank. A value
 * beyond an end of the colour bar has the colour of that end. */
double heat_depth(const struct heat *heat, double value);

/* Returns `value` as a heat map writes it: with `digits` significant digits, but with all those
 * before the point up to a million. A missing value is written as nothing. */
struct numeral heat_numeral(double value, int digits);

struct tree_outline;

/* A figure, which owns its strings, series, cells, tree and parts. Starts as {0}, and ends in
 * figure_free. */
struct figure {
    char *title;         /* may be NULL */
    struct text remarks; /* for the user, a line each: what could not be drawn as it is */
    struct axis x, y;
    bool to_scale; /* a unit is as long on one axis as on the other */
    struct series *series;
    size_t series_count;
    struct figure_span spans[FIGURE_MAX_SPANS];
    size_t span_count;
    struct heat heat;
    struct tree_outline *tree; /* a decision tree to draw in place of axes and series, or NULL */

    /* A figure that has parts has no series of its own. The parts are the frames of a film if
     * `film` is set. Otherwise they are panels side by side, which share one key. */
    struct figure *parts;
    size_t part_count;
    bool film;
    double width, height; /* in inches; 0 until it is settled, unless they were chosen */
};

/* Returns the number of parts. A figure without parts counts as its own single part. */
size_t figure_part_count(const struct figure *figure);

/* Returns part number `index`, or `figure` itself if it has no parts. The part stays the
 * figure's. */
struct figure *figure_part(struct figure *figure, size_t index);

/* Adds an empty part with a copy of `title`, which may be NULL. The part stays the figure's, and
 * the pointer is valid until the next part is added. */
struct figure *figure_add_part(struct figure *figure, const char *title);

/* Returns how many panels stand side by side in a picture. If the size of the picture is known, it
 * is the number that gives the panels the most room. */
size_t figure_panels_across(const struct figure *figure);

/* Returns the factor for the size of a settled figure's letters and markers: 1, or as little as 0.5
 * where the page or its panels are small. */
double figure_lettering(const struct figure *figure);

/* Sets the hue and shape of `look` to those that the learning method `name` has in every figure.
 * Returns false, leaving `look` alone, if there is no such method. */
bool look_of_method(const char *name, struct series_look *look);

/* Adds an empty series, to be drawn over the earlier series. `label` is copied. The series stays
 * the figure's, and the pointer is valid until the next series is added. */
struct series *figure_add(struct figure *figure, const char *label, struct series_look look);

/* Adds the point (x, y), without a band. Returns the point, which is valid until the next is added,
 * so that the caller can give it a band. Points are not counted against the memory limit, so a
 * caller whose points have no bound asks memory_admits first. */
struct figure_point *series_put(struct series *series, double x, double y);

/* What a series is drawn with, from the back to the front. */
enum stroke { STROKE_BAND, STROKE_LINE, STROKE_POINT };

/* Whether drawing `series` takes this kind of stroke. Shading takes none of them. */
bool series_has_stroke(const struct series *series, enum stroke stroke);

/* Whether `series` is drawn as a cloud of specks, because its points are too many for markers. */
bool series_is_cloud(const struct series *series);

/* Replaces the title of `figure` with a copy of `title`, which may be NULL. */
void figure_set_title(struct figure *figure, const char *title);

/* Chooses just the scales that are still open, so that a series added later cannot sway them. Fails
 * as figure_settle does. */
MUST_CHECK bool figure_choose_scales(struct figure *figure, struct error *err);

/* Chooses the scales, ranges and size that are still open, and adds a remark about any points that
 * cannot be drawn. Fails if a log axis was asked for that cannot be one, or for lack of memory; the
 * figure can then only be freed. */
MUST_CHECK bool figure_settle(struct figure *figure, struct error *err);

/* Drops those points of a settled figure's long series that a picture could not show, and adds a
 * remark that says so. The points of each line must be in order of x. */
void figure_thin(struct figure *whole);

/* Whether a settled figure has a point that can be drawn. */
bool figure_has_points(const struct figure *figure);

/* Adds to a settled figure the line y = c·x^exponent, in pattern `dash`, through the figure's first
 * point whose x and y are positive. Fails if there is no such point. */
MUST_CHECK bool figure_add_guide(struct figure *figure, double exponent, size_t dash,
                                 struct error *err);

/* Fills `x` and `y` with the axes of a settled figure, for an area `aspect` times as wide as it is
 * tall. If the figure is to scale, one range is widened to fill the area. The copies borrow the
 * figure's strings, so do not free them. */
void figure_axes(const struct figure *figure, double aspect, struct axis *x, struct axis *y);

/* Frees everything that `figure` owns, and leaves it as {0}. */
void figure_free(struct figure *figure);

#endif
