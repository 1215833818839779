/* Chooses an event, bounds ε or μ by it, and draws the two distributions. */
#include "study/audit/eps_bound.h"

#include "base/memory.h"
#include "numeric/stats.h"
#include "study/sweep/axes.h"

#include <float.h>
#include <gsl/gsl_cdf.h>
#include <math.h>
#include <stdlib.h>

/* The bins' centres are evenly spaced from the least output to the greatest. Every number from 1 to
 * 10 divides the 2520 steps, so outputs that take a few evenly spaced values fall on centres, and
 * not on edges. */
enum { BINS = 2521, FEW_VALUES = 12 };

struct histogram {
    double least, width;
    size_t counts[2][BINS];
};

/* Returns the histogram of the first `count` outputs under each neighbour. The caller frees it. */
static struct histogram *histogram_new(const struct outputs *outputs, size_t count)
{
    struct histogram *histogram = xcalloc(1, sizeof *histogram);
    double least = INFINITY, most = -INFINITY;
    for (size_t side = 0; side < 2; side++) {
        for (const double *value = outputs->of[side]; value < outputs->of[side] + count; value++) {
            least = *value < least ? *value : least;
            most = *value > most ? *value : most;
        }
    }
    histogram->least = least;
    histogram->width = most > least ? (most - least) / (BINS - 1) : 1;
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < count; i++) {
            const double place = (outputs->of[side][i] - least) / histogram->width + 0.5;
            histogram->counts[side][place > 0 && place < BINS ? (size_t)place : 0]++;
        }
    }
    return histogram;
}

static size_t bin_total(const struct histogram *histogram, size_t bin)
{
    return histogram->counts[0][bin] + histogram->counts[1][bin];
}

/* Returns the output at the centre of `bin`, which may be a fraction. What is 0 but for rounding
 * becomes 0. */
static double bin_centre(const struct histogram *histogram, double bin)
{
    const double centre = histogram->least + bin * histogram->width;
    return fabs(centre) < 1e-9 * histogram->width ? 0 : centre;
}

/* Returns the end of an interval for a probability that lies about `z` standard deviations above
 * the estimate, or below it if `z` is negative. At z = ±3 this is Wilson's interval. A larger z
 * widens it, except for an event that never happened, so a rare but total leak still stands out.
 * The interval is approximate but quick, and is used only to rank events. */
static double interval_end(size_t hits, size_t tries, double z)
{
    const double ADDED = 4.5; /* imagined hits, and as many misses */
    const double k = (double)hits, n = (double)tries;
    const double spread = sqrt(k * (n - k) / n + ADDED * ADDED / (z * z));
    return (k + ADDED + z * spread) / (n + 2 * ADDED);
}

/* A measure of how much privacy loss an event shows, if its chances under the two neighbours are p
 * and q. `allowed`, which is δ or a slack, is first subtracted from p. */
struct loss_measure {
    double (*shown)(double p, double q);
    double allowed;
};

static double odds(double p, double q)
{
    return p / q;
}

static double separation(double p, double q)
{
    return p > 0 && q < 1 ? gsl_cdf_ugaussian_Pinv(p) - gsl_cdf_ugaussian_Pinv(q) : -DBL_MAX;
}

/* The two degrees of caution with which events are ranked, in standard deviations. */
enum { BOLD = 3, SAFE = 4 };

struct contender {
    struct eps_bound event;
    double loss; /* a low estimate of the loss that the event shows */
    size_t hits; /* under the neighbour that makes the event likelier */
};

/* Returns the event that shows the most loss in the `tries` outputs of `histogram`, once each of
 * its two chances has been moved `z` standard deviations towards the other. Every threshold between
 * two bins that are not empty is tried in four ways: above or below it, and likelier under either
 * neighbour. */
static struct contender best_event(const struct histogram *histogram, size_t tries,
                                   struct loss_measure measure, double z)
{
    struct contender best = {.event = {.threshold = histogram->least}, .loss = -INFINITY};
    size_t below[2] = {histogram->counts[0][0], histogram->counts[1][0]};
    for (size_t bin = 1, last = 0; bin < BINS; bin++) {
        if (bin_total(histogram, bin) == 0) {
            continue;
        }
        for (size_t choice = 0; choice < 4; choice++) {
            const bool above = choice < 2;
            const size_t side = choice % 2;
            const size_t more = above ? tries - below[side] : below[side];
            const size_t fewer = above ? tries - below[1 - side] : below[1 - side];
            const double loss = measure.shown(interval_end(more, tries, -z) - measure.allowed,
                                              interval_end(fewer, tries, z));
            if (loss > best.loss) {
                const double threshold = bin_centre(histogram, (double)(last + bin) / 2);
                best = (struct contender){{threshold, above, .likelier = side}, loss, more};
            }
        }
        below[0] += histogram->counts[0][bin];
        below[1] += histogram->counts[1][bin];
        last = bin;
    }
    return best;
}

/* Returns the event to count, chosen on the first `tries` outputs. Three standard deviations of
 * caution rank events of like frequency well. But among thousands of events a rare one sometimes
 * wins by luck, and then proves little in the other half of the trials. So the winner gives way if
 * four standard deviations prefer a much commoner event, and that event still shows a loss. */
static struct eps_bound choose_event(const struct outputs *outputs, size_t tries,
                                     struct loss_measure measure)
{
    enum { MUCH_COMMONER = 4 };
    struct histogram *histogram = histogram_new(outputs, tries);
    const struct contender bold = best_event(histogram, tries, measure, BOLD);
    const struct contender safe = best_event(histogram, tries, measure, SAFE);
    free(histogram);
    const double no_loss = measure.shown(0.5, 0.5);
    if (safe.hits > MUCH_COMMONER * bold.hits && safe.loss > no_loss) {
        return safe.event;
    }
    return bold.event;
}

/* Chooses an event on the first half of `outputs`, and counts it on the second half. */
static struct eps_bound gather(const struct outputs *outputs, struct loss_measure measure)
{
    const size_t half = outputs->count / 2;
    struct eps_bound evidence = choose_event(outputs, half, measure);
    evidence.tries = outputs->count - half;
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = half; i < outputs->count; i++) {
            evidence.hits[side] += (outputs->of[side][i] > evidence.threshold) == evidence.above;
        }
    }
    return evidence;
}

/* Returns the least loss that the counts of `evidence` are compatible with: p is taken at the low
 * end of its Clopper-Pearson interval, and q at the high end of its own. Each end is wrong with
 * probability `tail` at most. */
static double least_shown(const struct eps_bound *evidence, struct loss_measure measure,
                          double tail)
{
    const size_t more = evidence->hits[evidence->likelier];
    const size_t fewer = evidence->hits[1 - evidence->likelier];
    return measure.shown(stats_binomial_interval(more, evidence->tries, tail).low - measure.allowed,
                         stats_binomial_interval(fewer, evidence->tries, tail).high);
}

#define TAIL 0.025

struct eps_bound eps_bound_from(const struct outputs *outputs, double delta)
{
    const struct loss_measure measure = {odds, delta};
    struct eps_bound evidence = gather(outputs, measure);
    evidence.lower = log(fmax(1, least_shown(&evidence, measure, TAIL)));
    return evidence;
}

struct promise eps_promise(const struct outputs *outputs, double delta)
{
    const struct loss_measure measure = {odds, delta};
    struct histogram *histogram = histogram_new(outputs, outputs->count);
    const double bold = best_event(histogram, outputs->count, measure, BOLD).loss;
    const double safe = best_event(histogram, outputs->count, measure, SAFE).loss;
    free(histogram);
    return (struct promise){log(fmax(1, bold)), log(fmax(1, safe))};
}

double eps_bound_strict(const struct eps_bound *evidence, double delta)
{
    return log(fmax(1, least_shown(evidence, (struct loss_measure){odds, delta}, TAIL / 2)));
}

struct eps_bound mu_bound_from(const struct outputs *outputs, double slack)
{
    const struct loss_measure measure = {separation, slack};
    struct eps_bound evidence = gather(outputs, measure);
    evidence.lower = fmax(0, least_shown(&evidence, measure, TAIL / 2));
    return evidence;
}

/* Appends a row for the bins from `first` up to `end`, which may reach past either end of the
 * histogram. `count` is the number of trials. */
static bool add_bar(struct table *table, const struct histogram *histogram, long first, long end,
                    size_t count, struct error *err)
{
    struct cell cells[] = {
        {"output", .number = bin_centre(histogram, (double)(first + end - 1) / 2)},
        {"first neighbour", .number = 0},
        {"second neighbour", .number = 0},
    };
    for (long bin = first > 0 ? first : 0; bin < end && bin < BINS; bin++) {
        cells[1].number += (double)histogram->counts[0][bin] / (double)count;
        cells[2].number += (double)histogram->counts[1][bin] / (double)count;
    }
    return table_append(table, cells, COUNT_OF(cells), err);
}

/* Appends OUTPUT_BARS rows. The farthest thousandth or so of the outputs at each end would squeeze
 * the rest into a few bars, so it is left out, unless the event's `threshold` lies there. The bars
 * are placed with the threshold between two of them, so that no bar is only partly in the event. */
static bool add_bars(struct table *table, const struct histogram *histogram, size_t count,
                     double threshold, struct error *err)
{
    size_t first = 0, last = BINS - 1;
    for (size_t cut = bin_total(histogram, first); cut < count / 1000;) {
        cut += bin_total(histogram, ++first);
    }
    for (size_t cut = bin_total(histogram, last); cut < count / 1000;) {
        cut += bin_total(histogram, --last);
    }
    enum { MARGIN = BINS / OUTPUT_BARS };
    const size_t edge = /* the first bin above the threshold */
        (size_t)fmin(fmax((threshold - histogram->least) / histogram->width + 1, 0), BINS - 1);
    first = size_min(first, edge - size_min(edge, MARGIN));
    last = size_max(last, size_min(edge + MARGIN, BINS - 1));
    const size_t width = size_groups(last - first + 1, OUTPUT_BARS - 1);
    const size_t below = size_groups(edge - first, width),
                 above = size_groups(last + 1 - edge, width), spare = OUTPUT_BARS - below - above;
    long start = (long)edge - (long)((below + spare / 2) * width);
    bool ok = true;
    for (size_t bar = 0; ok && bar < OUTPUT_BARS; bar++, start += (long)width) {
        ok = add_bar(table, histogram, start, start + (long)width, count, err);
    }
    return ok;
}

/* Adds the column that is shaded over `event`, a tenth higher than the tallest bar. */
static bool add_event(struct table *table, const struct eps_bound *event, struct error *err)
{
    struct column *outline = table_put_column(table, "the chosen event", COLUMN_NUMBER, err);
    const struct column *columns = table->columns;
    double tallest = 0;
    for (size_t row = 0; row < table->rows; row++) {
        tallest = fmax(tallest, fmax(columns[1].numbers[row], columns[2].numbers[row]));
    }
    for (size_t row = 0; outline && row < table->rows; row++) {
        const bool inside = (columns[0].numbers[row] > event->threshold) == event->above;
        outline->numbers[row] = inside ? 1.1 * tallest : 0;
    }
    return outline != NULL;
}

struct table *outputs_figure(const struct outputs *outputs, const struct eps_bound *event,
                             struct error *err)
{
    struct histogram *histogram = histogram_new(outputs, outputs->count);
    struct table *table = table_new();
    size_t values = 0;
    for (size_t bin = 0; bin < BINS; bin++) {
        values += bin_total(histogram, bin) > 0;
    }
    bool ok = true;
    if (values > FEW_VALUES) {
        ok = add_bars(table, histogram, outputs->count, event->threshold, err);
    } else {
        for (size_t bin = 0; ok && bin < BINS; bin++) {
            if (bin_total(histogram, bin) > 0) {
                ok = add_bar(table, histogram, (long)bin, (long)bin + 1, outputs->count, err);
            }
        }
    }
    if (ok) {
        ok = add_event(table, event, err);
    }
    table_hint(&table->hints.x, "output");
    table_hint(&table->hints.y, "first neighbour,second neighbour,the chosen event");
    table_hint(&table->hints.ylabel, "share of the trials");
    table_hint(&table->hints.style, "steps,steps,shade");
    free(histogram);
    return table_or_null(table, ok);
}
