/* Turning the options of `verify` into set-ups, and handing each option to the script, to the
 * generator of on=, or to both. */
#include "commands/verify_plan.h"

#include "base/memory.h"
#include "data/generate.h"
#include "lang/command/bind.h"
#include "lang/session/state.h"
#include "study/verify/verdict.h"

#include <stdlib.h>

const struct option_spec verify_option_on = {
    "on", .type = OPTION_WORDS, .computed = "the result's own law",
    .help = "generators to run the result on, built in or your own; their options may follow"};

enum { MOST_SET_UPS = 200 };

/* The option `name` of `generator`, or NULL. The sizes do not count, since the script sets them. */
static const struct option_spec *law_option(const struct generator *generator, const char *name)
{
    if (!generator || option_find(OPTION_TABLE(GENERATOR_SIZES), name)) {
        return NULL;
    }
    return option_find(generator->options, name);
}

/* Fails because the plan's result takes no on=, and names those that do. */
static bool refuse_on(const struct plan *plan, struct error *err)
{
    error_blame(err, "on", "%.60s has no law to change; on= is for", plan->result->name);
    struct error ignored;
    const struct paper_results *results = paper_results_get(NULL, &ignored);
    for (size_t i = 0; results && i < results->count; i++) {
        if (option_find(results->items[i].options, verify_option_on.name)) {
            error_append(err, " %s", results->items[i].name);
        }
    }
    return false;
}

static bool find_laws(struct plan *plan, const struct setting *on, struct error *err)
{
    const struct option_spec *own = option_find(plan->result->options, verify_option_on.name);
    if (!own) {
        return refuse_on(plan, err);
    }
    struct error ignored;
    plan->usual = generator_find(own->computed, &ignored);
    plan->laws = (const struct generator **)xcalloc(on->count + 1, sizeof *plan->laws);
    for (size_t i = 0; i < on->count; i++) {
        plan->laws[i] = generator_find(on->words[i], err);
        if (!plan->laws[i]) {
            return false;
        }
    }
    return grid_add_words(&plan->grid, verify_option_on.name, (const char *const *)on->words,
                          on->count, err);
}

/* Binds the options that waited. They are the script's, unless `call` has them from its RESULT, and
 * those of the plan's laws. */
static bool bind_waiting(const struct plan *plan, struct call *call, struct error *err)
{
    size_t count = 0;
    const struct option_spec **options = NULL;
    for (size_t i = 0; call->argument_count == 0 && plan->result->options[i]; i++) {
        options =
            (const struct option_spec **)xrealloc((void *)options, count + 2, sizeof *options);
        options[count++] = plan->result->options[i];
    }
    struct text name = {0};
    text_add(&name, call->argument_count == 0 ? plan->result->name : "");
    for (const struct generator *const *law = plan->laws; law && *law; law++) {
        text_printf(&name, "%s%s", name.length > 0 ? "," : "", (*law)->name);
        for (const struct option_spec *const *spec = (*law)->options; *spec; spec++) {
            if (law_option(*law, (*spec)->name) &&
                !option_find(plan->result->options, (*spec)->name)) {
                options = (const struct option_spec **)xrealloc((void *)options, count + 2,
                                                                sizeof *options);
                options[count++] = *spec;
            }
        }
    }
    if (options) {
        options[count] = NULL;
    }
    const bool bound =
        bind_late_options(call, &(struct subject){text_string(&name), .options = options}, err);
    text_free(&name);
    free((void *)options);
    return bound;
}

/* Fails if the option `name` belongs to the script's usual law, and would do nothing because none
 * of the plan's laws has it. */
static bool check_law_option(const struct plan *plan, const char *name, struct error *err)
{
    if (!law_option(plan->usual, name)) {
        return true;
    }
    for (const struct generator *const *law = plan->laws; *law; law++) {
        if (law_option(*law, name)) {
            return true;
        }
    }
    return error_blame(err, name,
                       "%s= is an option of %s, and on= replaces that law by one without it", name,
                       plan->usual->name);
}

static bool add_axis(struct plan *plan, const struct pair *pair, struct error *err)
{
    const struct value *value = pair->value;
    const char *name = pair->spec->name;
    if (!check_law_option(plan, name, err)) {
        return false;
    }
    if (value->kind == VALUE_TEXTS) {
        return grid_add_words(&plan->grid, name, value->texts, value->count, err);
    }
    for (size_t i = 0; i < value->count; i++) {
        double number = value->numbers[i];
        if (!option_check_number(pair->spec, &number, err)) {
            return false;
        }
    }
    if (value->count > 1 && verdicts_have_column(name)) {
        return error_blame(err, name, "%s= cannot be a list, since the verdicts have such a column",
                           name);
    }
    return grid_add_numbers(&plan->grid, name, value->numbers, value->count, err);
}

bool plan_make(struct plan *plan, struct call *call, const struct paper_result *result,
               struct error *err)
{
    plan->result = result;
    const struct setting *on = settings_find(&call->settings, verify_option_on.name);
    if ((on && !find_laws(plan, on, err)) || !bind_waiting(plan, call, err)) {
        return false;
    }
    for (size_t i = 0; i < call->pair_count; i++) {
        if (!add_axis(plan, &call->pairs[i], err)) {
            return false;
        }
    }
    if (grid_cells(&plan->grid) > MOST_SET_UPS) {
        return error_set(err, "these lists make %zu set-ups, and verify runs at most %d",
                         grid_cells(&plan->grid), MOST_SET_UPS);
    }
    return true;
}

void plan_free(struct plan *plan)
{
    grid_free(&plan->grid);
    free((void *)plan->laws);
}

/* Draws a few rows of `generator`, with those of the `count` options in `values` that it has. The
 * caller releases the data set. */
static struct dataset *draw_law(const struct generator *generator, const struct cell *values,
                                size_t count, const struct random_key *key, struct error *err)
{
    struct settings settings = {0};
    bool ok = settings_put_number(&settings, &generator_option_n, 1, err) &&
              settings_put_number(&settings, &generator_option_public, 0, err) &&
              settings_put_number(&settings, &generator_option_test, 1, err);
    for (size_t i = 0; ok && i < count; i++) {
        const struct option_spec *spec = law_option(generator, values[i].column);
        if (spec && (spec->type == OPTION_CHOICE) != (values[i].text != NULL)) {
            ok = error_blame(err, spec->name, "%s= means something else to %.60s", spec->name,
                             generator->name);
        } else if (spec && values[i].text) {
            ok = settings_put_word(&settings, spec, values[i].text, err);
        } else if (spec) {
            ok = settings_put_number(&settings, spec, values[i].number, err);
        }
    }
    struct dataset *law = ok ? generate(generator, &settings, key, NULL, err) : NULL;
    settings_free(&settings);
    if (law && (law->task != TASK_CLASSIFY || law->d < 2)) {
        dataset_release(law);
        error_blame(
            err, "on",
            "on= needs a law with two classes and two features or more, and %.60s is not one",
            generator->name);
        return NULL;
    }
    return law;
}

struct session *plan_open(const struct plan *plan, size_t cell, const struct call *call,
                          struct error *err)
{
    const struct random_key key = random_key_derive(&call->key, plan->result->name, 0);
    struct cell values[GRID_MAX_AXES];
    const size_t count = grid_fill(&plan->grid, cell, values);
    struct dataset *law = NULL;
    if (plan->laws) {
        const struct random_key law_key = random_key_derive(&key, "law", 0);
        law = draw_law(plan->laws[axis_position(&plan->grid.axes[0], cell)], values, count,
                       &law_key, err);
        if (!law) {
            return NULL;
        }
    }
    double uniform;
    random_uniforms(&key, 0, 0, 1, &uniform);
    struct session *inner = session_open_inner(call->session, (uint64_t)(uniform * LARGEST_SEED));
    for (size_t i = 0; i < count; i++) {
        if (option_find(plan->result->options, values[i].column)) {
            struct value *value =
                values[i].text ? value_text(values[i].text) : value_number(values[i].number);
            variables_put(&inner->variables, values[i].column, value)->defined = true;
        }
    }
    if (law) {
        inner->roster.guest = law->generator;
        roster_update(&inner->roster, NULL);
        session_set(inner, "law", value_data(law));
    }
    return inner;
}

static void describe_axis(const struct grid_axis *axis, struct text *out)
{
    text_printf(out, " %s", axis->name);
    for (size_t i = 0; i < axis->count; i++) {
        text_printf(out, "%s%s", i == 0 ? "=" : ",",
                    axis->words ? axis->words[i] : format_exact(axis->numbers[i]).text);
    }
}

void plan_describe(const struct plan *plan, struct text *out)
{
    const struct option_spec *const *options = plan->result->options;
    for (const struct option_spec *const *option = options; *option; option++) {
        const struct grid_axis *given = grid_find(&plan->grid, (*option)->name);
        if (given) {
            describe_axis(given, out);
        } else if (!law_option(plan->usual, (*option)->name)) {
            text_printf(out, " %s=%s", (*option)->name, (*option)->computed);
        }
    }
    for (size_t i = 0; i < plan->grid.count; i++) {
        if (!option_find(options, plan->grid.axes[i].name)) {
            describe_axis(&plan->grid.axes[i], out);
        }
    }
}

bool plan_add_keys(const struct plan *plan, size_t cell, struct table *all, size_t first,
                   struct error *err)
{
    const struct grid *grid = &plan->grid;
    struct cell values[GRID_MAX_AXES];
    const size_t count = grid_fill(grid, cell, values);
    for (size_t i = 0; i < count; i++) {
        if (grid->axes[i].count == 1) {
            continue;
        }
        struct column *column = table_find(all, values[i].column);
        if (!column) {
            column = table_add_column(all, values[i].column,
                                      values[i].text ? COLUMN_TEXT : COLUMN_NUMBER, err);
        }
        if (!column) {
            return false;
        }
        for (size_t row = first; row < all->rows; row++) {
            if (!values[i].text) {
                column->numbers[row] = values[i].number;
            } else if (!column_set_text(column, row, values[i].text, err)) {
                return false;
            }
        }
    }
    return true;
}
