/* Turns a cell of an experiment into a draw of the data and a run. */
#include "data/generate.h"
#include "data/split.h"
#include "study/sweep/experiment.h"

#include <math.h>
#include <string.h>

static const struct data_source *cell_source(const struct experiment *experiment, size_t cell)
{
    const bool several = experiment->source_count > 1;
    return &experiment->sources[several ? axis_position(&experiment->grid.axes[1], cell) : 0];
}

struct dataset *experiment_data(const struct experiment *experiment, size_t cell)
{
    return cell_source(experiment, cell)->data;
}

static const struct learner_type *cell_learner(const struct experiment *experiment, size_t cell)
{
    return experiment->learners[axis_position(&experiment->grid.axes[0], cell)];
}

/* Whether the axis with this route changes the distribution of the data, and not just the number of
 * its rows. */
static bool changes_law(const struct route *route)
{
    return route->picks_data || (route->generator && !route->sizes_draw);
}

bool experiment_redraws(const struct experiment *experiment)
{
    if (!experiment->unknown) {
        return false;
    }
    const struct route route = route_find(experiment->sources[0].data, experiment->unknown);
    return changes_law(&route);
}

size_t experiment_draw_number(const struct experiment *experiment, size_t cell)
{
    size_t number = 0;
    for (size_t i = 1; i < experiment->grid.count; i++) {
        const struct grid_axis *axis = &experiment->grid.axes[i];
        if (changes_law(&cell_source(experiment, cell)->routes[i])) {
            number += axis_position(axis, cell) * axis->stride;
        }
    }
    return number;
}

/* The option of the cell's method that axis number `index` sets in that cell, or NULL. */
static const struct option_spec *option_set_by(const struct experiment *experiment, size_t cell,
                                               size_t index)
{
    const struct grid_axis *axis = &experiment->grid.axes[index];
    const struct option_spec *spec = experiment_learner_option(
        cell_learner(experiment, cell), cell_source(experiment, cell)->routes[index].learner_key);
    if (spec && experiment_meant_for_another(experiment, spec, axis, axis_position(axis, cell))) {
        return NULL;
    }
    return spec;
}

/* A bit for each axis that neither the cell's method nor its data takes. */
static uint64_t untaken_axes(const struct experiment *experiment, size_t cell)
{
    uint64_t axes = 0;
    for (size_t i = 1; i < experiment->grid.count; i++) {
        const struct route *route = &cell_source(experiment, cell)->routes[i];
        if (!changes_law(route) && !route->only_labels && !option_set_by(experiment, cell, i)) {
            axes |= UINT64_C(1) << i;
        }
    }
    return axes;
}

size_t experiment_twin(const struct experiment *experiment, size_t cell)
{
    const uint64_t untaken = untaken_axes(experiment, cell);
    size_t twin = cell;
    for (size_t i = 1; i < experiment->grid.count; i++) {
        const struct grid_axis *axis = &experiment->grid.axes[i];
        if (untaken >> i & 1) {
            /* Go back to the first value that the method does not take either. */
            twin -= axis_position(axis, cell) * axis->stride;
            while (option_set_by(experiment, twin, i)) {
                twin += axis->stride;
            }
        }
    }
    return twin;
}

/* Sets the number of rows `spec` in `changes` to `size`, unless it is larger already. */
static bool widen(struct settings *changes, const struct option_spec *spec, double size,
                  struct error *err)
{
    return settings_put_number(changes, spec, fmax(size, settings_number_or(changes, spec, 0)),
                               err);
}

bool experiment_widen_draw(const struct experiment *experiment, const struct trial_address *trial,
                           struct settings *changes, struct error *err)
{
    const struct data_source *source = cell_source(experiment, trial->cell);
    bool ok = true;
    if (experiment->unknown) {
        const struct route unknown = route_find(source->data, experiment->unknown);
        if (unknown.generator && unknown.sizes_draw) {
            ok = widen(changes, unknown.generator, trial->amount, err);
        } else if (unknown.generator) {
            ok = settings_put_number(changes, unknown.generator, trial->amount, err);
        }
    }
    for (size_t i = 1; ok && i < experiment->grid.count; i++) {
        const struct grid_axis *axis = &experiment->grid.axes[i];
        const struct route *route = &source->routes[i];
        const size_t position = axis_position(axis, trial->cell);
        if (route->generator && changes_law(route)) {
            ok = route_put_value(changes, route->generator, axis, position, err);
        } else if (route->generator) {
            ok = widen(changes, route->generator, axis->numbers[position], err);
        }
    }
    return ok;
}

double experiment_draw_bytes(const struct dataset *data, const struct settings *changes)
{
    const struct option_spec *const sizes[PART_COUNT] = {
        &generator_option_n, &generator_option_public, &generator_option_test};
    const struct setting *dimension = settings_find(changes, "d");
    const double d = dimension ? dimension->numbers[0] : (double)data->d;
    double rows = 0;
    for (size_t part = 0; part < PART_COUNT; part++) {
        /* Learners keep a scaled copy of the public rows. */
        rows += (part == PART_PUBLIC ? 2 : 1) *
                settings_number_or(changes, sizes[part], (double)data->parts[part].count);
    }
    rows += (double)data->dealt.count;
    return rows * (d + 1) * sizeof(double);
}

struct dataset *experiment_draw(const struct experiment *experiment,
                                const struct trial_address *trial, const struct settings *changes,
                                struct error *err)
{
    const struct random_key key = random_key_derive(&experiment->key, "draw", trial->number);
    return dataset_redraw(experiment_data(experiment, trial->cell), changes, &key, err);
}

/* Puts in `settings` the trial's value of every key that its method has as an option. */
static bool learner_settings(const struct experiment *experiment, const struct trial_address *trial,
                             struct settings *settings, struct error *err)
{
    const struct learner_type *type = cell_learner(experiment, trial->cell);
    const struct option_spec *unknown = NULL;
    if (experiment->unknown) {
        const struct route route = route_find(experiment->sources[0].data, experiment->unknown);
        unknown = experiment_learner_option(type, route.learner_key);
    }
    bool ok = true;
    if (unknown) {
        ok = settings_put_number(settings, unknown, trial->amount, err);
    }
    for (size_t i = 1; ok && i < experiment->grid.count; i++) {
        const struct grid_axis *axis = &experiment->grid.axes[i];
        const struct option_spec *spec = option_set_by(experiment, trial->cell, i);
        if (spec) {
            ok = route_put_value(settings, spec, axis, axis_position(axis, trial->cell), err);
        }
    }
    return ok;
}

/* Takes out of `settings` every option that does not apply to the cell's method on `draw`. Returns
 * a bit for each axis that set such an option, unless that axis changes the data too. */
static uint64_t drop_unused_options(const struct experiment *experiment, size_t cell,
                                    const struct dataset *draw, struct settings *settings)
{
    const struct learner_type *type = cell_learner(experiment, cell);
    struct settings given = {0};
    settings_merge(&given, settings);
    const struct option_context context = {type, &given, draw->task, draw->d};
    uint64_t axes = 0;
    for (size_t i = 1; i < experiment->grid.count; i++) {
        const struct route *route = &cell_source(experiment, cell)->routes[i];
        const struct option_spec *spec = option_set_by(experiment, cell, i);
        if (spec && !option_applies(&context, spec)) {
            settings_remove(settings, spec->name);
            if (!changes_law(route)) {
                axes |= UINT64_C(1) << i;
            }
        }
    }
    settings_free(&given);
    return axes;
}

struct run *experiment_start(const struct experiment *experiment, const struct trial_address *trial,
                             struct dataset *draw, uint64_t *ignored, struct error *err)
{
    const struct learner_type *type = cell_learner(experiment, trial->cell);
    const struct random_key runs = random_key_derive(&experiment->key, "run", trial->number);
    struct settings settings = {0};
    const struct run_request request = {
        .type = type,
        .settings = &settings,
        .data = draw,
        .key = random_key_derive(&runs, type->name, 0),
        .unwatched = true,
    };
    *ignored = untaken_axes(experiment, trial->cell);
    struct run *run = NULL;
    if (learner_settings(experiment, trial, &settings, err)) {
        *ignored |= drop_unused_options(experiment, trial->cell, draw, &settings);
        if (!experiment->migrate || experiment->migrate(type, draw, &settings, err)) {
            run = run_create(&request, err);
        }
    }
    settings_free(&settings);
    return run;
}
