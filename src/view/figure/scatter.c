/* The figure of a data set: rows on a plane, and the boundaries of models.
 *
 * The rows are projected onto the plane (see plane.h), and they alone decide the ranges of the
 * axes. Everything else is an unbounded series, which the renderer cuts off at the edges. */
#include "view/figure/scatter.h"

#include "base/memory.h"
#include "data/models/vote.h"
#include "data/recipe.h"
#include "numeric/vector.h"
#include "run/measure.h"
#include "run/predict.h"
#include "view/figure/boundary.h"

#include <gsl/gsl_sort_double.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_NUMBERS = 1000000, /* in the rows drawn, which bounds the work for a frame */
    ROWS_FOR_PLANE = 1000,
    MOST_MEMBERS = 25,
    MOST_STEMS = 200,
};

/* Returns up to `most` of the rows to draw. They stay the data set's. */
static struct rows first_rows(const struct scatter *scatter, size_t most)
{
    const struct dataset *data = scatter->data;
    const struct dataset_part *part = &data->parts[scatter->part];
    const size_t count = size_min(size_min(most, MOST_NUMBERS / data->d), part->count);
    return (struct rows){part->x, part->y, count, data->d};
}

bool scatter_init(struct scatter *scatter, const struct dataset *data, struct error *err)
{
    const struct dataset_part *parts = data->parts;
    *scatter = (struct scatter){data, PART_PRIVATE, .across = {NAN, NAN}, .up = {NAN, NAN}};
    if (parts[PART_PUBLIC].count > 0 && parts[PART_PUBLIC].y) {
        scatter->part = PART_PUBLIC;
    } else if (parts[PART_TEST].count > 0) {
        scatter->part = PART_TEST;
    }
    const struct rows rows = first_rows(scatter, ROWS_FOR_PLANE);
    if (rows.count == 0) {
        return error_set(err, "the data set has no labelled rows to draw");
    }
    return plane_init(&scatter->plane, data, &rows, err);
}

void scatter_free(struct scatter *scatter)
{
    plane_free(&scatter->plane);
}

const char *scatter_part_name(const struct scatter *scatter)
{
    return part_names[scatter->part];
}

const char *scatter_class_name(const struct scatter *scatter, bool positive)
{
    const struct recipe *recipe = scatter->data->recipe;
    if (recipe && recipe->label.classes[positive]) {
        return recipe->label.classes[positive];
    }
    return positive ? "+1" : "−1";
}

void scatter_put(struct series *series, const struct scatter *scatter, const double *x,
                 double label, size_t i)
{
    const struct plane *plane = &scatter->plane;
    double up = label;
    if (scatter->data->task == TASK_CLASSIFY && plane->d == 1) {
        /* Multiples of the golden ratio spread the rows over the height of a strip. */
        up = (label + 1) / 2 + 0.7 * (fmod((double)i * 0.6180339887498949, 1) - 0.5);
    } else if (scatter->data->task == TASK_CLASSIFY) {
        up = vector_dot(x, plane->up, plane->d);
    }
    series_put(series, vector_dot(x, plane->across, plane->d), up);
}

/* Adds a cloud of rows for each class, or a single cloud if the labels are real. */
static void add_rows(const struct scatter *scatter, struct figure *figure, const struct rows *rows)
{
    const bool classes = scatter->data->task == TASK_CLASSIFY;
    for (size_t side = classes ? 0 : 1; side < 2; side++) {
        const bool positive = side == 1;
        const struct series_look look = {STYLE_CLOUD, hue_of_class(positive), .shape = !positive};
        const char *label = "labels";
        if (classes) {
            label = scatter_class_name(scatter, positive);
        }
        struct series *cloud = figure_add(figure, label, look);
        for (size_t i = 0; i < rows->count; i++) {
            if (!classes || (rows->y[i] > 0) == positive) {
                scatter_put(cloud, scatter, rows_at(rows, i), rows->y[i], i);
            }
        }
    }
}

/* Widens `needed` to hold `values`, except for the few far outliers that real data has. It sorts
 * the values. */
static void include_bulk(struct extent *needed, double *values, size_t count)
{
    if (count == 0) {
        return;
    }
    gsl_sort(values, 1, count);
    const double low = values[count / 20], high = values[count - 1 - count / 20];
    const double fence = high > low ? (high - low) * 0.7 : INFINITY;
    needed->min = fmin(needed->min, fmax(values[0], low - fence));
    needed->max = fmax(needed->max, fmin(values[count - 1], high + fence));
}

/* Makes `extent` hold `needed`. An extent grows at once, but shrinks only when less than half of it
 * is needed, as happens after the plane has turned. */
static void update_extent(struct extent *extent, struct extent needed)
{
    const double width = needed.max - needed.min;
    const bool spread = width > 1e-9 * (1 + fabs(needed.max));
    const double pad = spread ? width / 25 : 1 + fabs(needed.max);
    if (spread && 2 * width < extent->max - extent->min) {
        *extent = (struct extent){NAN, NAN};
    }
    extent->min = needed.min >= extent->min ? extent->min : needed.min - pad;
    extent->max = needed.max <= extent->max ? extent->max : needed.max + pad;
}

static void fix_axes(const struct scatter *scatter, struct figure *figure)
{
    axis_fix(&figure->x, scatter->across.min, scatter->across.max);
    axis_fix(&figure->y, scatter->up.min, scatter->up.max);
    figure->x.scale = figure->y.scale = SCALE_LINEAR;
    /* Angles mean something only where the features have a common unit. */
    const double ratio = (figure->x.max - figure->x.min) / (figure->y.max - figure->y.min);
    const struct dataset *data = scatter->data;
    figure->to_scale =
        data->generator && data->task == TASK_CLASSIFY && data->d > 1 && ratio > 0.25 && ratio < 4;
}

/* Fixes the ranges of the axes around the clouds, which have `count` rows in all. Outliers are
 * judged within each class, so that a rare class is not left out as outliers of the other. */
static void frame_rows(struct scatter *scatter, struct figure *figure, size_t count)
{
    double *values = xcalloc(2 * count + 1, sizeof *values);
    struct extent across = {NAN, NAN}, up = {NAN, NAN};
    for (size_t i = 0; i < figure->series_count; i++) {
        const struct series *cloud = &figure->series[i];
        for (size_t k = 0; k < cloud->count; k++) {
            values[k] = axis_can_draw(cloud->points[k].x) ? cloud->points[k].x : 0;
            values[count + k] = axis_can_draw(cloud->points[k].y) ? cloud->points[k].y : 0;
        }
        include_bulk(&across, values, cloud->count);
        include_bulk(&up, values + count, cloud->count);
    }
    free(values);
    update_extent(&scatter->across, across);
    update_extent(&scatter->up, up);
    fix_axes(scatter, figure);
}

static void name_feature(struct axis *axis, const struct dataset *data, size_t feature)
{
    const char *const *names = dataset_feature_names(data);
    char *name =
        names ? text_format("feature %s", names[feature]) : text_format("x%zu", feature + 1);
    axis_set_label(axis, name);
    free(name);
}

static bool name_axes(const struct scatter *scatter, struct figure *figure, struct error *err)
{
    const struct plane *plane = &scatter->plane;
    const struct dataset *data = scatter->data;
    if (plane->feature < data->d) {
        name_feature(&figure->x, data, plane->feature);
    } else if (plane->along_truth) {
        axis_set_label(&figure->x, "along w*");
    } else if (data->task == TASK_CLASSIFY) {
        axis_set_label(&figure->x, "along the class means");
    } else {
        axis_set_label(&figure->x, "along the trend");
    }
    if (data->task == TASK_REGRESS || data->d == 1) {
        axis_set_label(&figure->y, "label");
    } else if (data->d == 2) {
        name_feature(&figure->y, data, 1);
    } else if (plane->feature < data->d) {
        axis_set_label(&figure->y, "the other features");
    } else {
        axis_set_label(&figure->y,
                       plane->turned ? "at right angles, toward w" : "at right angles, widest");
    }
    if (data->task == TASK_REGRESS || data->d > 1) {
        return true;
    }
    /* With one feature, the y axis names the two strips. */
    return axis_add_name(&figure->y, scatter_class_name(scatter, false), err) &&
           axis_add_name(&figure->y, scatter_class_name(scatter, true), err);
}

/* Adds a thin line for each of the committee's first members. */
static void add_members(const struct scatter *scatter, struct figure *figure,
                        const struct model *committee, const char *label)
{
    struct model members[MOST_MEMBERS];
    const size_t count = size_min(committee->members, MOST_MEMBERS);
    for (size_t i = 0; i < count; i++) {
        members[i] = model_member(committee, i);
    }
    boundary_add_several(figure, &scatter->plane, members, count, label);
}

/* Adds a cross on each row to which the learner gave a wrong label. A label of 0 is none yet. */
static void add_mislabelled(const struct scatter *scatter, struct figure *figure,
                            const struct rows *rows, const struct named_value *labels,
                            const char *label)
{
    const struct series_look look = {STYLE_CROSSES, HUE_VERMILION, .unbounded = true};
    struct series *crosses = NULL;
    for (size_t i = 0; i < size_min(rows->count, labels->count); i++) {
        if (labels->numbers[i] * rows->y[i] < 0) {
            crosses = crosses ? crosses : figure_add(figure, label, look);
            scatter_put(crosses, scatter, rows_at(rows, i), rows->y[i], i);
        }
    }
}

/* Adds a vertical stem on each public row in use. Its length shows the row's weight, and it points
 * down if the weight is negative. With one feature the stems stand between the two strips. */
static void add_weights(const struct scatter *scatter, struct figure *figure,
                        const struct named_value *weights)
{
    const struct points public = dataset_public(scatter->data);
    const size_t count = size_min(weights->count, MOST_STEMS);
    double heaviest = 1e-300;
    for (size_t i = 0; i < count; i++) {
        heaviest = fmax(heaviest, fabs(weights->numbers[i]));
    }
    const struct series_look look = {STYLE_LINES, HUE_GREEN, .thin = true, .unbounded = true};
    char *label = text_format(
        "%ss to ±%s", weights->name,
        format_number(heaviest < 10 ? heaviest : round(heaviest), heaviest < 10 ? 2 : 6).text);
    struct series *stems = figure_add(figure, label, look);
    free(label);
    const double length = (scatter->up.max - scatter->up.min) / 4 / heaviest;
    for (size_t i = 0; i < count; i++) {
        const double *x = points_at(&public, i);
        const double across = vector_dot(x, scatter->plane.across, public.d);
        const double up = public.d == 1 ? 0.5 : vector_dot(x, scatter->plane.up, public.d);
        series_put(stems, across, up);
        series_put(stems, across, up + length * weights->numbers[i]);
        series_put(stems, NAN, NAN);
    }
}

/* Adds a run's predictions of real labels, as a cloud that narrows to a line as the model nears the
 * truth. */
static void add_predictions(const struct scatter *scatter, struct figure *figure,
                            const struct rows *rows, const struct named_run *named, enum hue hue)
{
    const struct series_look look = {STYLE_CLOUD, hue, .shape = 2, .unbounded = true};
    struct series *cloud = figure_add(figure, named->label, look);
    for (size_t i = 0; i < rows->count; i++) {
        const double *x = rows_at(rows, i);
        series_put(cloud, vector_dot(x, scatter->plane.across, rows->d),
                   model_score(run_model(named->run), x));
    }
}

/* Adds what the learner of `run` publishes for a picture: its committee or another model from along
 * the way, its weights on the public rows, and the rows that it labelled wrongly. Only the first
 * run shows these, since more would crowd the picture. */
static bool add_workings(const struct scatter *scatter, struct figure *figure,
                         const struct rows *rows, const struct run *run, struct error *err)
{
    const struct named_value drawn = learner_value_for(run->learner, USE_BOUNDARY);
    const struct named_value labels = learner_value_for(run->learner, USE_LABELS);
    const struct named_value weights = learner_value_for(run->learner, USE_WEIGHTS);
    const bool vote = model_is_vote(drawn.model);
    const bool labelled =
        labels.numbers && run->data == scatter->data && scatter->part == PART_PUBLIC;
    const struct series_look look = {STYLE_LINES, HUE_PURPLE, .shape = 1};
    if (vote) {
        add_members(scatter, figure, drawn.model, drawn.meaning);
    }
    if (weights.numbers && run->data == scatter->data) {
        add_weights(scatter, figure, &weights);
    }
    if (labelled) {
        add_mislabelled(scatter, figure, rows, &labels,
                        vote ? "rows the vote gets wrong" : "rows given a wrong label");
    }
    if (drawn.model && !vote) {
        return boundary_add(figure, &scatter->plane, rows,
                            (struct boundary){drawn.model, drawn.meaning, look, NULL}, err);
    }
    return true;
}

/* Returns the run's name in the key, with its model's error on the test rows of `data` if there are
 * any. The caller frees it. */
static char *label_with_error(const struct dataset *data, const struct named_run *named)
{
    const struct rows test = dataset_test(data);
    const double error = named->run->data == data
                             ? run_error(named->run)
                             : model_error(run_model(named->run), &test, data->task);
    if (isnan(error)) {
        return xstrdup(named->label);
    }
    return text_format("%s, error %s", named->label, format_number(error, 3).text);
}

/* Adds the model of run number `index`. Only the first run has its +1 side shaded, since two
 * shadings could not be told apart. */
static bool add_run(const struct scatter *scatter, struct figure *figure, const struct rows *rows,
                    const struct named_run *runs, size_t count, size_t index, struct error *err)
{
    static const enum hue hues[] = {HUE_INK, HUE_PURPLE, HUE_GREEN, HUE_VERMILION, HUE_BLUE};
    const struct named_run *named = &runs[index];
    char *label = label_with_error(scatter->data, named);
    bool ok = true;
    if (scatter->data->task == TASK_CLASSIFY) {
        /* A label such as "a: moment, ε=1 local" starts with the run's name. */
        const int name = count > 1 ? (int)strcspn(named->label, ":,") : 0;
        char *side = text_format("%.*s%ssays %s", name, named->label, name > 0 ? " " : "",
                                 scatter_class_name(scatter, true));
        const struct series_look look = {STYLE_LINES, hues[index % COUNT_OF(hues)], .shape = index,
                                         .dash = index / COUNT_OF(hues)};
        const struct boundary boundary = {run_model(named->run), label, look,
                                          index == 0 ? side : NULL};
        ok = boundary_add(figure, &scatter->plane, rows, boundary, err);
        free(side);
    } else {
        add_predictions(scatter, figure, rows, &(struct named_run){named->run, label},
                        hue_for_curve(index + 1));
    }
    free(label);
    return ok;
}

bool scatter_add_run(const struct scatter *scatter, struct figure *figure, size_t most,
                     const struct named_run *named, struct error *err)
{
    const struct rows rows = first_rows(scatter, most);
    return add_run(scatter, figure, &rows, named, 1, 0, err);
}

/* Adds the true rule, the workings of the first run, and the model of every run. */
static bool add_models(const struct scatter *scatter, struct figure *figure,
                       const struct rows *rows, const struct named_run *runs, size_t count,
                       struct error *err)
{
    const struct dataset *data = scatter->data;
    const bool classes = data->task == TASK_CLASSIFY;
    const struct series_look truth = {STYLE_LINES, HUE_GREY, .dash = 1, .thin = true};
    bool ok = true;
    if (classes && data->truth.type) {
        ok = boundary_add(figure, &scatter->plane, rows,
                          (struct boundary){&data->truth, "truth", truth, NULL}, err);
    }
    if (ok && classes && count > 0) {
        ok = add_workings(scatter, figure, rows, runs[0].run, err);
    }
    for (size_t i = 0; ok && i < count; i++) {
        if (run_model(runs[i].run)) {
            ok = add_run(scatter, figure, rows, runs, count, i, err);
        }
    }
    return ok;
}

/* Turns the plane to the model of `run`, and forgets the ranges if they no longer apply. */
static void follow(struct scatter *scatter, const struct run *run)
{
    const struct model *model = run_model(run);
    if (model && scatter->data->task == TASK_CLASSIFY && plane_follow(&scatter->plane, model)) {
        scatter->across = scatter->up = (struct extent){NAN, NAN};
    }
}

bool scatter_frame(struct scatter *scatter, struct figure *figure, const struct run *run,
                   struct error *err)
{
    const struct rows rows = first_rows(scatter, ROWS_FOR_PLANE);
    follow(scatter, run);
    if (isnan(scatter->across.min)) {
        struct figure unseen = {0};
        add_rows(scatter, &unseen, &rows);
        frame_rows(scatter, &unseen, rows.count);
        figure_free(&unseen);
    }
    fix_axes(scatter, figure);
    return name_axes(scatter, figure, err);
}

bool scatter_figure(struct scatter *scatter, struct figure *figure, size_t most,
                    const struct named_run *runs, size_t count, struct error *err)
{
    if (count > 0) {
        follow(scatter, runs[0].run);
    }
    const struct rows rows = first_rows(scatter, size_max(most, 1));
    add_rows(scatter, figure, &rows);
    frame_rows(scatter, figure, rows.count);
    return name_axes(scatter, figure, err) && add_models(scatter, figure, &rows, runs, count, err);
}
