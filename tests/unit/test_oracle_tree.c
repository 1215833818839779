/* The class of trees: its oracle against brute force, and its draws against enumeration. */
#include "check.h"

#include "base/memory.h"
#include "data/models/tree.h"
#include "optim/oracles/tree.h"

enum { D = 2, MOST_ROWS = 280, PUBLIC = 3, TESTS = 1 + D * (PUBLIC - 1), CELLS = PUBLIC * PUBLIC };

/* Features are 0, 1 or 2, so a row lies in one of 9 cells, and a hypothesis is a set of cells. */
static const double public_rows[PUBLIC * D] = {0, 2, 1, 0, 2, 1};

struct instance {
    size_t sample, count;
    double x[MOST_ROWS * D], y[MOST_ROWS], weights[MOST_ROWS];
};

static struct hypothesis_class trees_on(struct points public, size_t depth, size_t cuts)
{
    return (struct hypothesis_class){.type = &class_tree,
                                     .d = public.d,
                                     .public = public,
                                     .depth = depth,
                                     .cuts = cuts,
                                     .most_tests = tree_tests_at_most(&public, cuts)};
}

static struct hypothesis_class trees_of_depth(size_t depth)
{
    return trees_on((struct points){public_rows, PUBLIC, D}, depth, 16);
}

/* The extra rows have weights of either sign, which are whole numbers if `whole` is set. */
static void make_instance(struct instance *it, struct stream *stream, size_t sample, size_t extra,
                          bool whole)
{
    it->sample = sample;
    it->count = sample + extra;
    for (size_t i = 0; i < it->count; i++) {
        it->x[i * D] = (double)stream_below(stream, PUBLIC);
        it->x[i * D + 1] = (double)stream_below(stream, PUBLIC);
        it->y[i] = stream_sign(stream);
        const double weight = stream_laplace(stream, 2);
        it->weights[i] = whole ? round(weight) : weight;
        if (i < sample) {
            it->weights[i] = 1;
        }
    }
}

static unsigned cells_of_model(const struct model *model)
{
    unsigned cells = 0;
    for (unsigned cell = 0; cell < CELLS; cell++) {
        const unsigned first = cell / PUBLIC, second = cell % PUBLIC;
        cells |= (unsigned)(model_label(model, (double[]){first, second}) > 0) << cell;
    }
    return cells;
}

static double loss_of(const struct instance *it, unsigned cells)
{
    double loss = 0;
    for (size_t i = 0; i < it->count; i++) {
        const unsigned cell = (unsigned)(it->x[i * D] * PUBLIC + it->x[i * D + 1]);
        loss += (cells >> cell & 1) == (it->y[i] > 0) ? 0 : it->weights[i];
    }
    return loss;
}

/* Counts the trees that can be written down for each set of cells, without the oracle's code. */
static void count_trees(size_t depth, double *trees)
{
    static const unsigned passing[TESTS] = {0777, 0770, 0700, 0666, 0444};
    memset(trees, 0, sizeof *trees << CELLS);
    double below[1 << CELLS] = {0};
    if (depth > 1) {
        count_trees(depth - 1, below);
    }
    for (size_t t = 0; t < TESTS; t++) {
        trees[passing[t]] += depth == 1;
        trees[0777 & ~passing[t]] += depth == 1;
        for (unsigned yes = 0; yes < 1 << CELLS; yes++) {
            for (unsigned no = 0; below[yes] > 0 && no < 1 << CELLS; no++) {
                trees[(yes & passing[t]) | (no & ~passing[t])] += below[yes] * below[no];
            }
        }
    }
}

/* The sizes reach from nothing to past two words of 64 rows, for the sample and the extra rows. */
TEST(the_oracle_equals_brute_force_under_signed_weights)
{
    const struct random_key key = random_key_from_seed(1);
    struct stream stream;
    stream_open(&stream, &key, 0);
    struct error err;
    for (size_t depth = 1; depth <= TREE_MOST_DEPTH; depth++) {
        const struct hypothesis_class class = trees_of_depth(depth);
        double trees[1 << CELLS];
        count_trees(depth, trees);
        for (size_t trial = 0; trial < 140; trial++) {
            struct instance it;
            make_instance(&it, &stream, trial % 5 == 0 ? 0 : stream_below(&stream, 140), trial,
                          trial % 2 == 0);
            const struct oracle_rows rows = {.sample = {it.x, it.y, it.sample, D},
                                             .extra = {it.x + it.sample * D, trial, D}};
            const struct oracle_query query = {it.y + it.sample, .weights = it.weights + it.sample};
            struct oracle_answer answer = {0};
            assert_ok(oracle_call(&class, &rows, &query, &answer, &err), err);
            double least = INFINITY;
            for (unsigned cells = 0; cells < 1 << CELLS; cells++) {
                if (trees[cells] > 0) {
                    least = fmin(least, loss_of(&it, cells));
                }
            }
            assert_true(trees[cells_of_model(&answer.model)] > 0);
            assert_near(loss_of(&it, cells_of_model(&answer.model)), least, 1e-9);
            model_free(&answer.model);
        }
    }
}

/* Pearson's statistic, with the rare outcomes pooled, has mean k and variance about 2k for k + 1
 * outcomes. By Laurent and Massart it passes k + 2√(14k) + 28 with a chance below e^-14. */
TEST(a_draw_has_the_chances_of_the_exponential_mechanism)
{
    enum { DRAWS = 4000 };
    const double rate = 0.5;
    const struct random_key key = random_key_from_seed(2);
    struct stream stream;
    stream_open(&stream, &key, 0);
    struct instance it;
    make_instance(&it, &stream, 40, 0, true);
    struct error err;
    for (size_t depth = 1; depth <= TREE_MOST_DEPTH; depth++) {
        const struct hypothesis_class class = trees_of_depth(depth);
        double weights[1 << CELLS], seen[1 << CELLS] = {0}, total = 0, trees = 0;
        count_trees(depth, weights);
        for (unsigned cells = 0; cells < 1 << CELLS; cells++) {
            trees += weights[cells];
            weights[cells] *= exp(-rate * loss_of(&it, cells));
            total += weights[cells];
        }
        assert_near(tree_count(depth, TESTS), trees, 0);
        struct model tree = {0};
        for (size_t i = 0; i < DRAWS; i++) {
            assert_ok(tree_draw(&class, &(struct rows){it.x, it.y, it.count, D}, rate, &stream,
                                &tree, &err),
                      err);
            seen[cells_of_model(&tree)]++;
        }
        model_free(&tree);
        double pearson = 0, k = 0, rare_seen = 0, rare_expected = 0;
        for (unsigned cells = 0; cells < 1 << CELLS; cells++) {
            const double expected = DRAWS * weights[cells] / total;
            assert_true(expected > 0 || seen[cells] == 0);
            if (expected >= 10) {
                pearson += pow(seen[cells] - expected, 2) / expected;
                k++;
            } else {
                rare_seen += seen[cells];
                rare_expected += expected;
            }
        }
        pearson += pow(rare_seen - rare_expected, 2) / fmax(10, rare_expected);
        require(k >= 4 && pearson < k + 2 * sqrt(14 * k) + 28, "%g for %g outcomes", pearson, k);
    }
}

/* The columns are 0…99; 90 zeros and then 1…10; a category; and a constant. With the 10 rare values
 * of the second, the even mix passes 1/4 at 0, 1/2 at 1 and 3/4 at 6. */
TEST(the_cuts_are_quantiles_of_rows_and_values_mixed)
{
    double x[100][4];
    for (size_t i = 0; i < 100; i++) {
        memcpy(x[99 - i], (double[]){(double)i, fmax(0, (double)i - 89), i == 7, 1}, sizeof x[0]);
    }
    const struct hypothesis_class class = trees_on((struct points){x[0], 100, 4}, 2, 3);
    static const struct tree_test wanted[] = {{0, 24}, {0, 49}, {0, 74}, {1, 0},
                                              {1, 1},  {1, 6},  {2, 0}};
    struct tree_tests tests;
    struct error err;
    assert_ok(tree_tests_choose(&tests, &class, &err), err);
    assert_int_equal(tests.count, 1 + COUNT_OF(wanted));
    assert_int_equal(class.most_tests, tests.count);
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        assert_int_equal(tests.items[i + 1].feature, wanted[i].feature);
        assert_near(tests.items[i + 1].cut, wanted[i].cut, 0);
    }
    memory_free(tests.items);
}

/* The labels follow x1 > 0.5 on private rows that lie between the public values. */
TEST(a_tie_goes_to_the_fewest_tests_and_no_cut_comes_from_a_private_row)
{
    const double x[] = {0, 0, 0, 2, 0.7, 0, 0.8, 2, 1.5, 1}, y[] = {-1, -1, 1, 1, 1};
    const struct hypothesis_class class = trees_of_depth(3);
    struct oracle_answer answer = {0};
    struct error err;
    assert_ok(oracle_call(&class, &(struct oracle_rows){.sample = {x, y, 5, D}},
                          &(struct oracle_query){0}, &answer, &err),
              err);
    struct text words = {0};
    model_describe(&answer.model, NULL, &words);
    assert_string_equal(text_string(&words), "tree: if x1 > 0 then +1 else -1");
    text_free(&words);
    model_free(&answer.model);
}

RUN_TESTS(CASE(the_oracle_equals_brute_force_under_signed_weights),
          CASE(a_draw_has_the_chances_of_the_exponential_mechanism),
          CASE(the_cuts_are_quantiles_of_rows_and_values_mixed),
          CASE(a_tie_goes_to_the_fewest_tests_and_no_cut_comes_from_a_private_row))
