/* Choosing the plane on which rows are drawn. */
#include "view/figure/plane.h"

#include "base/memory.h"
#include "numeric/vector.h"

enum { POWER_ITERATIONS = 8 };

/* The plane turns once the sine of the angle between it and a model's normal is above this. */
static const double TOLERANCE = 0.04;

/* Makes `direction` a unit vector at right angles to the unit vector `other`. Returns false if the
 * two were parallel, so that nothing is left of `direction`. */
static bool make_orthonormal(double *direction, const double *other, size_t d)
{
    vector_normalise(direction, d);
    vector_add(direction, -vector_dot(direction, other, d), other, d);
    const bool left = vector_norm(direction, d) > 1e-6;
    vector_normalise(direction, d);
    return left;
}

static void set_axis(double *direction, size_t feature, size_t d)
{
    vector_zero(direction, d);
    direction[feature] = 1;
}

/* Sets `up` to some unit vector at right angles to `across`. */
static void choose_any_up(struct plane *plane)
{
    set_axis(plane->up, fabs(plane->across[0]) < fabs(plane->across[1]) ? 0 : 1, plane->d);
    make_orthonormal(plane->up, plane->across, plane->d);
}

/* Points `across` along the covariance of x with y. For two classes, that is the direction of the
 * difference of their means. */
static void aim_at_labels(struct plane *plane, const struct rows *rows)
{
    double mean = 0;
    for (size_t i = 0; i < rows->count; i++) {
        mean += rows->y[i] / (double)rows->count;
    }
    for (size_t i = 0; i < rows->count; i++) {
        vector_add(plane->across, rows->y[i] - mean, rows_at(rows, i), plane->d);
    }
}

/* Points `up` along the direction of most spread that is at right angles to `across`, by power
 * iteration. Each row is scaled to length 1, and is weighted only by which side of the mean it is
 * on, so that a few far rows cannot decide the direction. */
static void aim_at_spread(struct plane *plane, const struct rows *rows)
{
    const size_t d = plane->d;
    choose_any_up(plane);
    for (int iteration = 0; iteration < POWER_ITERATIONS; iteration++) {
        double mean = 0, mean_side = 0;
        for (size_t i = 0; i < rows->count; i++) {
            mean += vector_dot(rows_at(rows, i), plane->up, d) / (double)rows->count;
        }
        for (size_t i = 0; i < rows->count; i++) {
            mean_side += (vector_dot(rows_at(rows, i), plane->up, d) > mean) / (double)rows->count;
        }
        vector_zero(plane->scratch, d);
        for (size_t i = 0; i < rows->count; i++) {
            const double *x = rows_at(rows, i);
            const double side = (vector_dot(x, plane->up, d) > mean) - mean_side;
            vector_add(plane->scratch, side * vector_clip_factor(x, d, 0), x, d);
        }
        if (!vector_is_finite(plane->scratch, d) ||
            !make_orthonormal(plane->scratch, plane->across, d)) {
            return;
        }
        vector_copy(plane->up, plane->scratch, d);
    }
}

bool plane_init(struct plane *plane, const struct dataset *data, const struct rows *rows,
                struct error *err)
{
    const size_t d = data->d;
    double *room = memory_alloc(3 * d, sizeof *room, "the plot", err);
    *plane = (struct plane){.d = d, .across = room, .feature = d};
    if (!room) {
        return false;
    }
    plane->up = room + d;
    plane->scratch = room + 2 * d;
    if (d == 1 || (d == 2 && data->task == TASK_CLASSIFY)) {
        plane->feature = 0;
        plane->across[0] = 1;
        plane->up[d - 1] = (double)(d - 1);
        return true;
    }
    plane->along_truth = data->generator && data->truth.members > 0;
    if (plane->along_truth) {
        vector_copy(plane->across, data->truth.w, d);
    } else {
        aim_at_labels(plane, rows);
    }
    vector_normalise(plane->across, d);
    if (!(vector_norm(plane->across, d) > 0.5)) {
        plane->feature = 0;
        set_axis(plane->across, 0, d);
    }
    aim_at_spread(plane, rows);
    return true;
}

void plane_free(struct plane *plane)
{
    memory_free(plane->across);
    *plane = (struct plane){0};
}

/* Turns the plane for a rule on one feature: that feature goes across, and the direction that went
 * across at first goes up. Returns false if the feature went across already. */
static bool follow_feature(struct plane *plane, size_t feature)
{
    if (plane->feature == feature) {
        return false;
    }
    if (plane->feature == plane->d) {
        vector_copy(plane->up, plane->across, plane->d);
    }
    plane->feature = feature;
    set_axis(plane->across, feature, plane->d);
    if (!make_orthonormal(plane->up, plane->across, plane->d)) {
        choose_any_up(plane);
    }
    return true;
}

bool plane_follow(struct plane *plane, const struct model *model)
{
    const size_t d = plane->d;
    if (d <= 2) {
        return false;
    }
    if (model->type->cuts) {
        return follow_feature(plane, model->feature);
    }
    if (model->members == 0) {
        return false; /* a curved boundary has no direction to follow */
    }
    double *normal = plane->scratch;
    vector_zero(normal, d);
    for (size_t i = 0; i < model->members; i++) {
        const double *w = model->w + i * d;
        vector_add(normal, vector_clip_factor(w, d, 0), w, d);
    }
    vector_normalise(normal, d);
    const double across = vector_dot(normal, plane->across, d),
                 up = vector_dot(normal, plane->up, d);
    const double outside = 1 - across * across - up * up;
    if (outside > TOLERANCE * TOLERANCE && make_orthonormal(normal, plane->across, d)) {
        /* Of the two ways to point, keep to the nearer, so that the picture does not flip. */
        const double sign = plane->turned && up < 0 ? -1 : 1;
        vector_scale(plane->up, sign, normal, d);
        plane->turned = true;
    }
    return false;
}
