/* Fitting a recipe, and applying it. */
#include "data/recipe.h"

#include "base/chunks.h"
#include "base/memory.h"
#include "base/text.h"
#include "data/categories.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Features are made about this many at a time. */
enum { TILE_CELLS = 4096 };

/* A feature is clipped to this size, so that sums of squares stay finite. */
static const double largest_feature = 1e100;

bool read_rules_copy(struct read_rules *into, const struct read_rules *from, struct error *err)
{
    into->hash = from->hash;
    into->selected = from->selected;
    into->tidy = from->tidy;
    bool ok = true;
    for (uint32_t i = 0, code; ok && i < from->missing.count; i++) {
        const char *word = words_at(&from->missing, i);
        ok = words_add(&into->missing, word, strlen(word), &code, err);
    }
    return ok;
}

struct recipe *recipe_new(size_t width)
{
    struct recipe *recipe = xcalloc(1, sizeof *recipe);
    atomic_init(&recipe->references, 1);
    recipe->width = width;
    recipe->columns = xcalloc(width, sizeof *recipe->columns);
    return recipe;
}

struct recipe *recipe_retain(struct recipe *recipe)
{
    atomic_fetch_add(&recipe->references, 1);
    return recipe;
}

void recipe_release(struct recipe *recipe)
{
    if (!recipe || atomic_fetch_sub(&recipe->references, 1) > 1) {
        return;
    }
    for (size_t i = 0; i < recipe->width; i++) {
        struct recipe_column *column = &recipe->columns[i];
        for (size_t j = 0; j < column->value_count; j++) {
            free(column->values[j].value);
        }
        free(column->values);
        free(column->name);
        free(column->unit);
    }
    for (size_t i = 0; i < recipe->d; i++) {
        free(recipe->feature_names[i]);
    }
    words_free(&recipe->rules.missing);
    free(recipe->feature_names);
    free(recipe->label.classes[0]);
    free(recipe->label.classes[1]);
    free(recipe->columns);
    free(recipe);
}

bool recipe_finish(struct recipe *recipe, struct error *err)
{
    size_t d = recipe->constant;
    for (size_t i = 0; i < recipe->width; i++) {
        d += recipe->columns[i].use == USE_NUMBER ? 1 : recipe->columns[i].value_count;
    }
    if (d == 0) {
        return error_set(err, "no column gives a feature; check drop=, keep= and decimal=");
    }
    if (d > MAX_FEATURES) {
        return error_set(err,
                         "the columns make %s features, past the limit of %s; drop= or keep= "
                         "leaves some out",
                         format_count(d).text, format_count(MAX_FEATURES).text);
    }
    char **names = xcalloc(d + 1, sizeof *names);
    recipe->feature_names = names;
    recipe->d = d;
    for (size_t i = 0; i < recipe->width; i++) {
        const struct recipe_column *column = &recipe->columns[i];
        if (column->use == USE_NUMBER && recipe->as_is) {
            *names++ = xstrdup(column->name);
        } else if (column->use == USE_NUMBER) {
            /* The name says z(…), so that nobody reads a threshold on it in the file's units. */
            *names++ = text_format("z(%.200s)", column->name);
        }
        for (size_t j = 0; j < column->value_count; j++) {
            const char *value = column->values[j].value;
            *names++ = text_format("%.200s=%.200s", column->name, value ? value : "?");
        }
    }
    if (recipe->constant) {
        *names = xstrdup("constant");
    }
    return true;
}

/* Finishes `recipe` and returns it. If `ok` is false or finishing fails, releases it and returns
 * NULL. */
static struct recipe *finished(struct recipe *recipe, bool ok, struct error *err)
{
    if (!ok || !recipe_finish(recipe, err)) {
        recipe_release(recipe);
        return NULL;
    }
    return recipe;
}

struct recipe *recipe_identity(size_t d, enum task task, struct error *err)
{
    struct recipe *recipe = recipe_new(d + 1);
    recipe->named = true;
    for (size_t i = 0; i < d; i++) {
        recipe->columns[i] = (struct recipe_column){.name = text_format("x%zu", i + 1), .sd = 1};
    }
    recipe->columns[d] = (struct recipe_column){.name = xstrdup("y"), .use = USE_LABEL};
    recipe->label_column = d;
    if (task == TASK_REGRESS) {
        recipe->label = (struct label_rule){.kind = LABEL_RANGE, .low = -1, .high = 1};
    } else {
        recipe->label = (struct label_rule){.classes = {xstrdup("-1"), xstrdup("1")}};
    }
    return finished(recipe, true, err);
}

/* Fits the mean and the standard deviation of the `count` cells of `numbers` that `rows` lists, or
 * marks the column as constant. `values` is scratch room for `count` numbers. */
static void fit_number(struct recipe_column *fitted, const double *numbers, const size_t *rows,
                       size_t count, double *values)
{
    size_t present = 0;
    double least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        const double value = numbers[rows[i]];
        values[present] = value;
        present += isnan(value) ? 0 : 1;
        least = value < least ? value : least;
        most = value > most ? value : most;
    }
    if (!(least < most)) {
        fitted->use = USE_CONSTANT;
        return;
    }
    /* In units of the largest value, so that squares neither overflow nor vanish. */
    const double unit = fmax(-least, most);
    double sum = 0, squares = 0;
    for (size_t i = 0; i < present; i++) {
        values[i] /= unit;
        sum += values[i];
    }
    const double mean = sum / (double)present;
    for (size_t i = 0; i < present; i++) {
        squares += (values[i] - mean) * (values[i] - mean);
    }
    fitted->mean = mean * unit;
    fitted->sd = sqrt(squares / (double)present) * unit;
    fitted->use = fitted->sd > 0 ? USE_NUMBER : USE_CONSTANT;
}

/* A loop in which threads share out the columns of numbers, and fit each on the listed rows. */
struct number_fitting {
    struct chunk_loop loop;
    struct recipe *recipe;
    const struct table *table;
    const size_t *rows;
    size_t count;
    double *scratch; /* `count` numbers for each thread */
};

static void fit_some_numbers(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct number_fitting *self = (const struct number_fitting *)loop;
    for (size_t i = chunk->first; i < chunk->first + chunk->count; i++) {
        if (self->recipe->columns[i].use == USE_NUMBER) {
            fit_number(&self->recipe->columns[i], self->table->columns[i].numbers, self->rows,
                       self->count, self->scratch + chunk->thread * self->count);
        }
    }
}

static bool fit_numbers(struct recipe *recipe, const struct table *table, const size_t *rows,
                        size_t count, struct error *err)
{
    const size_t threads = size_min(threads_available(), recipe->width);
    const struct number_fitting fitting = {
        {fit_some_numbers, recipe->width, chunk_size_for(10 * count), .threads = threads},
        recipe,
        table,
        rows,
        count,
        memory_alloc(count, threads * sizeof(double), "the public rows", err),
    };
    const bool ok = fitting.scratch && chunks_run(&fitting.loop, NULL, err);
    memory_free(fitting.scratch);
    return ok;
}

/* Makes `column` give its numbers as they are, and 0 or 1 for each of its categories. */
static void leave_unscaled(struct recipe_column *column)
{
    column->sd = 1;
    for (size_t i = 0; i < column->value_count; i++) {
        column->values[i].share = 0;
    }
}

struct recipe *recipe_fit(const struct recipe *outline, const struct table *table,
                          const size_t *rows, size_t count, struct error *err)
{
    struct recipe *recipe = recipe_new(outline->width);
    recipe->named = outline->named;
    recipe->as_is = outline->as_is;
    recipe->constant = !outline->as_is;
    recipe->label_column = outline->label_column;
    recipe->label = outline->label;
    for (size_t i = 0; i < 2 && outline->label.classes[i]; i++) {
        recipe->label.classes[i] = xstrdup(outline->label.classes[i]);
    }
    bool ok = read_rules_copy(&recipe->rules, &outline->rules, err);
    for (size_t i = 0; ok && i < recipe->width; i++) {
        struct recipe_column *column = &recipe->columns[i];
        column->name = xstrdup(outline->columns[i].name);
        column->use = outline->columns[i].use;
        column->unit = outline->columns[i].unit ? xstrdup(outline->columns[i].unit) : NULL;
        if (column->use == USE_CATEGORY) {
            ok = categories_fit(column, &table->columns[i], rows, count, recipe->rules.tidy, err) &&
                 cancel_poll(err);
        }
        if (recipe->as_is) {
            leave_unscaled(column);
        }
    }
    if (ok && !recipe->as_is) {
        ok = fit_numbers(recipe, table, rows, count, err);
    }
    return finished(recipe, ok, err);
}

void encoder_open(struct encoder *encoder, const struct recipe *recipe, const struct table *table)
{
    *encoder = (struct encoder){recipe, table, xcalloc(recipe->width, sizeof *encoder->places),
                                size_max(TILE_CELLS / recipe->d, recipe->d > 1000 ? 8 : 64)};
    for (size_t i = 0; i < recipe->width; i++) {
        if (recipe->columns[i].use == USE_CATEGORY) {
            encoder->places[i] =
                category_places(&recipe->columns[i], &table->columns[i].words, recipe->rules.tidy);
        }
    }
}

void encoder_close(struct encoder *encoder)
{
    for (size_t i = 0; encoder->places && i < encoder->recipe->width; i++) {
        free(encoder->places[i]);
    }
    free(encoder->places);
    encoder->places = NULL;
}

/* Writes the features of the `count` cells of `cells` from row `first` on, with the rows `d` places
 * apart. `places` is from category_places. */
static void encode_categories(const struct recipe_column *column, const uint32_t *places,
                              const struct column *cells, size_t first, size_t count,
                              double *features, size_t d)
{
    for (size_t row = 0; row < count; row++, features += d) {
        for (size_t j = 0; j < column->value_count; j++) {
            features[j] = 0 - column->values[j].share;
        }
        const uint32_t place = places[size_min(cells->codes[first + row], cells->words.count)];
        if (place != WORD_MISSING) {
            features[place] = 1 - column->values[place].share;
        }
    }
}

/* Standardises `count` numbers, and writes them `d` places apart. A missing number becomes 0. */
static void encode_numbers(const struct recipe_column *column, const double *numbers, size_t count,
                           double *features, size_t d)
{
    const double mean = column->mean, sd = column->sd;
    for (size_t i = 0; i < count; i++) {
        double feature = (numbers[i] - mean) / sd;
        if (!(fabs(feature) <= largest_feature)) {
            feature = isnan(feature) ? 0 : copysign(largest_feature, feature);
        }
        features[i * d] = feature;
    }
}

void encoder_run(const struct encoder *encoder, size_t first, size_t count, double *features)
{
    const struct recipe *recipe = encoder->recipe;
    const size_t d = recipe->d;
    size_t feature = 0;
    for (size_t i = 0; i < recipe->width; i++) {
        const struct recipe_column *column = &recipe->columns[i];
        const struct column *cells = &encoder->table->columns[i];
        /* Fetch a later column early: the processor cannot foresee reads from hundreds of them. */
        const double *ahead = i + 2 < recipe->width ? cells[2].numbers : NULL;
        for (size_t row = 0; ahead && row < count; row += 8) {
            __builtin_prefetch(ahead + first + row);
        }
        if (column->use == USE_NUMBER) {
            encode_numbers(column, cells->numbers + first, count, features + feature++, d);
        } else if (column->use == USE_CATEGORY) {
            encode_categories(column, encoder->places[i], cells, first, count, features + feature,
                              d);
            feature += column->value_count;
        }
    }
    for (size_t row = 0; recipe->constant && row < count; row++) {
        features[row * d + feature] = 1;
    }
}
