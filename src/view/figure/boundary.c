/* Straight boundaries of models, and the polygons in which a model says +1. */
#include "view/figure/boundary.h"

#include "base/memory.h"
#include "data/models/vote.h"
#include "numeric/vector.h"
#include "view/figure/contour.h"

#include <stdlib.h>

enum {
    DIRECTIONS = 1440, /* the directions in which a vote is asked for its label */
    ARC = 60,          /* the directions between two corners on the far edge of a shaded wedge */
    MOST_RAYS = 16,    /* of one vote */
};

/* Returns a distance from the origin that is outside the picture, even after its axes are
 * widened. */
static double reach(const struct figure *figure)
{
    return 10 *
           (fabs(figure->x.min) + fabs(figure->x.max) + fabs(figure->y.min) + fabs(figure->y.max));
}

/* The function a·across + b·up on the plane, which is drawn out to the distance `reach`. */
struct slope {
    double a, b, reach;
};

/* Puts one end of the line on which `slope` equals `level`. `end` is 1 or -1, for the two ends. */
static void put_end(struct series *series, struct slope slope, double level, double end)
{
    const double norm = hypot(slope.a, slope.b), a = slope.a / norm, b = slope.b / norm;
    const double distance = fmin(fmax(level / norm, -slope.reach), slope.reach);
    series_put(series, a * distance + end * slope.reach * b, b * distance - end * slope.reach * a);
}

/* Whether `slope` changes over the plane. If it does not, its lines do not cross the plane. */
static bool crosses_plane(struct slope slope)
{
    return hypot(slope.a, slope.b) > 1e-12;
}

/* Puts the line on which `slope` equals `level`. */
static void put_line(struct series *series, struct slope slope, double level)
{
    if (crosses_plane(slope) && isfinite(level)) {
        put_end(series, slope, level, 1);
        put_end(series, slope, level, -1);
        series_put(series, NAN, NAN);
    }
}

/* Puts the polygon in which `slope` lies between `low` and `high`, which may be infinite. */
static void put_strip(struct series *series, struct slope slope, double low, double high)
{
    if (crosses_plane(slope)) {
        put_end(series, slope, low, 1);
        put_end(series, slope, low, -1);
        put_end(series, slope, high, -1);
        put_end(series, slope, high, 1);
        series_put(series, NAN, NAN);
    }
}

static struct slope slope_of(const struct figure *figure, const struct plane *plane,
                             const double *w)
{
    return (struct slope){vector_dot(w, plane->across, plane->d),
                          vector_dot(w, plane->up, plane->d), reach(figure)};
}

static double angle_of(size_t direction)
{
    return 2 * M_PI * ((double)direction + 0.5) / DIRECTIONS;
}

/* Sets `positive[i]` to whether `vote` says +1 in direction i from the origin. A vote of halfspaces
 * has one label all along such a ray. */
static void poll_directions(bool positive[DIRECTIONS], const struct plane *plane,
                            const struct model *vote)
{
    const struct model flat = {&model_vote, .d = 2, .members = vote->members,
                               .w = xcalloc(2 * vote->members, sizeof *vote->w)};
    for (size_t i = 0; i < vote->members; i++) {
        flat.w[2 * i] = vector_dot(vote->w + i * vote->d, plane->across, vote->d);
        flat.w[2 * i + 1] = vector_dot(vote->w + i * vote->d, plane->up, vote->d);
    }
    for (size_t i = 0; i < DIRECTIONS; i++) {
        positive[i] = model_label(&flat, (const double[]){cos(angle_of(i)), sin(angle_of(i))}) > 0;
    }
    free(flat.w);
}

static void put_far(struct series *series, size_t direction, double distance)
{
    series_put(series, distance * cos(angle_of(direction)), distance * sin(angle_of(direction)));
}

/* Puts the rays at which the label changes into `rays`, and the wedges between them that are
 * positive into `side`, which may be NULL. */
static void put_vote(struct series *rays, struct series *side, const bool positive[DIRECTIONS],
                     double distance)
{
    for (size_t first = 0, end = 0, count = 0; first < DIRECTIONS; first = end) {
        while (end < DIRECTIONS && positive[end] == positive[first]) {
            end++;
        }
        if (positive[end % DIRECTIONS] != positive[first] && count < MOST_RAYS) {
            count++;
            series_put(rays, 0, 0);
            put_far(rays, end, distance);
            series_put(rays, NAN, NAN);
        }
        if (side && positive[first]) {
            series_put(side, 0, 0);
            for (size_t i = first; i < end; i += ARC) {
                put_far(side, i, distance);
            }
            put_far(side, end, distance);
            series_put(side, NAN, NAN);
        }
    }
}

/* Puts the strips between the `count` `cuts` of a rule on one feature in which it says +1. */
static void put_positive_strips(struct series *side, struct slope slope, const struct model *model,
                                const double *cuts, size_t count)
{
    double *row = xcalloc(model->d, sizeof *row);
    for (size_t i = 0; i <= count; i++) {
        const double low = i > 0 ? cuts[i - 1] : -INFINITY, high = i < count ? cuts[i] : INFINITY;
        const double from = fmax(low, -slope.reach), to = fmin(high, slope.reach);
        row[model->feature] = (from + to) / 2;
        if (from < to && model_label(model, row) > 0) {
            put_strip(side, slope, low, high);
        }
    }
    free(row);
}

static bool is_straight(const struct model *model)
{
    return model->members > 0 || model->type->cuts;
}

/* Puts a straight boundary into `line`, and its +1 side into `side`, which may be NULL. */
static void put_model(struct series *line, struct series *side, const struct figure *figure,
                      const struct plane *plane, const struct model *model)
{
    if (model->members > 1) {
        bool positive[DIRECTIONS];
        poll_directions(positive, plane, model);
        put_vote(line, side, positive, reach(figure));
    } else if (model->members == 1) {
        const struct slope slope = slope_of(figure, plane, model->w);
        put_line(line, slope, 0);
        if (side) {
            put_strip(side, slope, 0, INFINITY);
        }
    } else {
        double cuts[MODEL_MOST_CUTS];
        const size_t cut_count = model->type->cuts(model, cuts);
        const struct slope slope = {plane->across[model->feature], plane->up[model->feature],
                                    reach(figure)};
        for (size_t i = 0; i < cut_count; i++) {
            put_line(line, slope, cuts[i]);
        }
        if (side) {
            put_positive_strips(side, slope, model, cuts, cut_count);
        }
    }
}

bool boundary_add(struct figure *figure, const struct plane *plane, const struct rows *rows,
                  struct boundary boundary, struct error *err)
{
    const struct model *model = boundary.model;
    boundary.look.unbounded = true;
    if (model->type->partial) {
        return true; /* labels for some rows give no boundary */
    }
    if (boundary.side_label) {
        figure_add(figure, boundary.side_label,
                   (struct series_look){STYLE_SHADE, HUE_SKY, .unbounded = true});
    }
    struct series *line = figure_add(figure, boundary.label, boundary.look);
    struct series *side = boundary.side_label ? line - 1 : NULL;
    if (is_straight(model)) {
        put_model(line, side, figure, plane, model);
        return true;
    }
    if (side) {
        /* A traced shade ends at the figure's ranges. To widen one would show an edge that the
         * model does not have. */
        figure->to_scale = false;
    }
    return contour_put(line, side, figure, plane, rows, model, err);
}

void boundary_add_several(struct figure *figure, const struct plane *plane,
                          const struct model *models, size_t count, const char *label)
{
    const struct series_look look = {STYLE_LINES, HUE_GREEN, .thin = true, .unbounded = true};
    struct series *lines = figure_add(figure, label, look);
    for (size_t i = 0; i < count; i++) {
        if (is_straight(&models[i])) {
            put_model(lines, NULL, figure, plane, &models[i]);
        }
    }
}
