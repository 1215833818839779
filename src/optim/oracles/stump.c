/* The exact oracle for stumps: the best threshold on any feature, in either direction. */
#include "optim/oracles/levels.h"

#include "base/chunks.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CHUNKS = 64 };

static struct model stump_at(const struct oracle *oracle, const struct levels *levels, size_t cut,
                             bool reversed)
{
    return (struct model){.type = &model_stump,
                          .d = oracle->class.d,
                          .feature = levels->feature,
                          .low = levels_cut(levels, cut),
                          .reversed = reversed};
}

/* The best stump on some features, unless `err` says why there is none. */
struct finalist {
    struct model stump;
    double cost;
    struct error err;
};

struct search {
    struct chunk_loop loop;
    const struct levels_oracle *oracle;
    struct finalist *finalists; /* one for each chunk */
};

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

/* Each chunk sorts in a copy of the oracle. */
static void try_features(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct search *search = (const struct search *)loop;
    struct finalist *best = &search->finalists[chunk->first / loop->size];
    struct levels_oracle own = {.base = search->oracle->base};
    bool ok = true;
    for (size_t j = chunk->first; ok && j < chunk->first + chunk->count; j++) {
        ok = cancel_poll(&best->err) && levels_turn_to(&own, j, &best->err);
        if (ok) {
            try_feature(&own, best);
        }
    }
    levels_release(&own.base);
}

static bool solve(struct oracle *oracle, const struct oracle_query *query,
                  struct oracle_answer *answer, struct error *err)
{
    (void)query;
    const size_t d = oracle->class.d;
    const size_t size = size_max(chunk_size_for(20 * oracle->count), size_groups(d, MOST_CHUNKS));
    const size_t room = (memory_limit() - size_min(memory_limit(), memory_held())) / 2;
    const size_t threads = size_max(1, room / LEVELS_ROW_BYTES / (oracle->count + 1));
    const struct search search = {{try_features, d, size, .threads = threads},
                                  (const struct levels_oracle *)oracle,
                                  xcalloc(size_groups(d, size), sizeof(struct finalist))};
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
    return ok && model_copy(&answer->model, &best.stump, err);
}

static double labellings(const struct hypothesis_class *class, double rows)
{
    return fmax(1, 2 * (double)class->d * rows);
}

/* `tags` has room for a sum at each level. */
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

const struct oracle_type oracle_stump = {
    .size = sizeof(struct levels_oracle),
    .model = &model_stump,
    .row_bytes = LEVELS_ROW_BYTES,
    .prepare = levels_prepare,
    .release = levels_release,
    .solve = solve,
    .labellings = labellings,
    .list = list,
    .price = levels_price,
};
