/* A user's own class, and its exact oracle, which tries every hypothesis on every row.
 *
 * The proofs of ftpl and cover ask only that a hypothesis be a fixed function of one row. A rule is
 * one, whatever its script does: see `apply` in data/models/rule.h. */
#include "optim/oracles/own_class.h"

#include "base/chunks.h"
#include "base/memory.h"
#include "numeric/vector.h"
#include "optim/oracles/oracle_type.h"

#include <math.h>

enum {
    MOST_HYPOTHESES = 100000,
    MOST_CALLS = 500000000, /* the limit on the hypotheses times the rows */
    TILE = 32,              /* rows between two looks for Ctrl-C */
    CHUNK_CALLS = 4096,

    /* A rehearsal tries every hypothesis on as many public rows as make about REHEARSAL_CALLS
     * calls, and one hypothesis on each later row up to REHEARSAL_ROWS. */
    REHEARSAL_CALLS = 100000,
    REHEARSAL_ROWS = 10000,
};

const struct option_spec class_option_params = {
    .name = "params",
    .type = OPTION_MATRIX,
    .computed = "none",
    .help = "each row is one hypothesis: the p of your function rule(x, p); it counts as public",
};

static struct rule *rule_of(const struct hypothesis_class *class)
{
    return ((const struct own_class *)class->type)->rule;
}

/* Returns the rows of params=, one for each hypothesis. They stay the settings'. */
static struct points hypotheses_of(const struct hypothesis_class *class)
{
    const struct setting *params = settings_find(class->settings, class_option_params.name);
    return (struct points){params->numbers, params->count / params->width, params->width};
}

static bool read_params(struct hypothesis_class *class, struct error *err)
{
    const char *name = class->type->name;
    if (!settings_has(class->settings, &class_option_params)) {
        return error_blame(err, "class",
                           "class=%s is your function %s(x, p), and needs params=: a matrix in "
                           "which each row is one p, or a list in which each number is",
                           name, name);
    }
    const struct points hypotheses = hypotheses_of(class);
    if (hypotheses.count > MOST_HYPOTHESES) {
        return error_blame(err, "params", "params= has %s hypotheses, and the limit is %s",
                           format_count(hypotheses.count).text, format_count(MOST_HYPOTHESES).text);
    }
    if (hypotheses.d > RULE_MOST_PARAMETERS) {
        return error_blame(err, "params", "a row of params= has %s numbers, and the limit is %s",
                           format_count(hypotheses.d).text,
                           format_count(RULE_MOST_PARAMETERS).text);
    }
    return true;
}

static bool admits(const struct hypothesis_class *class, size_t rows, struct error *err)
{
    const size_t count = hypotheses_of(class).count;
    if (rows <= MOST_CALLS / count) {
        return true;
    }
    error_blame(err, "params",
                "an exact answer means calling %s for %s hypotheses on %s rows, and the limit on "
                "that product is %s; these would fit: ",
                class->type->name, format_count(count).text, format_count(rows).text,
                format_count(MOST_CALLS).text);
    if (rows <= MOST_CALLS) {
        error_append(err, "params= with %s rows, or ", format_count(MOST_CALLS / rows).text);
    }
    return error_append(err, "n= and m= that add up to %s", format_count(MOST_CALLS / count).text);
}

/* Calls the rule with hypothesis number `k` on public row number `i`, and notes in `*any_finite` if
 * the value is finite. Fails if the call does. */
static bool try_call(const struct hypothesis_class *class, const struct points *public, size_t i,
                     size_t k, bool *any_finite, struct error *err)
{
    const struct rule *rule = rule_of(class);
    const struct points hypotheses = hypotheses_of(class);
    const double *p = points_at(&hypotheses, k);
    double value = 0;
    if (!rule->apply(rule, p, hypotheses.d, &(struct points){points_at(public, i), 1, public->d},
                     &value, err)) {
        struct text call = {0};
        rule_describe_call(rule, p, hypotheses.d, &call);
        error_prefix(err, "%s fails on public row %zu: ", text_string(&call), i + 1);
        text_free(&call);
        return false;
    }
    *any_finite = *any_finite || isfinite(value);
    return cancel_poll(err);
}

static bool rehearse(const struct hypothesis_class *class, const struct points *public,
                     struct error *err)
{
    const size_t count = hypotheses_of(class).count;
    const size_t thorough = size_groups(REHEARSAL_CALLS, count);
    bool any_finite = false;
    for (size_t i = 0; i < size_min(public->count, REHEARSAL_ROWS); i++) {
        for (size_t k = 0; k < (i < thorough ? count : 1); k++) {
            if (!try_call(class, public, i, (i + k) % count, &any_finite, err)) {
                return false;
            }
        }
    }
    if (public->count > 0 && !any_finite) {
        return error_blame(err, "class",
                           "%s gave no finite number on any public row that was tried, so every "
                           "hypothesis would say -1; return yes or a positive number for +1",
                           class->type->name);
    }
    return true;
}

/* Puts into `scores` those of the hypothesis `p` on at most TILE rows of `oracle`, from the row
 * `first` on, and returns how many rows that is. */
static size_t score_tile(const struct oracle *oracle, const double *p, size_t first, double *scores)
{
    const struct rule *rule = rule_of(&oracle->class);
    const size_t private = oracle->rows.sample.count;
    const size_t count = size_min(TILE, (first < private ? private : oracle->count) - first);
    const struct points tile = {oracle_row(oracle, first), count, oracle->class.d};
    rule->apply(rule, p, hypotheses_of(&oracle->class).d, &tile, scores, NULL);
    for (size_t i = 0; i < count; i++) {
        scores[i] = rule_score(scores[i]);
    }
    return count;
}

/* Hypotheses to be priced, on all threads. */
struct pricing {
    struct chunk_loop loop;
    const struct oracle *oracle;
    const struct cover *cover; /* that has the hypotheses, or NULL for the whole class */
    double *costs;
};

static void price_chunk(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct pricing *pricing = (const struct pricing *)loop;
    const struct oracle *oracle = pricing->oracle;
    const struct points all = hypotheses_of(&oracle->class);
    for (size_t k = chunk->first; k < chunk->first + chunk->count; k++) {
        const double *p =
            pricing->cover ? pricing->cover->hypotheses[k].numbers : points_at(&all, k);
        double cost = 0, scores[TILE];
        for (size_t first = 0; first < oracle->count && !cancel_requested();) {
            const size_t count = score_tile(oracle, p, first, scores);
            for (size_t i = 0; i < count; i++) {
                cost += scores[i] > 0 ? oracle->costs[first + i] : 0;
            }
            first += count;
        }
        pricing->costs[k] = cost;
    }
}

/* Serves as the oracle's `price`. If `cover` is NULL, it prices the whole class. */
static bool price(struct oracle *oracle, const struct cover *cover, double *costs,
                  struct error *err)
{
    struct pricing pricing = {
        .loop = {.work = price_chunk,
                 .count = cover ? cover->size : hypotheses_of(&oracle->class).count,
                 .size = size_groups(CHUNK_CALLS, size_max(oracle->count, 1))},
        .oracle = oracle,
        .cover = cover,
    };
    pricing.costs = costs;
    return chunks_run(&pricing.loop, NULL, err) && cancel_poll(err);
}

/* Returns the place of the least of `count` costs. Among equal ones it takes the middle one, which
 * in a sorted list of thresholds is the middle of the gap. */
static size_t middle_of_least(const double *costs, size_t count)
{
    size_t best = 0, ties = 0;
    for (size_t k = 0; k < count; k++) {
        if (costs[k] < costs[best]) {
            best = k;
            ties = 0;
        }
        ties += costs[k] == costs[best];
    }
    size_t chosen = best;
    for (size_t passed = 0; passed < ties / 2;) {
        passed += costs[++chosen] == costs[best];
    }
    return chosen;
}

static bool solve(struct oracle *oracle, const struct oracle_query *query,
                  struct oracle_answer *answer, struct error *err)
{
    (void)query;
    const struct points all = hypotheses_of(&oracle->class);
    double *costs = memory_alloc(all.count, sizeof *costs, "the oracle", err);
    const bool ok =
        costs && price(oracle, NULL, costs, err) && model_make_numbers(&answer->model, all.d, err);
    if (ok) {
        vector_copy(answer->model.numbers, points_at(&all, middle_of_least(costs, all.count)),
                    all.d);
        answer->model.shared = model_shared_retain(&rule_of(&oracle->class)->shared);
    }
    memory_free(costs);
    return ok;
}

static double labellings(const struct hypothesis_class *class, double rows)
{
    (void)rows;
    return (double)hypotheses_of(class).count;
}

static size_t most_numbers(const struct hypothesis_class *class, size_t rows)
{
    (void)rows;
    return hypotheses_of(class).d;
}

static bool list(struct oracle *oracle, struct cover *cover, struct error *err)
{
    const struct points all = hypotheses_of(&oracle->class);
    struct model hypothesis = {.type = &model_rule,
                               .d = oracle->class.d,
                               .count = all.d,
                               .shared = &rule_of(&oracle->class)->shared};
    for (size_t k = 0; k < all.count; k++) {
        hypothesis.numbers = (double *)points_at(&all, k); /* the cover only copies them */
        uint64_t fingerprint = 0;
        double scores[TILE];
        for (size_t first = 0; first < oracle->count && !cancel_requested();) {
            const size_t count = score_tile(oracle, hypothesis.numbers, first, scores);
            for (size_t i = 0; i < count; i++) {
                fingerprint += cover_tag(first + i) * (scores[i] > 0);
            }
            first += count;
        }
        if (!cancel_poll(err) || !cover_add_distinct(cover, &hypothesis, fingerprint, err)) {
            return false;
        }
    }
    return true;
}

static const struct oracle_type oracle_own = {
    .size = sizeof(struct oracle),
    .model = &model_rule,
    .solve = solve,
    .admits = admits,
    .labellings = labellings,
    .list = list,
    .most_numbers = most_numbers,
    .price = price,
};

/* To label v rows in every way takes 2^v hypotheses. */
static size_t vc(const struct hypothesis_class *class)
{
    return (size_t)ilogb((double)hypotheses_of(class).count);
}

static void describe(const struct hypothesis_class *class, struct text *out)
{
    const size_t count = hypotheses_of(class).count;
    text_printf(out, "%s rule%s %s(x, p)", format_count(count).text, plural(count),
                class->type->name);
}

struct own_class own_class_of(struct rule *rule)
{
    static const struct option_spec *const options[] = {&class_option_params, NULL};
    const struct class_type type = {
        .name = rule->name,
        .vc = vc,
        .describe = describe,
        .oracle = &oracle_own,
        .options = options,
        .read = read_params,
        .rehearse = rehearse,
    };
    return (struct own_class){type, rule};
}
