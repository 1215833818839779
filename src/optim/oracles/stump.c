/* The class of stumps, which are thresholds on any feature that face either way, and its exact
 * oracle. The oracle sorts the rows by each feature in turn, sharing the features among threads. */
#include "optim/oracles/levels.h"

#include "base/chunks.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CHUNKS = 64 };

/* Returns the stump that labels +1 the levels above `cut`, or those below it if `reversed`. */
static struct model stump_at(const struct oracle *oracle, const struct levels *levels, size_t cut,
                             bool reversed)
{
    return (struct model){.type = &model_stump,
                          .d = oracle->class.d,
                          .feature = levels->feature,
                          .low = levels_cut(levels, cut),
                          .reversed = reversed};
}

/* The best stump on one chunk of the features, with its cost. If that chunk's search failed, `err`
 * says why. */
struct finalist {
    struct model stump;
    double cost;
    struct error err;
};

/* A search that is shared among threads, a chunk of features at a time. */
struct search {
    struct chunk_loop loop;
    const struct levels_oracle *oracle;
    struct finalist *finalists; /* one for each chunk */
};

/* Replaces `best` by any cheaper stump on the feature whose levels `self` holds. */
static void try_feature(struct levels_oracle *self, struct finalist *best)
{
    const struct levels *levels = &self->levels;
    const double *below = levels_sum(self, levels);
    for (size_t cut = 0; cut < levels->count; cut++) {
        const double above = below[levels->count] - below[cut];
        if (above < best->cost || below[cut] < best->cost) {
            best->cost = fmin(above, below[cut]);
            best->stump = stump_at(&self->base, levels, cut, below[cut] < above);
        }
    }
}

/* Searches one chunk of features. It sorts in its own copy of the oracle, so that threads do not
 * share any levels. */
static void try_features(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct search *search = (const struct search *)loop;
    struct finalist *best = &search->finalists[chunk->first / loop->size];
    struct levels_oracle own = {.base = search->oracle->base};
    for (size_t j = chunk->first; j < chunk->first + chunk->count; j++) {
        if (!cancel_poll(&best->err) || !levels_turn_to(&own, j, &best->err)) {
            break;
        }
        try_feature(&own, best);
    }
    levels_release(&own.base);
}

static bool solve(struct oracle *oracle, const struct oracle_query *query,
                  struct oracle_answer *answer, struct error *err)
{
    (void)query;
    const size_t d = oracle->class.d;
    const size_t size = size_max(chunk_size_for(20 * oracle->count), size_groups(d, MOST_CHUNKS));
    /* Each thread sorts all the rows, so together they are kept to half of the free memory. */
    const size_t room = (memory_limit() - size_min(memory_limit(), memory_held())) / 2;
    const size_t threads = size_max(1, room / LEVELS_ROW_BYTES / (oracle->count + 1));
    const struct search search = {{try_features, d, size, .threads = threads},
                                  (const struct levels_oracle *)oracle,
                                  xcalloc(size_groups(d, size), sizeof(struct finalist))};
    /* The stump to beat labels every row -1, and so costs 0. */
    struct finalist best = {
        .stump = {.type = &model_stump, .d = d, .low = -INFINITY, .reversed = true}};
    bool ok = chunks_run(&search.loop, NULL, err);
    for (size_t i = 0; ok && i < size_groups(d, size); i++) {
        const struct finalist *finalist = &search.finalists[i];
        ok = finalist->err.kind == ERROR_NONE;
        if (!ok) {
            *err = finalist->err;
        } else if (finalist->cost < best.cost) {
            best = *finalist;
        }
    }
    free(search.finalists);
    if (!ok) {
        return false;
    }
    return model_copy(&answer->model, &best.stump, err);
}

static double labellings(const struct hypothesis_class *class, double rows)
{
    return fmax(1, 2 * (double)class->d * rows);
}

/* Adds to `cover` the stumps on the feature of `levels` that label the rows in a new way. `tags` is
 * room for the sum of the tags of the rows at each level. */
static bool list_feature(const struct oracle *oracle, const struct levels *levels, uint64_t *tags,
                         struct cover *cover, struct error *err)
{
    memset(tags, 0, levels->count * sizeof *tags);
    uint64_t all = 0, below = 0;
    for (size_t i = 0; i < oracle->count; i++) {
        tags[levels->of_row[i]] += cover_tag(i);
        all += cover_tag(i);
    }
    for (size_t cut = 0; cut < size_max(levels->count, 1); cut++) {
        const struct model upward = stump_at(oracle, levels, cut, false);
        const struct model downward = stump_at(oracle, levels, cut, true);
        if (!cancel_poll(err) || !cover_add_distinct(cover, &upward, all - below, err) ||
            !cover_add_distinct(cover, &downward, below, err)) {
            return false;
        }
        below += tags[cut];
    }
    return true;
}

static bool list(struct oracle *oracle, struct cover *cover, struct error *err)
{
    struct levels_oracle *self = (struct levels_oracle *)oracle;
    uint64_t *tags = memory_alloc(oracle->count + 1, sizeof *tags, "the cover", err);
    bool ok = tags != NULL;
    for (size_t j = 0; ok && j < oracle->class.d; j++) {
        ok = levels_turn_to(self, j, err) && list_feature(oracle, &self->levels, tags, cover, err);
    }
    memory_free(tags);
    return ok;
}

static const struct oracle_type oracle_stump = {
    .size = sizeof(struct levels_oracle),
    .model = &model_stump,
    .row_bytes = LEVELS_ROW_BYTES,
    .release = levels_release,
    .solve = solve,
    .labellings = labellings,
    .list = list,
    .price = levels_price,
};

/* A feature and a direction put the rows in order, and the stumps along one order pick out one
 * subset of each size. There are 2d orders, so k rows can be shattered only while C(k, ⌊k/2⌋) ≤ 2d.
 * A symmetric chain decomposition of the rows' subsets shows that this is also enough. */
static size_t vc(const struct hypothesis_class *class)
{
    size_t k = 0;
    for (size_t middle = 1; middle <= 2 * class->d;) {
        k++;
        middle = middle * (k + 1) / (k / 2 + 1);
    }
    return k;
}

static void describe(const struct hypothesis_class *class, struct text *out)
{
    text_printf(out, "stumps on %zu feature%s", class->d, plural(class->d));
}

const struct class_type class_stump = {
    .name = "stump",
    .vc = vc,
    .describe = describe,
    .oracle = &oracle_stump,
};
