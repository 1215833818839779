/* The life of a data set and of its origin, and views of its parts. */
#include "data/dataset.h"

#include "base/memory.h"
#include "base/text.h"
#include "data/generator.h"
#include "data/recipe.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TILE_ROWS = 128 };

struct origin *origin_new(void)
{
    struct origin *origin = xcalloc(1, sizeof *origin);
    atomic_init(&origin->references, 1);
    return origin;
}

void origin_release(struct origin *origin)
{
    if (!origin || atomic_fetch_sub(&origin->references, 1) > 1) {
        return;
    }
    for (enum part part = 0; part < PART_COUNT; part++) {
        table_release(origin->files[part].table);
        memory_free(origin->files[part].y);
    }
    recipe_release(origin->outline);
    free(origin->title);
    free(origin);
}

const struct raw_rows *origin_file(const struct origin *origin, enum part part)
{
    return &origin->files[origin->files[part].table ? part : PART_PRIVATE];
}

struct dataset *dataset_new(enum task task, size_t d, const size_t counts[PART_COUNT],
                            bool public_truth, struct error *err)
{
    const double rows =
        (double)counts[PART_PRIVATE] + (double)counts[PART_PUBLIC] + (double)counts[PART_TEST];
    if (!memory_admits(rows * (double)((d + 1) * sizeof(double)), "the data set", err)) {
        return NULL;
    }
    struct dataset *data = xcalloc(1, sizeof *data);
    data->references = 1;
    data->task = task;
    data->d = d;
    data->bayes = NAN;
    for (size_t i = 0; i < PART_COUNT; i++) {
        struct dataset_part *part = &data->parts[i];
        const bool labelled = i != PART_PUBLIC || public_truth;
        part->count = counts[i];
        part->x = memory_alloc(part->count, d * sizeof *part->x, "the data set", err);
        if (part->x && labelled) {
            part->y = memory_alloc(part->count, sizeof *part->y, "the data set", err);
        }
        if (!part->x || (labelled && !part->y)) {
            dataset_release(data);
            return NULL;
        }
    }
    return data;
}

struct dataset *dataset_retain(struct dataset *data)
{
    data->references++;
    return data;
}

void dataset_release(struct dataset *data)
{
    if (!data || --data->references > 0) {
        return;
    }
    for (size_t i = 0; i < PART_COUNT; i++) {
        memory_free(data->parts[i].x);
        memory_free(data->parts[i].y);
    }
    settings_free(&data->settings);
    model_free(&data->truth);
    if (data->generator && data->generator->let_go) {
        data->generator->let_go(data->generator);
    }
    origin_release(data->origin);
    recipe_release(data->recipe);
    memory_free(data->dealt.x);
    memory_free(data->dealt.y);
    memory_free(data->dealt_from);
    memory_free(data->private_rows);
    memory_free(data->test_rows);
    free(data->summary);
    free(data->title);
    free(data);
}

static struct rows labelled_part(const struct dataset *data, const struct dataset_part *part)
{
    return (struct rows){part->x, part->y, part->count, data->d};
}

struct rows dataset_private(const struct dataset *data)
{
    return labelled_part(data, data->dealt_from ? &data->dealt : &data->parts[PART_PRIVATE]);
}

size_t dataset_row_of_user(const struct dataset *data, size_t user)
{
    return data->dealt_from ? data->dealt_from[user] : user;
}

struct points dataset_public(const struct dataset *data)
{
    const struct dataset_part *part = &data->parts[PART_PUBLIC];
    return (struct points){part->x, part->count, data->d};
}

struct rows dataset_test(const struct dataset *data)
{
    return labelled_part(data, &data->parts[PART_TEST]);
}

size_t dataset_labelled(const struct dataset *data)
{
    const bool public_file = data->origin && data->origin->files[PART_PUBLIC].table;
    return data->parts[PART_PRIVATE].count + data->parts[PART_TEST].count +
           (public_file ? 0 : data->parts[PART_PUBLIC].count);
}

const char *const *dataset_feature_names(const struct dataset *data)
{
    return data->recipe ? (const char *const *)data->recipe->feature_names : NULL;
}

/* Returns the name of column `j` of dataset_table, where the labels come after the features. The
 * caller frees it. If a feature is called y, the labels keep the name that they had in the file. */
static char *column_name(const struct dataset *data, const char *const *names, size_t j)
{
    if (j < data->d) {
        return names ? xstrdup(names[j]) : text_format("x%zu", j + 1);
    }
    for (size_t i = 0; names && i < data->d; i++) {
        if (strcmp(names[i], "y") == 0) {
            return xstrdup(data->recipe->columns[data->recipe->label_column].name);
        }
    }
    return xstrdup("y");
}

struct table *dataset_table(const struct dataset *data, enum part which, const char *const *names,
                            struct error *err)
{
    const struct dataset_part *part = &data->parts[which];
    struct table *table = table_new();
    bool ok = table_resize(table, part->count, err);
    for (size_t j = 0; ok && j < data->d + (part->y != NULL); j++) {
        char *name = column_name(data, names, j);
        ok = table_add_zeros(table, name, err) != NULL;
        free(name);
    }
    /* The table keeps its numbers by column. A few rows are copied at a time, so that they stay in
     * the cache until every column has been filled from them. */
    for (size_t first = 0; ok && first < part->count; first += TILE_ROWS) {
        const size_t end = size_min(first + TILE_ROWS, part->count);
        for (size_t j = 0; j < table->width; j++) {
            double *numbers = table->columns[j].numbers;
            for (size_t i = first; i < end; i++) {
                numbers[i] = j == data->d && part->y ? part->y[i] : part->x[i * data->d + j];
            }
        }
        ok = cancel_poll(err);
    }
    if (!ok) {
        table_release(table);
        return NULL;
    }
    return table;
}
