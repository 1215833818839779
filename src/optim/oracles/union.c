/* The class of unions of up to k intervals, and its exact oracle. The oracle sorts the rows, and
 * chooses the 2k ends one by one, by dynamic programming.
 *
 * A union with its ends at the cuts c₁ < c₂ < … costs -below[c₁] + below[c₂] - below[c₃] + …, where
 * below[c] is the cost of the rows below c. So the best way to place s ends up to some cut extends
 * the best way to place s - 1 ends before that cut. */
#include "optim/oracles/levels.h"

#include "base/memory.h"
#include "base/work.h"

#include <limits.h>
#include <math.h>

enum { CUTS_PER_POLL = 1 << 14 };

const struct option_spec class_option_pieces = {
    .name = "pieces",
    .type = OPTION_COUNT,
    .min = 1,
    .max = MODEL_MOST_PIECES,
    .number = 2,
    .help = "the most intervals in a union, whose VC dimension is twice this",
};

/* Returns the most ends that a union can use: two for each piece, but no more than there are
 * cuts. */
static size_t most_ends(const struct levels_oracle *self)
{
    return 2 * size_min(self->base.class.pieces, (self->levels.count + 1) / 2);
}

/* Returns the union with these `count` ends, which it borrows. */
static struct model union_of(const struct levels_oracle *self, double *ends, size_t count)
{
    return (struct model){.type = &model_union,
                          .d = self->base.class.d,
                          .feature = self->levels.feature,
                          .count = count,
                          .numbers = ends};
}

/* A bit for each cut and each end, which says whether the cut is a better place for that end than
 * any earlier cut. The best union is read back from these bits. */
struct choices {
    unsigned char *bits;
    size_t stride; /* bytes for each cut */
};

static unsigned char *choice_byte(struct choices choices, size_t cut, size_t end)
{
    return &choices.bits[cut * choices.stride + end / CHAR_BIT];
}

/* Fills in `choices`, and leaves in least[s] the least cost that s ends can have. */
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

/* Among the best unions, the answer is one with the fewest intervals. Its ends are found from the
 * last to the first. */
static bool solve(struct oracle *oracle, const struct oracle_query *query,
                  struct oracle_answer *answer, struct error *err)
{
    (void)query;
    struct levels_oracle *self = (struct levels_oracle *)oracle;
    const size_t cuts = self->levels.count + 1;
    struct choices choices = {.stride = most_ends(self) / CHAR_BIT + 1};
    choices.bits = memory_alloc(cuts, choices.stride, "the oracle's choices", err);
    double least[MODEL_MOST_CUTS + 1], ends[MODEL_MOST_CUTS];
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

/* A union of j intervals takes 2j of the rows + 1 cuts, so this is the sum of C(rows + 1, 2j) for j
 * up to k. */
static double labellings(const struct hypothesis_class *class, double rows)
{
    double sum = 1, ways = 1;
    for (size_t s = 1; s <= 2 * class->pieces && (double)s <= rows + 1; s++) {
        ways = ways * (rows + 2 - (double)s) / (double)s;
        sum += s % 2 ? 0 : ways;
    }
    return sum;
}

static size_t most_numbers(const struct hypothesis_class *class, size_t rows)
{
    return size_min(2 * class->pieces, rows + 1);
}

/* Adds to `cover` every union that begins with these `count` ends, and has its other ends at the
 * cut `first` or later. */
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
    double ends[MODEL_MOST_CUTS];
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

static const struct oracle_type oracle_union = {
    .size = sizeof(struct levels_oracle),
    .model = &model_union,
    .row_bytes = LEVELS_ROW_BYTES,
    .prepare = levels_prepare,
    .release = levels_release,
    .solve = solve,
    .labellings = labellings,
    .list = list,
    .most_numbers = most_numbers,
    .price = price,
};

static bool read_options(struct hypothesis_class *class, struct error *err)
{
    class->pieces = settings_count(class->settings, &class_option_pieces);
    return class_read_feature(class, err);
}

static size_t vc(const struct hypothesis_class *class)
{
    return 2 * class->pieces;
}

static void describe(const struct hypothesis_class *class, struct text *out)
{
    text_printf(out, "unions of up to %zu interval%s on feature %zu", class->pieces,
                plural(class->pieces), class->feature + 1);
}

const struct class_type class_union = {
    .name = "union",
    .vc = vc,
    .describe = describe,
    .oracle = &oracle_union,
    .options = OPTION_TABLE(&class_option_pieces, &class_option_feature),
    .read = read_options,
};
