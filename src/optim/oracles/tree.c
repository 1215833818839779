/* The class of decision trees over tests from the public rows, and its exact oracle.
 *
 * The two branches of a node share no row, so the best tree under a test is that test with the best
 * tree on each side. The search tries every test at every node in this way. It reads the rows only
 * through the table of tree_sums, and costs of either sign are all the same to it.
 *
 * With a soft minimum, -ln(Σ exp(-rate·cost))/rate, in place of each minimum, the same recursion
 * adds up the weights of the exponential mechanism, and so can draw a tree from the root down. */
#include "optim/oracles/tree.h"

#include "base/memory.h"
#include "base/work.h"
#include "data/models/tree.h"
#include "numeric/noise.h"
#include "optim/oracles/oracle_type.h"

#include <assert.h>
#include <math.h>

enum { USUAL_DEPTH = 2, USUAL_CUTS = 16 };

#define MOST_SUMS 4e7  /* in the table, which then takes 320 MB */
#define MOST_WORK 1e10 /* words of 64 rows to count, which take about ten seconds */
#define NEGLIGIBLE 60  /* a term below e^-60 of a sum is lost in that sum's rounding */

const struct option_spec class_option_depth = {
    .name = "depth",
    .type = OPTION_COUNT,
    .min = 1,
    .max = TREE_MOST_DEPTH,
    .number = USUAL_DEPTH,
    .help = "the most tests that a tree asks about one row",
};

const struct option_spec class_option_cuts = {
    .name = "cuts",
    .type = OPTION_COUNT,
    .min = 1,
    .max = 1000,
    .number = USUAL_CUTS,
    .help = "the most places at which trees may cut one feature; the public rows choose them",
};

struct tree_oracle {
    struct oracle base;
    struct tree_tests tests;
};

/* A search for one tree. With p tests, a node has p choices. A node of the last level has 2p:
 * choice c < p says +1 where test c is passed, and choice p + c says +1 where it is failed. */
struct search {
    const struct tree_tests *tests;
    double rate;           /* of the exponential mechanism, or INFINITY to find a minimum */
    struct stream *stream; /* for the mechanism's draws */
    double *fees;          /* 2p for each node: what each choice adds to the cost, to break ties */

    /* These are indexed by the number of levels that are left, counting the node's own. */
    size_t branch_size[TREE_MOST_DEPTH + 1]; /* of the table of sums for one branch */
    double *prices[TREE_MOST_DEPTH + 1];     /* of the node's choices */
    double *failing[TREE_MOST_DEPTH + 1];    /* the table for the rows that fail its test */

    struct tree_node nodes[TREE_MOST_NODES]; /* the tree that is found */
};

static size_t choices_at(const struct search *search, size_t levels)
{
    return levels == 1 ? 2 * search->tests->count : search->tests->count;
}

static size_t cheapest(const double *prices, size_t count)
{
    size_t best = 0;
    double least = prices[0];
    for (size_t i = 1; i < count; i++) {
        if (prices[i] < least) {
            least = prices[i];
            best = i;
        }
    }
    return best;
}

/* Returns the minimum of the prices that were last worked out for `levels`, or the soft minimum. */
static double least_price(const struct search *search, size_t levels)
{
    const double *prices = search->prices[levels];
    const size_t count = choices_at(search, levels);
    const double least = prices[cheapest(prices, count)];
    if (isinf(search->rate)) {
        return least;
    }
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        const double excess = search->rate * (prices[i] - least);
        if (excess < NEGLIGIBLE) {
            sum += exp(-excess);
        }
    }
    return least - log(sum) / search->rate;
}

/* Given the table of `sums` for a node's rows, returns the table for those that pass `test`, or for
 * those that fail it. Every row passes test 0, so the second is a difference. */
static const double *branch_sums(struct search *search, const double *sums, size_t levels,
                                 size_t test, bool passes)
{
    const size_t size = search->branch_size[levels];
    const double *passing = sums + test * size;
    if (passes) {
        return passing;
    }
    double *failing = search->failing[levels];
    for (size_t i = 0; i < size; i++) {
        failing[i] = sums[i] - passing[i];
    }
    return failing;
}

/* Prices each choice at `node`: the least cost, or the soft minimum, of the trees below it. */
static bool price_choices(struct search *search, const double *sums, size_t node, size_t levels,
                          struct error *err)
{
    const size_t p = search->tests->count;
    const double *fees = search->fees + 2 * p * node;
    double *prices = search->prices[levels];
    if (levels == 1) {
        for (size_t test = 0; test < p; test++) {
            prices[test] = sums[test] + fees[test];
            prices[p + test] = sums[0] - sums[test] + fees[p + test];
        }
        return true;
    }
    for (size_t test = 0; test < p; test++) {
        prices[test] = fees[test];
        for (int side = 0; side < 2; side++) {
            const double *branch = branch_sums(search, sums, levels, test, side == 0);
            if (!cancel_poll(err) ||
                !price_choices(search, branch, tree_child(node, side == 0), levels - 1, err)) {
                return false;
            }
            prices[test] += least_price(search, levels - 1);
        }
    }
    return true;
}

/* Makes the choice at `node`, and then those below it. */
static bool grow(struct search *search, const double *sums, size_t node, size_t levels,
                 struct error *err)
{
    if (!price_choices(search, sums, node, levels, err)) {
        return false;
    }
    const size_t p = search->tests->count, count = choices_at(search, levels);
    size_t choice;
    if (isinf(search->rate)) {
        choice = cheapest(search->prices[levels], count);
    } else {
        const double uniform = stream_uniform(search->stream);
        choice = noise_choose(search->prices[levels], count, search->rate, uniform, search->stream);
    }
    const struct tree_test test = search->tests->items[choice < p ? choice : choice - p];
    search->nodes[node] = (struct tree_node){.feature = test.feature, .cut = test.cut};
    for (int side = 0; side < 2; side++) {
        const bool passes = side == 0;
        const size_t child = tree_child(node, passes);
        if (levels == 1) {
            search->nodes[child] =
                (struct tree_node){.is_leaf = true, .label = passes == (choice < p) ? 1 : -1};
        } else if (!grow(search, branch_sums(search, sums, levels, choice, passes), child,
                         levels - 1, err)) {
            return false;
        }
    }
    return true;
}

static bool costs_are_whole(const struct oracle *oracle)
{
    for (size_t i = oracle->rows.sample.count; i < oracle->count; i++) {
        if (oracle->costs[i] != floor(oracle->costs[i])) {
            return false;
        }
    }
    return true;
}

/* Where every cost is a whole number, many trees tie. Each test but test 0 then pays a fee, so that
 * a tree with the fewest tests wins. A call with no sample is ftpl's second, whose few rows leave
 * the most ties, and a small random part of each fee keeps it from favouring the first features and
 * the lowest cuts. A tree's fees add up to less than 1, so the winner is still a true minimum. */
static void set_fees(const struct oracle *oracle, struct search *search, size_t nodes)
{
    const size_t p = search->tests->count;
    struct stream stream;
    stream_open(&stream, &oracle->class.key, 0);
    for (size_t i = 0; i < 2 * p * nodes; i++) {
        if (i % p > 0) {
            search->fees[i] = 0.1;
            if (oracle->rows.sample.count == 0) {
                search->fees[i] += 0.001 * stream_uniform(&stream);
            }
        }
    }
}

/* Finds or draws a tree for the oracle's costs, as `search` says, and makes `tree` that tree. */
static bool search_trees(const struct oracle *oracle, struct search *search, struct model *tree,
                         struct error *err)
{
    const size_t depth = oracle->class.depth, p = search->tests->count;
    assert(depth >= 1 && depth <= TREE_MOST_DEPTH);
    const size_t nodes = ((size_t)1 << depth) - 1;
    size_t room = 2 * p * nodes;
    for (size_t levels = 1; levels <= depth; levels++) {
        search->branch_size[levels] = levels == 1 ? 1 : p * search->branch_size[levels - 1];
        room += 2 * p + search->branch_size[levels];
    }
    search->fees = memory_alloc(room, sizeof(double), "the oracle", err);
    if (!search->fees) {
        return false;
    }
    double *next = search->fees + 2 * p * nodes;
    for (size_t levels = 1; levels <= depth; levels++) {
        search->prices[levels] = next;
        search->failing[levels] = next + 2 * p;
        next += 2 * p + search->branch_size[levels];
    }
    if (isinf(search->rate) && costs_are_whole(oracle)) {
        set_fees(oracle, search, nodes);
    }
    double *sums = tree_sums(oracle, search->tests, depth, err);
    const bool ok = sums && grow(search, sums, 0, depth, err) && tree_set(tree, search->nodes, err);
    memory_free(sums);
    memory_free(search->fees);
    return ok;
}

static bool prepare(struct oracle *oracle, struct error *err)
{
    return tree_tests_choose(&((struct tree_oracle *)oracle)->tests, &oracle->class, err);
}

static void release(struct oracle *oracle)
{
    memory_free(((struct tree_oracle *)oracle)->tests.items);
}

static bool solve(struct oracle *oracle, const struct oracle_query *query,
                  struct oracle_answer *answer, struct error *err)
{
    (void)query;
    struct search search = {.tests = &((struct tree_oracle *)oracle)->tests, .rate = INFINITY};
    return search_trees(oracle, &search, &answer->model, err);
}

bool tree_draw(const struct hypothesis_class *class, const struct rows *sample, double rate,
               struct stream *stream, struct model *tree, struct error *err)
{
    struct oracle *oracle = oracle_prepare(class, &(struct oracle_rows){.sample = *sample}, err);
    if (!oracle) {
        return false;
    }
    oracle_set_costs(oracle, &(struct oracle_query){0});
    struct search search = {
        .tests = &((struct tree_oracle *)oracle)->tests, .rate = rate, .stream = stream};
    model_free(tree);
    const bool ok =
        model_init(tree, &model_tree, class->d, 1, err) && search_trees(oracle, &search, tree, err);
    oracle_destroy(oracle);
    return ok;
}

/* Returns the size of a call as a share of the largest that is allowed. */
static double share_of_limit(size_t depth, size_t tests, size_t rows)
{
    const double sums = pow((double)tests, (double)depth);
    const double distinct_sums = sums / tgamma((double)depth + 1);
    const double work = (double)rows * ((double)tests + distinct_sums / 64);
    return fmax(sums / MOST_SUMS, work / MOST_WORK);
}

bool tree_usual_is_quick(const struct points *public, size_t rows)
{
    return share_of_limit(USUAL_DEPTH, tree_tests_at_most(public, USUAL_CUTS), rows) <= 0.1;
}

/* Adds to `err` the options under which a call on so many `rows` would fit. */
static void suggest_smaller(const struct hypothesis_class *class, size_t rows, struct error *err)
{
    for (size_t depth = class->depth; depth > 0; depth--) {
        for (size_t cuts = class->cuts; cuts > 0; cuts /= 2) {
            if (share_of_limit(depth, tree_tests_at_most(&class->public, cuts), rows) <= 1) {
                error_append(err, "; depth=%zu cuts=%zu would fit", depth, cuts);
                return;
            }
        }
    }
    error_append(err, "; use fewer rows with n=, or class=stump");
}

static bool admits(const struct hypothesis_class *class, size_t rows, struct error *err)
{
    if (share_of_limit(class->depth, class->most_tests, rows) > 1) {
        error_blame(err, "depth",
                    "trees of depth %zu, with up to %s tests to choose from, are too many to "
                    "search on %s rows",
                    class->depth, format_count(class->most_tests).text, format_count(rows).text);
        suggest_smaller(class, rows, err);
        return false;
    }
    const double p = (double)class->most_tests;
    return memory_admits(sizeof(double) * (pow(p, (double)class->depth) + (double)rows) +
                             (p + 1) * (double)rows / 8,
                         "the oracle", err);
}

static const struct oracle_type oracle_tree = {
    .size = sizeof(struct tree_oracle),
    .model = &model_tree,
    .solve = solve,
    .admits = admits,
    .prepare = prepare,
    .release = release,
};

double tree_count(size_t depth, size_t tests)
{
    const double last_nodes = pow(2, (double)depth - 1);
    return pow((double)tests, last_nodes - 1) * pow(2 * (double)tests, last_nodes);
}

/* To shatter k rows takes 2^k hypotheses. */
static size_t vc(const struct hypothesis_class *class)
{
    return (size_t)log2(tree_count(class->depth, class->most_tests));
}

static void describe(const struct hypothesis_class *class, struct text *out)
{
    text_printf(out, "trees of depth %zu (with tests from %s public row%s)", class->depth,
                format_count(class->public.count).text, plural(class->public.count));
}

static bool read_options(struct hypothesis_class *class, struct error *err)
{
    if (class->public.count == 0) {
        return error_blame(err, "class",
                           "class=tree takes its tests from public rows, and there are none; "
                           "public= of load or generate sets some aside");
    }
    class->depth = settings_count(class->settings, &class_option_depth);
    class->cuts = settings_count(class->settings, &class_option_cuts);
    class->most_tests = tree_tests_at_most(&class->public, class->cuts);
    return true;
}

const struct class_type class_tree = {
    .name = "tree",
    .vc = vc,
    .describe = describe,
    .oracle = &oracle_tree,
    .options = OPTION_TABLE(&class_option_depth, &class_option_cuts),
    .read = read_options,
};
