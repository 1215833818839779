/* The exact oracle for unions of up to k intervals: sort, then choose the 2k cuts one by one.
 *
 * A union with the cuts c₁ < c₂ < … costs -below[c₁] + below[c₂] - below[c₃] + …, so the best way
 * to make s cuts up to some place extends the best way to make s - 1 before it. */
#include "optim/oracles/levels.h"

#include "base/memory.h"
#include "base/work.h"

#include <limits.h>
#include <math.h>

enum { CUTS_PER_POLL = 1 << 14, MOST_ENDS = 2 * MODEL_MOST_PIECES };

/* More ends than cuts could not be used. */
static size_t most_ends(const struct levels_oracle *self)
{
    return 2 * size_min(self->base.class.pieces, (self->levels.count + 1) / 2);
}

static struct model union_of(const struct levels_oracle *self, double *ends, size_t count)
{
    return (struct model){.type = &model_union,
                          .d = self->base.class.d,
                          .feature = self->levels.feature,
                          .count = count,
                          .numbers = ends};
}

/* For each cut and each end, a bit: whether the cut is a better place for it than any before. */
struct choices {
    unsigned char *bits;
    size_t stride; /* bytes for each cut */
};

static unsigned char *choice_byte(struct choices choices, size_t cut, size_t end)
{
    return &choices.bits[cut * choices.stride + end / CHAR_BIT];
}

/* Leaves in least[s] the least cost of s ends. */
static bool weigh_cuts(struct levels_oracle *self, struct choices choices, double *least,
                       struct error *err)
{
    const double *below = levels_sum(self, &self->levels);
    const size_t ends = most_ends(self);
    for (size_t s = 0; s <= ends; s++) {
        least[s] = s == 0 ? 0 : INFINITY;
    }
    for (size_t cut = 0; cut <= self->levels.count; cut++) {
        if (cut % CUTS_PER_POLL == 0 && !cancel_poll(err)) {
            return false;
        }
        for (size_t end = ends; end-- > 0;) { /* downward, so that no two ends share a cut */
            const double cost = least[end] + (end % 2 ? below[cut] : -below[cut]);
            if (cost < least[end + 1]) {
                least[end + 1] = cost;
                *choice_byte(choices, cut, end) |= (unsigned char)(1U << end % CHAR_BIT);
            }
        }
    }
    return true;
}

/* Of the best unions it returns one with the fewest intervals. */
static bool solve(struct oracle *oracle, const struct oracle_query *query,
                  struct oracle_answer *answer, struct error *err)
{
    (void)query;
    struct levels_oracle *self = (struct levels_oracle *)oracle;
    const size_t cuts = self->levels.count + 1;
    struct choices choices = {.stride = most_ends(self) / CHAR_BIT + 1};
    choices.bits = memory_alloc(cuts, choices.stride, "the oracle's choices", err);
    double least[MOST_ENDS + 1], ends[MOST_ENDS];
    bool ok = choices.bits && weigh_cuts(self, choices, least, err);
    if (ok) {
        size_t count = 0;
        for (size_t s = 2; s <= most_ends(self); s += 2) {
            count = least[s] < least[count] ? s : count;
        }
        for (size_t cut = cuts, left = count; left > 0 && cut-- > 0;) {
            if (*choice_byte(choices, cut, left - 1) >> (left - 1) % CHAR_BIT & 1) {
                ends[--left] = levels_cut(&self->levels, cut);
            }
        }
        const struct model rule = union_of(self, ends, count);
        ok = model_copy(&answer->model, &rule, err);
    }
    memory_free(choices.bits);
    return ok;
}

/* The sum of C(rows + 1, 2j) for j up to k. */
static double labellings(const struct hypothesis_class *class, double rows)
{
    double sum = 1, ways = 1;
    for (size_t s = 1; s <= 2 * class->pieces && (double)s <= rows + 1; s++) {
        ways = ways * (rows + 2 - (double)s) / (double)s;
        sum += s % 2 ? 0 : ways;
    }
    return sum;
}

/* Adds every union that begins with these `count` ends, and has the others at `first` or later. */
static bool list_from(const struct levels_oracle *self, struct cover *cover, double *ends,
                      size_t count, size_t first, struct error *err)
{
    if (count % 2 == 0) {
        const struct model rule = union_of(self, ends, count);
        cover_add(cover, &rule);
    }
    for (size_t cut = first; count < most_ends(self) && cut <= self->levels.count; cut++) {
        ends[count] = levels_cut(&self->levels, cut);
        if (!cancel_poll(err) || !list_from(self, cover, ends, count + 1, cut + 1, err)) {
            return false;
        }
    }
    return true;
}

static bool list(struct oracle *oracle, struct cover *cover, struct error *err)
{
    double ends[MOST_ENDS];
    return list_from((const struct levels_oracle *)oracle, cover, ends, 0, 0, err);
}

static bool price(struct oracle *oracle, const struct cover *cover, double *costs,
                  struct error *err)
{
    struct levels_oracle *self = (struct levels_oracle *)oracle;
    const double *below = levels_sum(self, &self->levels);
    for (size_t i = 0; i < cover->size; i++) {
        if (i % CUTS_PER_POLL == 0 && !cancel_poll(err)) {
            return false;
        }
        const struct model *rule = &cover->hypotheses[i];
        costs[i] = 0;
        for (size_t end = 0; end < rule->count; end++) {
            const double sum = below[levels_cut_at(&self->levels, rule->numbers[end])];
            costs[i] += end % 2 ? sum : -sum;
        }
    }
    return true;
}

const struct oracle_type oracle_union = {
    .size = sizeof(struct levels_oracle),
    .model = &model_union,
    .row_bytes = LEVELS_ROW_BYTES,
    .prepare = levels_prepare,
    .release = levels_release,
    .solve = solve,
    .labellings = labellings,
    .list = list,
    .price = price,
};
