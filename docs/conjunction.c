/* A complete class of hypotheses, with its oracle and its own kind of model, as an example.
 *
 * A conjunction chooses up to terms= features, and labels a row +1 if none of them is negative.
 * There are few conjunctions, so the oracle tries them all. */
#include "base/memory.h"
#include "base/work.h"
#include "data/models/common.h"
#include "optim/oracles/oracle_type.h"

#include <math.h>

enum { MOST_TERMS = 4 };

#define MAX_WORK 1e9 /* the limit on hypotheses times rows */

/* ---- The kind of model. Its `numbers` are the chosen features, counted from 0. ---- */

/* The score is the least of the chosen features, so it is negative exactly where the label is -1.
 */
static double score(const struct model *model, const double *x)
{
    double least = INFINITY;
    for (size_t i = 0; i < model->count; i++) {
        least = fmin(least, x[(size_t)model->numbers[i]]);
    }
    return least;
}

static void describe_model(const struct model *model, const char *const *names, struct text *out)
{
    text_add(out, model->count > 0 ? "conjunction: +1 where " : "conjunction: +1 everywhere");
    for (size_t i = 0; i < model->count; i++) {
        text_add(out, i > 0 ? " and " : "");
        describe_feature((size_t)model->numbers[i], names, out);
        text_add(out, " >= 0");
    }
}

/* Saved files count features from 1, as users do. */
static void save(const struct model *model, json_t *json)
{
    json_t *features = json_array();
    for (size_t i = 0; i < model->count; i++) {
        json_array_append_new(features, json_integer((json_int_t)model->numbers[i] + 1));
    }
    json_object_set_new(json, "features", features);
}

/* `score` uses each number as an index into a row, so a damaged one must not get through. */
static bool restore(struct model *model, const json_t *json, struct error *err)
{
    static const char wanted[] = "a list of the model's features";
    const json_t *features = json_object_get(json, "features");
    if (!json_is_array(features)) {
        return member_refuse("features", wanted, err);
    }
    if (!model_make_numbers(model, json_array_size(features), err)) {
        return false;
    }
    for (size_t i = 0; i < model->count; i++) {
        const double feature = json_number_value(json_array_get(features, i)); /* or 0 */
        if (feature < 1 || feature > (double)model->d || feature != floor(feature)) {
            return member_refuse("features", wanted, err);
        }
        model->numbers[i] = feature - 1;
    }
    return true;
}

const struct model_type model_conjunction = {
    .name = "conjunction",
    .score = score,
    .describe = describe_model,
    .save = save,
    .restore = restore,
};

/* ---- The oracle. ---- */

const struct option_spec class_option_terms = {
    .name = "terms",
    .type = OPTION_COUNT,
    .min = 1,
    .max = MOST_TERMS,
    .number = 2,
    .help = "the most features in a conjunction",
};

static size_t most_terms(const struct hypothesis_class *class)
{
    return size_min(settings_count(class->settings, &class_option_terms), class->d);
}

/* Returns the number of hypotheses, which is the sum of C(d, k) for k up to terms=. */
static double class_size(const struct hypothesis_class *class)
{
    double sum = 1, ways = 1;
    for (size_t k = 1; k <= most_terms(class); k++) {
        ways = ways * (double)(class->d + 1 - k) / (double)k;
        sum += ways;
    }
    return sum;
}

/* Turns `h` into the next hypothesis in the order {}, {0}, {0, 1}, {0, 2}, …, {1}, {1, 2}, …
 * Returns false after the last. `h->numbers` has room for MOST_TERMS features. */
static bool next_hypothesis(const struct hypothesis_class *class, struct model *h)
{
    const double d = (double)class->d;
    const double unused = h->count > 0 ? h->numbers[h->count - 1] + 1 : 0;
    if (h->count < most_terms(class) && unused < d) {
        h->numbers[h->count++] = unused;
        return true;
    }
    for (; h->count > 0; h->count--) {
        h->numbers[h->count - 1]++;
        if (h->numbers[h->count - 1] < d) {
            return true;
        }
    }
    return false;
}

static bool admits(const struct hypothesis_class *class, size_t rows, struct error *err)
{
    if (class_size(class) * (double)size_max(rows, 1) > MAX_WORK) {
        return error_blame(err, "terms",
                           "trying %.0f hypotheses on %zu rows would take too long; use a smaller "
                           "terms= or n=",
                           class_size(class), rows);
    }
    return true;
}

/* The labels and weights of the call have already been turned into a cost for each row. */
static bool solve(struct oracle *oracle, const struct oracle_query *query,
                  struct oracle_answer *answer, struct error *err)
{
    (void)query;
    double features[MOST_TERMS] = {0}, least = INFINITY;
    struct model h = {.type = &model_conjunction, .d = oracle->class.d, .numbers = features};
    do {
        if (!cancel_poll(err)) {
            return false;
        }
        const double cost = oracle_cost_of(oracle, &h);
        if (cost < least) {
            least = cost;
            if (!model_copy(&answer->model, &h, err)) {
                return false;
            }
        }
    } while (next_hypothesis(&oracle->class, &h));
    return true;
}

/* The next three functions are needed only by the learner `cover`. */
static double labellings(const struct hypothesis_class *class, double rows)
{
    (void)rows;
    return class_size(class);
}

static size_t most_numbers(const struct hypothesis_class *class, size_t rows)
{
    (void)rows;
    return most_terms(class);
}

static bool list(struct oracle *oracle, struct cover *cover, struct error *err)
{
    double features[MOST_TERMS] = {0};
    struct model h = {.type = &model_conjunction, .d = oracle->class.d, .numbers = features};
    do {
        uint64_t fingerprint = 0;
        for (size_t i = 0; i < oracle->count; i++) {
            if (model_label(&h, oracle_row(oracle, i)) > 0) {
                fingerprint += cover_tag(i);
            }
        }
        if (!cancel_poll(err) || !cover_add_distinct(cover, &h, fingerprint, err)) {
            return false;
        }
    } while (next_hypothesis(&oracle->class, &h));
    return true;
}

static const struct oracle_type oracle_conjunction = {
    .size = sizeof(struct oracle),
    .model = &model_conjunction,
    .solve = solve,
    .admits = admits,
    .labellings = labellings,
    .most_numbers = most_numbers,
    .list = list,
};

/* ---- The class. ---- */

/* It takes 2^k hypotheses to shatter k rows, so this is an upper bound on the VC dimension. */
static size_t vc(const struct hypothesis_class *class)
{
    return (size_t)log2(class_size(class));
}

static void describe_class(const struct hypothesis_class *class, struct text *out)
{
    text_printf(out, "conjunctions of up to %zu feature%s", most_terms(class),
                plural(most_terms(class)));
}

const struct class_type class_conjunction = {
    .name = "conjunction",
    .vc = vc,
    .describe = describe_class,
    .oracle = &oracle_conjunction,
    .options = OPTION_TABLE(&class_option_terms),
};
