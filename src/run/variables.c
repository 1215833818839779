/* Finding a run's variables by name, and reading those that it watches. */
#include "run/variables.h"

#include "base/suggest.h"
#include "numeric/vector.h"
#include "run/checkpoints.h"
#include "run/measure.h"

struct listing run_listing(const struct run *run)
{
    return learner_listing(run->request.type, &run->settings, run->task, run->learner);
}

void run_variables(const struct run *run, struct named_values *values)
{
    *values = (struct named_values){.workings = true};
    learner_publish(run->learner, values);
}

const struct named_value *run_variable(const struct run *run, const char *name,
                                       struct named_values *values)
{
    /* Most variables are at hand, so the others are worked out only if `name` is not among
     * those. */
    *values = (struct named_values){0};
    learner_publish(run->learner, values);
    if (!named_values_find(values, name)) {
        run_variables(run, values);
    }
    return named_values_find(values, name);
}

bool run_variable_names(const struct run *run, struct words *names, struct error *err)
{
    struct listing listing = run_listing(run);
    char name[LINE_NAME_SIZE];
    bool ok = true;
    for (size_t i = 0; i < listing.count; i++) {
        for (const char *shows = listing.lines[i].shows; ok && line_next_name(&shows, name);) {
            uint32_t code = 0;
            ok = words_add(names, name, strlen(name), &code, err);
        }
    }
    listing_free(&listing);
    return ok;
}

bool run_may_have_variable(const struct run *run, const char *name)
{
    struct listing listing = run_listing(run);
    const bool may = listing.open_ended || listing_shows(&listing, name);
    listing_free(&listing);
    return may;
}

bool run_is_open_ended(const struct run *run)
{
    struct listing listing = run_listing(run);
    const bool open_ended = listing.open_ended;
    listing_free(&listing);
    return open_ended;
}

bool run_may_show(const struct run *run, const char *name)
{
    const struct run_measure *measure = run_measure_find(name);
    const bool twin = strncmp(name, "true_", strlen("true_")) == 0 && !run_is_open_ended(run) &&
                      run_may_have_variable(run, name);
    return run->learner->reveal || !(measure ? measure->secret : twin);
}

bool run_refuse_secret(const char *name, struct error *err)
{
    return error_set(err,
                     "%.60s is secret; start the run with reveal=yes to see it, which forfeits the "
                     "guarantee",
                     name);
}

static bool refuse_unknown(const struct run *run, const char *name, struct error *err)
{
    struct suggestion suggestion = {.wrong = name};
    struct words names = {0};
    const bool listed = run_variable_names(run, &names, err);
    error_set(err, "this %s run has no variable '%.60s'", run->name, name);
    for (uint32_t code = 0; listed && code < names.count; code++) {
        suggestion_offer(&suggestion, words_at(&names, code));
    }
    if (suggestion.best) {
        suggestion_append(&suggestion, err);
    } else {
        error_append(err, "; 'inspect' lists them");
    }
    words_free(&names);
    return false;
}

bool run_refuse_variable(const struct run *run, const char *name, const struct named_value *found,
                         struct error *err)
{
    if (!run->learner) {
        return error_set(err, "a restored run has no variables");
    }
    if (found || !run_may_show(run, name)) {
        return run_refuse_secret(name, err);
    }
    if (!run_may_have_variable(run, name)) {
        return refuse_unknown(run, name, err);
    }
    return error_set(err, "%.60s has no value at step %s; 'trace' shows where it gets one", name,
                     format_count(run->steps).text);
}

/* Returns the number that stands for `value` in a history: a number itself, a vector's length, or a
 * threshold's place. Anything else is NaN. */
static double as_one_number(const struct named_value *value)
{
    const struct points rows = named_value_rows(value);
    if (rows.count == 0) {
        const struct model *rule = value->model;
        double cuts[MODEL_MOST_CUTS];
        const bool has_one_cut =
            rule && rule->type && rule->type->cuts && rule->type->cuts(rule, cuts) == 1;
        return has_one_cut ? cuts[0] : NAN;
    }
    return rows.count * rows.d == 1 ? rows.x[0] : vector_norm(rows.x, rows.count * rows.d);
}

static double read_watched(struct run *run, const char *name)
{
    const struct run_measure *measure = run_measure_find(name);
    if (measure) {
        return measure->read(run);
    }
    struct named_values values;
    const struct named_value *value = run_variable(run, name, &values);
    const double number = value ? as_one_number(value) : NAN;
    if (value && value->withheld) {
        run->watch.withheld = true;
    }
    named_values_free(&values);
    return number;
}

static bool check_watched(const struct run *run, const char *name, struct error *err)
{
    const struct run_measure *measure = run_measure_find(name);
    if (!measure && !run_may_have_variable(run, name)) {
        return refuse_unknown(run, name, err);
    }
    if (!run_may_show(run, name)) {
        return run_refuse_secret(name, err);
    }
    return true;
}

bool run_watch(struct run *run, const char *const *names, size_t count, struct error *err)
{
    for (size_t i = 0; i < count; i++) {
        if (!check_watched(run, names[i], err)) {
            return false;
        }
        if (strcmp(names[i], "error") == 0) {
            continue; /* every history has it already */
        }
        uint32_t code = 0;
        if (!words_add(&run->watch.names, names[i], strlen(names[i]), &code, err)) {
            return false;
        }
    }
    run->watch.read = read_watched;

    /* The first checkpoint is taken again, so that it has the watched values too. */
    checkpoints_keep_first(run, 0);
    checkpoints_add(run, 0);
    return true;
}
