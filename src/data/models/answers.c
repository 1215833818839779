/* Keeping the labels of some rows, and finding a row's label again by a hash of its features. */
#include "data/models/answers.h"

#include "base/memory.h"
#include "base/numeral.h"

#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

struct answer {
    uint64_t hash;
    double label;
};

struct answer_list {
    struct model_shared shared;
    size_t count, positives;
    struct answer items[]; /* in the order of their hashes */
};

static uint64_t hash_of(const double *x, size_t d)
{
    return XXH3_64bits(x, d * sizeof *x);
}

static int by_hash(const void *a, const void *b)
{
    const struct answer *first = a, *second = b;
    return (first->hash > second->hash) - (first->hash < second->hash);
}

static void destroy(struct model_shared *shared)
{
    memory_free(shared);
}

bool answers_fill(struct model *model, const struct points *rows, const double *labels,
                  struct error *err)
{
    struct answer_list *list = memory_alloc(1, sizeof *list + rows->count * sizeof *list->items,
                                            "the solver's answers", err);
    if (!list) {
        return false;
    }
    atomic_init(&list->shared.references, 1);
    list->shared.destroy = destroy;
    list->count = rows->count;
    for (size_t i = 0; i < rows->count; i++) {
        list->items[i] = (struct answer){hash_of(points_at(rows, i), rows->d), labels[i]};
        list->positives += labels[i] > 0;
    }
    qsort(list->items, list->count, sizeof *list->items, by_hash);
    model->shared = &list->shared;
    return true;
}

static double score(const struct model *model, const double *x)
{
    const struct answer_list *list = (const struct answer_list *)model->shared;
    const struct answer wanted = {.hash = hash_of(x, model->d)};
    const struct answer *found = bsearch(&wanted, list->items, list->count, sizeof wanted, by_hash);
    return found ? found->label : NAN;
}

static void describe(const struct model *model, const char *const *names, struct text *out)
{
    (void)names;
    const struct answer_list *list = (const struct answer_list *)model->shared;
    text_printf(out, "an outside solver's labels for %s row%s, +1 on %s",
                format_count(list->count).text, plural(list->count),
                format_count(list->positives).text);
}

const struct model_type model_answers = {
    .name = "answers",
    .score = score,
    .describe = describe,
    .partial = true,
};
