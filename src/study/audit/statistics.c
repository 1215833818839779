/* Fitting and computing the adversary's statistics. */
#include "study/audit/statistics.h"

#include "base/memory.h"
#include "numeric/sort.h"
#include "numeric/vector.h"

static const char *const names[] = {
    [STATISTIC_PROJECTION] = "the report, along the line between the inputs",
    [STATISTIC_LENGTH] = "the length of the report",
    [STATISTIC_CLOSENESS] = "how much nearer the report is to the first input (L1)",
    [STATISTIC_EXACT] = "the log odds of the report's exact value",
    [STATISTIC_EXACT_FIRST] = "the log odds of the exact value of the report's first number",
    [STATISTIC_CLASSIFIER] = "the score of a fitted classifier",
};

const char *statistic_name(enum statistic_kind kind, bool of_means)
{
    if (of_means && kind == STATISTIC_PROJECTION) {
        return "the report, along the line between the two mean reports";
    }
    if (of_means && kind == STATISTIC_CLOSENESS) {
        return "how much nearer the report is to the first mean report (L1)";
    }
    return names[kind];
}

enum { MOST_BINS = 32, REPORTS_IN_BIN = 200, LEAST_REPEATS = 3 };

/* Returns a number that stands for the exact value of `report`, or of its first number. Equal
 * reports have equal keys, and different reports hardly ever do. */
static double exact_key(const struct statistic *statistic, const double *report)
{
    double key = 0;
    for (size_t j = 0; j < (statistic->kind == STATISTIC_EXACT ? statistic->d : 1); j++) {
        key = key * (M_E / M_PI) + report[j] / (double)statistic->d;
    }
    return isnan(key) ? 0 : key;
}

/* Returns the index of the first of the sorted `keys` that is not below `key`, or `count` if there
 * is none. */
static size_t first_from(const double *keys, size_t count, double key)
{
    size_t first = 0;
    while (count > 0) {
        const size_t half = count / 2;
        if (keys[first + half] < key) {
            first += half + 1;
            count -= half + 1;
        } else {
            count = half;
        }
    }
    return first;
}

/* Returns the statistic of `report` before it is clamped. */
static double unbounded(const struct statistic *statistic, const double *report)
{
    const size_t d = statistic->d, entries = statistic->entries;
    const double *a = statistic->inputs[0], *b = statistic->inputs[1];
    if (statistic->kind == STATISTIC_LENGTH) {
        return vector_norm(report, d);
    }
    if (statistic->kind == STATISTIC_EXACT || statistic->kind == STATISTIC_EXACT_FIRST) {
        const double key = exact_key(statistic, report);
        const size_t at = first_from(statistic->keys, entries, key);
        return at < entries && statistic->keys[at] == key ? statistic->odds[at] : 0;
    }
    double sum = 0, square = 0;
    for (size_t j = 0; j < d; j++) {
        if (statistic->kind == STATISTIC_PROJECTION) {
            sum += report[j] * (a[j] - b[j]);
            square += (a[j] - b[j]) * (a[j] - b[j]);
        } else if (statistic->kind == STATISTIC_CLOSENESS) {
            sum += fabs(report[j] - b[j]) - fabs(report[j] - a[j]);
        } else {
            sum += statistic->odds[j * entries + first_from(statistic->keys + j * entries,
                                                            entries - 1, report[j])];
        }
    }
    return square > 0 ? sum / sqrt(square) : sum;
}

double statistic_of(const struct statistic *statistic, const double *report)
{
    return fmin(fmax(unbounded(statistic, report), statistic->low), statistic->high);
}

/* Returns report `index` of both inputs' reports taken together. Those of the first input have the
 * even indices. */
static const double *pooled(const struct points reports[2], size_t index)
{
    return points_at(&reports[index % 2], index / 2);
}

static double log_odds(const size_t counts[2])
{
    return log(((double)counts[0] + 1) / ((double)counts[1] + 1));
}

static bool allocate(struct statistic *statistic, size_t count, struct error *err)
{
    statistic->keys = memory_alloc(2 * count, sizeof *statistic->keys, "an audit's statistic", err);
    statistic->odds = statistic->keys ? statistic->keys + count : NULL;
    return statistic->keys != NULL;
}

/* Records the log odds of each exact value that was seen at least LEAST_REPEATS times. `items` is
 * scratch space. */
static bool fit_exact(struct statistic *statistic, const struct points reports[2],
                      struct keyed *items, struct error *err)
{
    const size_t count = 2 * reports[0].count;
    for (size_t i = 0; i < count; i++) {
        items[i] = (struct keyed){exact_key(statistic, pooled(reports, i)), i};
    }
    if (!sort_keyed(items, count, err) || !allocate(statistic, count / LEAST_REPEATS, err)) {
        return false;
    }
    for (size_t first = 0, end = 0; first < count; first = end) {
        size_t seen[2] = {0};
        for (; end < count && items[end].key == items[first].key; end++) {
            seen[items[end].index % 2]++;
        }
        if (end - first >= LEAST_REPEATS) {
            statistic->keys[statistic->entries] = items[first].key;
            statistic->odds[statistic->entries++] = log_odds(seen);
        }
    }
    return true;
}

/* Cuts each coordinate into bins that hold about equally many reports, and records each bin's upper
 * end and log odds. */
static bool fit_classifier(struct statistic *statistic, const struct points reports[2],
                           struct keyed *items, struct error *err)
{
    const size_t count = 2 * reports[0].count;
    const size_t bins = size_max(2, size_min(MOST_BINS, count / REPORTS_IN_BIN));
    statistic->entries = bins;
    bool ok = allocate(statistic, statistic->d * bins, err);
    for (size_t j = 0; ok && j < statistic->d; j++) {
        for (size_t i = 0; i < count; i++) {
            items[i] = (struct keyed){pooled(reports, i)[j], i};
        }
        ok = sort_keyed(items, count, err);
        for (size_t bin = 0, i = 0; ok && bin < bins; bin++) {
            const double end = items[(bin + 1) * count / bins - 1].key;
            statistic->keys[j * bins + bin] = end;
            size_t seen[2] = {0};
            for (; i < count && items[i].key <= end; i++) {
                seen[items[i].index % 2]++;
            }
            statistic->odds[j * bins + bin] = log_odds(seen);
        }
    }
    return ok;
}

/* Sets the range to which the statistic is clamped: the middle 80% of its values, widened on each
 * side by SPREADS times that width. */
static bool fit_bounds(struct statistic *statistic, const struct points reports[2],
                       struct keyed *items, struct error *err)
{
    enum { ENOUGH = 1000, SPREADS = 20 };
    const size_t count = size_min(2 * reports[0].count, ENOUGH);
    for (size_t i = 0; i < count; i++) {
        items[i] = (struct keyed){statistic_of(statistic, pooled(reports, i)), i};
    }
    if (!sort_keyed(items, count, err)) {
        return false;
    }
    const double low = items[count / 10].key, high = items[count - 1 - count / 10].key;
    if (high > low) {
        statistic->low = low - SPREADS * (high - low);
        statistic->high = high + SPREADS * (high - low);
    }
    return true;
}

bool statistic_fit(struct statistic *statistic, enum statistic_kind kind,
                   const double *const inputs[2], const struct points reports[2], struct error *err)
{
    *statistic = (struct statistic){
        kind, reports[0].d, {inputs[0], inputs[1]}, .low = -1e100, .high = 1e100};
    struct keyed *items =
        memory_alloc(2 * reports[0].count, sizeof *items, "an audit's statistic", err);
    if (!items) {
        return false;
    }
    bool ok;
    if (kind == STATISTIC_CLASSIFIER) {
        ok = fit_classifier(statistic, reports, items, err);
    } else if (kind == STATISTIC_EXACT || kind == STATISTIC_EXACT_FIRST) {
        ok = fit_exact(statistic, reports, items, err);
    } else {
        ok = fit_bounds(statistic, reports, items, err);
    }
    memory_free(items);
    return ok;
}

void statistic_free(struct statistic *statistic)
{
    memory_free(statistic->keys);
    statistic->keys = NULL;
}
