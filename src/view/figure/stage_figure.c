/* Drawing a stage from the values that its learner publishes (see enum value_use). */
#include "view/figure/stage_figure.h"

#include "base/memory.h"
#include "numeric/vector.h"
#include "run/variables.h"
#include "view/figure/boundary.h"
#include "view/figure/table_figure.h"

#include <stdlib.h>

enum { FEW_ROWS = 60 }; /* so many rows get a marker each, and more rows get a speck */

static struct named_value value_for(const struct run *run, enum value_use use)
{
    return learner_value_for(run->learner, use);
}

/* Returns the public rows that the learner uses. */
static struct points rows_in_use(const struct run *run)
{
    struct points public = dataset_public(run->data);
    public.count = size_min(public.count, (size_t)value_for(run, USE_ROW_COUNT).number);
    return public;
}

enum stage_picture stage_picture_of(const struct run *run)
{
    if (!run->learner) {
        return STAGE_PICTURE_NONE;
    }
    if (value_for(run, USE_CURVES).table) {
        return STAGE_PICTURE_CURVES;
    }
    if (value_for(run, USE_LOSSES).numbers) {
        return STAGE_PICTURE_LOSSES;
    }
    if (value_for(run, USE_NOISY).numbers || value_for(run, USE_NOISELESS).numbers) {
        return STAGE_PICTURE_NUMBERS;
    }
    return value_for(run, USE_ROW_COUNT).name ? STAGE_PICTURE_ROWS : STAGE_PICTURE_NONE;
}

/* Returns the label that the learner has given public row `i`, or 0 if it has given none. */
static int label_given(const struct named_value *labels, size_t i)
{
    if (i >= labels->count) {
        return 0;
    }
    return labels->numbers[i] > 0 ? 1 : -1;
}

/* Adds a series for the first `count` public rows to which the learner has given `label`, if there
 * are any. A row is drawn at the height that `heights` has for it, or else on the plane. */
static void add_labelled(struct figure *figure, const struct scatter *scatter,
                         const struct run *run, size_t count, int label,
                         const struct named_value *heights)
{
    static const enum hue hues[] = {HUE_ORANGE, HUE_PURPLE, HUE_SKY};
    static const size_t shapes[] = {1, 2, 0};
    const struct named_value labels = value_for(run, USE_LABELS);
    const struct points public = rows_in_use(run);
    size_t members = 0;
    for (size_t i = 0; i < count; i++) {
        members += label_given(&labels, i) == label;
    }
    if (members == 0) {
        return;
    }
    char *name = label == 0 ? xstrdup(heights ? "with noise" : "unlabelled rows")
                            : text_format("labelled %s", scatter_class_name(scatter, label > 0));
    const struct series_look look = {count > FEW_ROWS ? STYLE_CLOUD : STYLE_POINTS, hues[label + 1],
                                     .shape = shapes[label + 1]};
    struct series *series = figure_add(figure, name, look);
    free(name);
    for (size_t i = 0; i < count; i++) {
        const double *x = points_at(&public, i);
        if (label_given(&labels, i) == label && heights) {
            series_put(series, vector_dot(x, scatter->plane.across, public.d), heights->numbers[i]);
        } else if (label_given(&labels, i) == label) {
            scatter_put(series, scatter, x, label, i);
        }
    }
}

static void add_each_label(struct figure *figure, const struct scatter *scatter,
                           const struct run *run, size_t most, const struct named_value *heights)
{
    const size_t count = size_min(rows_in_use(run).count, most);
    for (int label = -1; label <= 1; label++) {
        add_labelled(figure, scatter, run, count, label, heights);
    }
}

static void draw_rows(struct figure *figure, const struct scatter *scatter, const struct run *run,
                      size_t most)
{
    const struct named_value candidates = value_for(run, USE_CANDIDATES);
    const size_t count = rows_in_use(run).count;
    char *title =
        text_format("the %s public row%s in use", format_count(count).text, plural(count));
    figure_set_title(figure, title);
    free(title);
    add_each_label(figure, scatter, run, most, NULL);
    if (candidates.models) {
        boundary_add_several(figure, &scatter->plane, candidates.models, candidates.model_count,
                             candidates.text);
    }
}

/* Adds a cloud of the first `most` public rows in use, each at the height that `heights` has for it
 * or, if `heights` is NULL, at the score of the run's model. */
static void add_heights(struct figure *figure, const struct scatter *scatter, const struct run *run,
                        size_t most, const double *heights)
{
    const struct points public = rows_in_use(run);
    const size_t count = size_min(public.count, most);
    const struct series_look look = {STYLE_CLOUD, heights ? HUE_GREEN : HUE_INK,
                                     .shape = heights ? 3 : 0};
    struct series *cloud =
        figure_add(figure, heights ? "before the noise" : "the model's fit", look);
    for (size_t i = 0; i < count; i++) {
        const double *x = points_at(&public, i);
        series_put(cloud, vector_dot(x, scatter->plane.across, public.d),
                   heights ? heights[i] : model_score(run_model(run), x));
    }
}

/* Draws the noisy numbers, and those before the noise if they are shown. Unless the numbers became
 * labels, the model is fitted to the numbers themselves, and so its fit is drawn too. */
static void draw_numbers(struct figure *figure, const struct scatter *scatter,
                         const struct run *run, size_t most)
{
    const struct named_value noisy = value_for(run, USE_NOISY);
    axis_free(&figure->y);
    figure->y = (struct axis){.scale = SCALE_LINEAR};
    figure->to_scale = false;
    axis_set_label(&figure->y,
                   noisy.numbers ? noisy.meaning : value_for(run, USE_NOISELESS).meaning);
    if (noisy.numbers) {
        add_each_label(figure, scatter, run, most, &noisy);
    }
    struct named_values values;
    run_variables(run, &values);
    for (size_t i = 0; i < values.count; i++) {
        if (values.items[i].uses & USE_NOISELESS) {
            add_heights(figure, scatter, run, most, values.items[i].numbers);
        }
    }
    named_values_free(&values);
    if (run_model(run) && !value_for(run, USE_LABELS).numbers) {
        add_heights(figure, scatter, run, most, NULL);
    }
}

/* Draws the losses of up to `most` evenly spaced candidates, and that of the one that was drawn. */
static void draw_losses(struct figure *figure, const struct run *run, size_t most)
{
    const struct named_value losses = value_for(run, USE_LOSSES),
                             chosen = value_for(run, USE_CHOSEN);
    const size_t stride = size_groups(losses.count, most);
    axis_set_label(&figure->x, "candidate");
    axis_set_label(&figure->y, "errors on the private rows");
    figure->x.whole = true;
    figure->x.scale = figure->y.scale = SCALE_LINEAR;
    struct series *series =
        figure_add(figure, "candidates", (struct series_look){STYLE_POINTS, .hue = HUE_GREEN});
    for (size_t i = 0; i < losses.count; i += stride) {
        series_put(series, (double)i + 1, losses.numbers[i]);
    }
    if (chosen.name) {
        const struct series_look look = {STYLE_POINTS, HUE_VERMILION, .shape = 3};
        series_put(figure_add(figure, "the one drawn", look), chosen.number,
                   losses.numbers[(size_t)chosen.number - 1]);
    }
}

bool stage_figure(struct figure *figure, struct scatter *scatter, const struct run *run,
                  size_t most, struct error *err)
{
    const enum stage_picture picture = stage_picture_of(run);
    most = size_max(most, 1);
    if (picture == STAGE_PICTURE_CURVES) {
        const struct named_value curves = value_for(run, USE_CURVES);
        const struct named_table table = {curves.table, curves.name};
        return table_figure(figure, &table, 1, &(struct table_choices){0}, err);
    }
    if (picture == STAGE_PICTURE_LOSSES) {
        draw_losses(figure, run, most);
        return true;
    }
    if (!scatter_frame(scatter, figure, run, err)) {
        return false;
    }
    if (picture == STAGE_PICTURE_NUMBERS) {
        draw_numbers(figure, scatter, run, most);
    } else {
        draw_rows(figure, scatter, run, most);
    }
    return true;
}
