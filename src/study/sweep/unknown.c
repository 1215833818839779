/* Finding the option that `solve` looks for, and choosing the range of its values. */
#include "study/sweep/unknown.h"

#include "base/memory.h"
#include "data/generate.h"
#include "data/split.h"

#include <math.h>
#include <string.h>

enum { MOST_GENERATED_ROWS = 2000000 };

/* The option that the experiment's unknown sets, or NULL after a failure. It is the generator's, if
 * the unknown changes the distribution of the data, and otherwise the first method's. */
static const struct option_spec *find_option(const struct experiment *experiment, struct error *err)
{
    const char *key = experiment->unknown;
    const struct route route = route_find(experiment->sources[0].data, key);
    const struct option_spec *spec = route.generator;
    if (!experiment_check_meaning(experiment, key, err)) {
        return NULL;
    }
    for (size_t i = experiment->grid.axes[0].count; !experiment_redraws(experiment) && i-- > 0;) {
        spec = experiment_learner_option(experiment->learners[i], route.learner_key);
        if (!spec) {
            error_set(err, "%s takes no %.60s=, so there is none to solve for",
                      experiment->learners[i]->name, key);
            return NULL;
        }
    }
    if (!spec || (spec->type != OPTION_NUMBER && spec->type != OPTION_COUNT)) {
        error_set(err, "%s is no number, so it cannot be solved for; 'sweep' tries its values",
                  key);
        return NULL;
    }
    return spec;
}

/* Fails if an axis sets the unknown too. */
static bool check_not_given(const struct experiment *experiment, struct error *err)
{
    const char *key = experiment->unknown;
    const struct route own = route_find(experiment->sources[0].data, key);
    for (size_t i = 1; i < experiment->grid.count; i++) {
        const struct route *given = &experiment->sources[0].routes[i];
        const bool of_methods = given->learner_key && own.learner_key &&
                                strcmp(given->learner_key, own.learner_key) == 0;
        if (of_methods || (experiment_redraws(experiment) && given->generator == own.generator)) {
            return error_blame(err, experiment->grid.axes[i].name,
                               "%s is what solve looks for; max= or %s=LOW,HIGH limits the search",
                               key, key);
        }
    }
    return true;
}

/* The most rows that can be drawn in every cell, and copied once, with memory to spare. */
static double rows_that_fit(const struct experiment *experiment)
{
    const struct grid_axis *swept = grid_find(&experiment->grid, "d");
    double d = swept ? 1 : (double)experiment_data(experiment, 0)->d;
    for (size_t i = 0; swept && swept->numbers && i < swept->count; i++) {
        d = fmax(d, swept->numbers[i]);
    }
    return ((double)memory_limit() - (double)memory_held()) / (2.5 * (d + 1) * sizeof(double));
}

/* The usual range for the private rows, or else for the public ones. `*bound` gets the most rows
 * that the user may ask for. */
static struct unknown_range range_of_rows(const struct experiment *experiment, bool private,
                                          double *bound)
{
    const struct dataset *data = experiment_data(experiment, 0);
    const double rows = (double)data->parts[private ? PART_PRIVATE : PART_PUBLIC].count;
    const double fitting = fmax(rows, floor(rows_that_fit(experiment)));
    *bound = data->generator ? fmin(generator_option_n.max, fitting) : rows;
    const double most = data->generator ? fmin(MOST_GENERATED_ROWS, *bound) : *bound;
    /* Too many public rows can hurt, so their search comes up from very few. */
    return (struct unknown_range){
        1, private ? 1024 : 4, most, most, .whole = true, .counts_rows = true, .helps = true};
}

/* The usual range for any other option: from far below its present value to 64 times that value, as
 * far as the option allows. `bounds` gets the least and the most that the user may ask for. */
static struct unknown_range range_of_option(const struct experiment *experiment,
                                            const struct option_spec *spec, double bounds[2])
{
    const double inside = 1e-4; /* how far an open end is kept away from, as a share of it */
    const bool whole =
        spec->type == OPTION_COUNT || (experiment_redraws(experiment) &&
                                       dataset_option_counts(experiment_data(experiment, 0), spec));
    const bool bounded = spec->min != 0 || spec->max != 0;
    const bool open_min = spec->ends == ENDS_OPEN_MIN || spec->ends == ENDS_OPEN;
    const bool open_max = spec->ends == ENDS_OPEN_MAX || spec->ends == ENDS_OPEN;
    bounds[0] = fmax(whole ? 1 : 1e-100, spec->min * (open_min ? 1 + inside : 1));
    bounds[1] = fmin(1e12, bounded ? spec->max * (open_max ? 1 - inside : 1) : INFINITY);
    double first = spec->number;
    if (experiment_redraws(experiment)) {
        first = settings_number_or(&experiment_data(experiment, 0)->settings, spec, first);
    }
    if (!(first > 0)) {
        first = whole ? 4 : fmin(1, bounds[1] / 4);
    }
    first = fmin(fmax(first, bounds[0]), bounds[1]);
    return (struct unknown_range){fmax(bounds[0], whole ? 1 : first / 1024), first,
                                  fmin(bounds[1], 64 * first), .whole = whole};
}

/* Narrows or widens `range` as the user asked, within `bounds`. */
static bool apply_request(struct unknown_range *range, const struct solve_request *request,
                          const double bounds[2], struct error *err)
{
    const char *key = request->unknown;
    if (request->ends) {
        const double low = request->ends[0], high = request->ends[1];
        if (!(low > 0 && high > low && isfinite(high)) || request->most > 0) {
            return error_blame(err, key,
                               "to limit the search, give %s=LOW,HIGH with 0 < LOW < HIGH, or "
                               "max=, but not both",
                               key);
        }
        range->least = fmax(range->whole ? ceil(low) : low, bounds[0]);
        range->most = fmin(range->whole ? floor(high) : high, bounds[1]);
        range->first = sqrt(range->least) * sqrt(range->most);
    } else if (request->most > 0) {
        range->most = fmin(range->whole ? round(request->most) : request->most, bounds[1]);
    }
    if (range->most < range->least) {
        return error_blame(err, request->ends ? key : "max", "there is no %s from %s to %s to try",
                           key, format_number(range->least, 6).text,
                           format_number(range->most, 6).text);
    }
    return true;
}

bool unknown_set(struct experiment *experiment, const struct solve_request *request,
                 struct unknown_range *range, struct error *err)
{
    experiment->unknown = request->unknown;
    const struct option_spec *spec = find_option(experiment, err);
    if (!spec || !check_not_given(experiment, err)) {
        return false;
    }
    const struct route route = route_find(experiment->sources[0].data, request->unknown);
    double bounds[2] = {1, 0};
    if (route.sizes_draw) {
        *range =
            range_of_rows(experiment, strcmp(route.learner_key, option_n.name) == 0, &bounds[1]);
    } else if (!experiment_redraws(experiment) && strcmp(spec->name, option_eps.name) == 0) {
        bounds[0] = option_eps.min;
        bounds[1] = option_eps.max;
        *range = (struct unknown_range){bounds[0], 0.5, bounds[1], bounds[1], .helps = true};
    } else {
        *range = range_of_option(experiment, spec, bounds);
    }
    return apply_request(range, request, bounds, err);
}
