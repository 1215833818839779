/* The cost of the rows that pass each set of tests, which is all that a search of trees needs.
 *
 * Each test has a bit set, with a bit for each row. The rows that pass several tests are then the
 * AND of their sets. A row of the sample costs +1 or -1, so those rows are only counted, 64 at a
 * time. The extra rows have costs of any size and sign, and are added one by one. */
#include "optim/oracles/tree.h"

#include "base/memory.h"
#include "base/work.h"
#include "numeric/cpu.h"
#include "optim/oracles/oracle_type.h"

enum { WORD_BITS = 64 };

/* The groups of rows, in the order in which a bit set holds them. Each starts a new word. */
enum group { COSTS_ONE, SAVES_ONE, EXTRA, GROUPS };

/* The answers of all the rows to all the tests. */
struct answers {
    size_t tests;
    size_t start[GROUPS + 1]; /* the first word of each group, and then the words in a set */
    uint64_t *sets;           /* one for each test, and then a spare one */
    const double *extra_costs;
};

static uint64_t *set_of(const struct answers *answers, size_t test)
{
    return answers->sets + test * answers->start[GROUPS];
}

static enum group group_of(const struct oracle *oracle, size_t row)
{
    if (row >= oracle->rows.sample.count) {
        return EXTRA;
    }
    return oracle->costs[row] > 0 ? COSTS_ONE : SAVES_ONE;
}

/* Sets one `word` of every test's set, from up to 64 `rows`. */
static void answer_word(struct answers *answers, const struct tree_tests *tests, size_t word,
                        const double *const *rows, size_t count)
{
    for (size_t t = 0; t < tests->count; t++) {
        const struct tree_test test = tests->items[t];
        uint64_t bits = 0;
        for (size_t i = 0; i < count; i++) {
            bits |= (uint64_t)(rows[i][test.feature] > test.cut) << i;
        }
        set_of(answers, t)[word] = bits;
    }
}

static bool answer_group(struct answers *answers, const struct oracle *oracle,
                         const struct tree_tests *tests, enum group group, struct error *err)
{
    const double *rows[WORD_BITS];
    size_t count = 0, word = answers->start[group];
    for (size_t i = 0; i < oracle->count; i++) {
        if (group_of(oracle, i) == group) {
            rows[count++] = oracle_row(oracle, i);
        }
        if (count == WORD_BITS || (count > 0 && i + 1 == oracle->count)) {
            if (!cancel_poll(err)) {
                return false;
            }
            answer_word(answers, tests, word++, rows, count);
            count = 0;
        }
    }
    return true;
}

/* Fills in `answers`. The caller frees its sets, after a failure too. */
static bool answer_tests(struct answers *answers, const struct oracle *oracle,
                         const struct tree_tests *tests, struct error *err)
{
    *answers = (struct answers){.tests = tests->count,
                                .extra_costs = oracle->costs + oracle->rows.sample.count};
    size_t sizes[GROUPS] = {0};
    for (size_t i = 0; i < oracle->count; i++) {
        sizes[group_of(oracle, i)]++;
    }
    for (enum group group = 0; group < GROUPS; group++) {
        answers->start[group + 1] = answers->start[group] + size_groups(sizes[group], WORD_BITS);
    }
    /* The room depends on the number of rows alone, and not on how their labels are divided. */
    const size_t words = oracle->count / WORD_BITS + GROUPS;
    answers->sets = memory_alloc(tests->count + 1, words * sizeof(uint64_t), "the oracle", err);
    bool ok = answers->sets != NULL;
    for (enum group group = 0; ok && group < GROUPS; group++) {
        ok = answer_group(answers, oracle, tests, group, err);
    }
    return ok;
}

INLINED double count_common(const struct answers *answers, enum group group, const uint64_t *left,
                            const uint64_t *right)
{
    size_t count = 0;
    for (size_t word = answers->start[group]; word < answers->start[group + 1]; word++) {
        count += (size_t)__builtin_popcountll(left[word] & right[word]);
    }
    return (double)count;
}

/* Sets sums[c], for each test c from `first` on, to the cost of the `rows` that pass c. */
VECTORISED(sum_within,
           (const struct answers *answers, const uint64_t *rows, size_t first, double *sums),
           (answers, rows, first, sums))
{
    for (size_t c = first; c < answers->tests; c++) {
        const uint64_t *set = set_of(answers, c);
        double sum = count_common(answers, COSTS_ONE, rows, set) -
                     count_common(answers, SAVES_ONE, rows, set);
        for (size_t word = answers->start[EXTRA]; word < answers->start[GROUPS]; word++) {
            const double *costs = answers->extra_costs + (word - answers->start[EXTRA]) * WORD_BITS;
            for (uint64_t bits = rows[word] & set[word]; bits != 0; bits &= bits - 1) {
                sum += costs[__builtin_ctzll(bits)];
            }
        }
        sums[c] = sum;
    }
}

/* Fills in the square table `sums` at [b][c], for the tests b and c from `first` on, with the cost
 * of the rows that pass `first`, b and c. */
static bool sum_pairs(const struct answers *answers, size_t first, double *sums, struct error *err)
{
    const size_t p = answers->tests;
    uint64_t *both = set_of(answers, p);
    for (size_t b = first; b < p; b++) {
        if (!cancel_poll(err)) {
            return false;
        }
        for (size_t word = 0; word < answers->start[GROUPS]; word++) {
            both[word] = set_of(answers, first)[word] & set_of(answers, b)[word];
        }
        sum_within(answers, both, b, sums + b * p);
        for (size_t c = b; c < p; c++) {
            sums[c * p + b] = sums[b * p + c];
        }
    }
    return true;
}

/* The order of three tests does not matter, so each sum is worked out once and then copied. */
static bool sum_triples(const struct answers *answers, double *sums, struct error *err)
{
    const size_t p = answers->tests;
    for (size_t a = 0; a < p; a++) {
        if (!sum_pairs(answers, a, sums + a * p * p, err)) {
            return false;
        }
        for (size_t b = a; b < p; b++) {
            for (size_t c = a; c < p; c++) {
                const double sum = sums[(a * p + b) * p + c];
                sums[(b * p + a) * p + c] = sum;
                sums[(b * p + c) * p + a] = sum;
            }
        }
    }
    return true;
}

double *tree_sums(const struct oracle *oracle, const struct tree_tests *tests, size_t depth,
                  struct error *err)
{
    size_t size = 1;
    for (size_t level = 0; level < depth; level++) {
        size *= tests->count;
    }
    struct answers answers = {0};
    double *sums = memory_alloc(size, sizeof *sums, "the oracle", err);
    bool ok = sums && answer_tests(&answers, oracle, tests, err);
    if (ok && depth == 1) {
        sum_within(&answers, set_of(&answers, 0), 0, sums);
    } else if (ok && depth == 2) {
        ok = sum_pairs(&answers, 0, sums, err);
    } else if (ok) {
        ok = sum_triples(&answers, sums, err);
    }
    memory_free(answers.sets);
    if (!ok) {
        memory_free(sums);
        return NULL;
    }
    return sums;
}
