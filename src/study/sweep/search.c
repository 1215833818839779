/* A search for the amount at which a quantile of a noisy error reaches a target. */
#include "study/sweep/search.h"

#include "base/memory.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort.h>
#include <math.h>

/* Six is the fewest trials whose agreement about the median is significant. */
enum { SCOUT_TRIALS = 6 };

/* The factors by which the amount moves: between scouting probes, and at least when a full probe
 * goes beyond all the others. */
static const double scout_stride = 4;
static const double first_stride = 1.5;

/* The search stops when the probes on either side of a crossing are within one of these ratios. The
 * interval's ends are rounded outwards to a probe. The estimate is interpolated, and needs the fine
 * ratio only where the error falls steeply. */
static const double coarse = 1.5, fine = 1.1;

/* The chance that no more than `count` of the trials fall on a side that each has this `chance` of
 * falling on. */
static double binomial_tail(size_t count, double chance, size_t trials)
{
    return gsl_cdf_binomial_P((unsigned)count, chance, (unsigned)trials);
}

/* How many of the errors lie beyond one end of the quantile's interval. An error has this `chance`
 * of lying on that side of the quantile. */
static size_t trimmed(double chance, size_t trials)
{
    const double expected = chance * (double)trials;
    size_t count = (size_t)fmax(0, expected - 3 * sqrt(expected * (1 - chance)) - 2);
    while (count + 1 < trials && binomial_tail(count + 1, chance, trials) <= 0.025) {
        count++;
    }
    return count;
}

double search_confidence(double beta, size_t trials)
{
    return 1 - binomial_tail(trimmed(beta, trials), beta, trials) -
           binomial_tail(trimmed(1 - beta, trials), 1 - beta, trials);
}

size_t search_usual_trials(double beta)
{
    /* Even the most extreme trial bounds the quantile only if all the trials are unlikely to fall
     * on the quantile's commoner side. */
    return (size_t)fmax(25, ceil(log(0.025) / log(fmax(beta, 1 - beta))));
}

/* The error that a further trial exceeds with chance `beta`, from `count` sorted errors. They cut
 * the line into count + 1 pieces, and a further trial is as likely to fall in one as in another. */
static double quantile(const double *errors, size_t count, double beta)
{
    const double place = fmin((double)count, fmax(1, (1 - beta) * (double)(count + 1))) - 1;
    const size_t below = (size_t)place;
    const double share = place - (double)below;
    if (share < 1e-9) {
        return errors[below];
    }
    return (1 - share) * errors[below] + share * errors[below + 1];
}

/* The amount nearest to `amount` that the goal allows. */
static double allowed(const struct search_goal *goal, double amount)
{
    if (goal->whole) {
        amount = goal->greatest ? 1 / fmax(1, round(1 / amount)) : round(amount);
    }
    return fmin(goal->most, fmax(goal->least, amount));
}

void search_start(struct search *search, const struct search_goal *goal)
{
    *search = (struct search){
        .goal = *goal,
        .lowest = goal->least,
        .highest = goal->most,
        .trials = size_min(goal->trials, SCOUT_TRIALS),
        .scouting = true,
    };
    if (goal->greatest) {
        search->goal.least = 1 / goal->most;
        search->goal.first = 1 / goal->first;
        search->goal.most = 1 / goal->least;
    }
    search->amount = allowed(&search->goal, search->goal.first);
}

double search_value(const struct search *search, double amount)
{
    if (!search->goal.greatest || isnan(amount)) {
        return amount;
    }
    if (isinf(amount) || amount == 0) {
        return amount == 0 ? INFINITY : -INFINITY;
    }
    const double value = search->goal.whole ? floor(1 / amount * (1 + 1e-14)) : 1 / amount;
    return fmin(fmax(value, search->lowest), search->highest);
}

/* Where the quantile meets the target between two probes, if it follows a power law there. */
static double crossing(const struct probe *a, const struct probe *b, double target)
{
    const double share = log(a->quantile / target) / log(a->quantile / b->quantile);
    return a->amount * pow(b->amount / a->amount, share > 0 && share <= 1 ? share : 0.5);
}

static void add_probe(struct search *search, const struct probe *probe)
{
    size_t i = search->count++;
    for (; i > 0 && search->probes[i - 1].amount > probe->amount; i--) {
        search->probes[i] = search->probes[i - 1];
    }
    search->probes[i] = *probe;
}

/* Takes in a scouting probe. Scouting goes on in strides until two probes lie on different sides of
 * the target, or the range of amounts ends. */
static void scout(struct search *search, const struct probe *probe)
{
    const struct search_goal *goal = &search->goal;
    const struct probe last = search->scouted;
    const bool reached = probe->quantile <= goal->target;
    const double next = allowed(goal, probe->amount * (reached ? 1 / scout_stride : scout_stride));
    search->scouted = *probe;
    if (last.amount > 0 && reached != (last.quantile <= goal->target)) {
        const struct probe *missing = reached ? &last : probe, *reaching = reached ? probe : &last;
        search->amount = allowed(goal, crossing(missing, reaching, goal->target));
    } else if (next != probe->amount) {
        search->amount = next;
        return;
    } else if (probe->low > goal->target) {
        /* The target is surely missed at the largest amount. More trials would cost the most
         * there, so this probe stands as a full one, and ends the search. */
        add_probe(search, probe);
    }
    search->scouting = false;
    search->trials = search->count > 0 ? 0 : goal->trials;
}

/* Three places among the probes, each given by the number of probes to its left. */
struct cuts {
    size_t low;    /* just after the last probe that surely misses */
    size_t middle; /* between missing and reaching, with the fewest probes on the wrong side */
    size_t high;   /* just before the first probe that surely reaches */
};

static struct cuts find_cuts(const struct search *search)
{
    const double target = search->goal.target;
    struct cuts cuts = {0};
    for (; cuts.high < search->count && search->probes[cuts.high].high > target; cuts.high++) {
        if (search->probes[cuts.high].low > target) {
            cuts.low = cuts.high + 1;
        }
    }
    long lead = 0, best_lead = 0; /* probes that miss, less probes that reach, so far */
    cuts.middle = cuts.low;
    for (size_t i = cuts.low; i < cuts.high; i++) {
        lead += search->probes[i].quantile > target ? 1 : -1;
        if (lead > best_lead) {
            best_lead = lead;
            cuts.middle = i + 1;
        }
    }
    return cuts;
}

/* An amount whose probe would locate `cut` better, or 0 if the probes round it are already within
 * the ratio `precision`. Beyond the probes, strides grow with the range already covered, so that an
 * error that hardly falls costs few probes. */
static double refine(const struct search *search, size_t cut, double precision)
{
    const struct probe *first = &search->probes[0], *last = &search->probes[search->count - 1];
    const double stride = fmax(first_stride, sqrt(last->amount / first->amount));
    const double step = search->goal.whole && !search->goal.greatest ? 1 : 0;
    if (cut == 0) {
        const double amount =
            allowed(&search->goal, fmin(first->amount / stride, first->amount - step));
        return amount < first->amount ? amount : 0;
    }
    if (cut == search->count) {
        const double amount = allowed(&search->goal, last->amount * stride);
        return amount > last->amount ? amount : 0;
    }
    const double left = search->probes[cut - 1].amount, right = search->probes[cut].amount;
    const double amount = allowed(&search->goal, sqrt(left * right));
    return right / left > precision * 1.01 && amount > left && amount < right ? amount : 0;
}

static bool falls_steeply(const struct search *search, size_t cut)
{
    return cut > 0 && cut < search->count &&
           search->probes[cut - 1].quantile > coarse * search->probes[cut].quantile;
}

static void choose_probe(struct search *search)
{
    const struct cuts cuts = find_cuts(search);
    double amount = refine(search, cuts.high, coarse);
    if (amount == 0) {
        amount = refine(search, cuts.low, coarse);
    }
    if (amount == 0) {
        amount = refine(search, cuts.middle, falls_steeply(search, cuts.middle) ? fine : coarse);
    }
    search->amount = amount;
    if (amount == 0 || search->count == SEARCH_MAX_PROBES) {
        search->trials = 0;
    }
}

void search_record(struct search *search, double *errors)
{
    const size_t count = search->trials;
    const double beta = search->goal.beta;
    gsl_sort(errors, 1, count);
    const struct probe probe = {
        .amount = search->amount,
        .low = errors[trimmed(1 - beta, count)],
        .quantile = quantile(errors, count, beta),
        .high = errors[count - 1 - trimmed(beta, count)],
    };
    if (search->scouting) {
        scout(search, &probe);
    } else {
        add_probe(search, &probe);
        choose_probe(search);
    }
}

struct search_answer search_answer(const struct search *search)
{
    if (search->count == 0) {
        return (struct search_answer){NAN, NAN, NAN};
    }
    const struct probe *probes = search->probes;
    const struct cuts cuts = find_cuts(search);
    const double floor_amount = search->goal.cut_short ? 0 : search->goal.least;
    struct search_answer answer = {
        .amount = cuts.middle == 0 ? probes[0].amount : INFINITY,
        .low = cuts.low > 0 ? probes[cuts.low - 1].amount : floor_amount,
        .high = cuts.high < search->count ? probes[cuts.high].amount : INFINITY,
    };
    if (cuts.middle > 0 && cuts.middle < search->count) {
        const struct probe *right = &probes[cuts.middle];
        double amount = right->amount;
        /* Trials that failed say nothing about the amounts between the two probes. */
        if (isfinite((right - 1)->quantile)) {
            amount = fmin(amount, crossing(right - 1, right, search->goal.target));
        }
        answer.amount = search->goal.whole && !search->goal.greatest ? ceil(amount) : amount;
    }
    return answer;
}

/* Where a bound meets the target between the probe `left` and the next, at which the bound is
 * `before` and `after`. It is NaN if the bound falls too steeply to tell. */
static double bound_crossing(const struct search *search, const struct probe *left, double before,
                             double after)
{
    if (before > coarse * after) {
        return NAN;
    }
    const struct probe a = {left[0].amount, .quantile = before};
    const struct probe b = {left[1].amount, .quantile = after};
    return crossing(&a, &b, search->goal.target);
}

/* The next allowed amount at or below `amount`. A count is rounded up to reach its target, and an
 * interval that ended at that count would leave out the crossing itself. */
static double round_down(const struct search_goal *goal, double amount)
{
    if (!goal->whole) {
        return amount;
    }
    return goal->greatest ? 1 / ceil(1 / amount) : floor(amount);
}

struct search_answer search_answer_interpolated(const struct search *search)
{
    struct search_answer answer = search_answer(search);
    const struct cuts cuts = find_cuts(search);
    if (cuts.low > 0 && cuts.low < search->count) {
        const struct probe *left = &search->probes[cuts.low - 1];
        const double low = bound_crossing(search, left, left[0].low, left[1].low);
        answer.low = isnan(low) ? answer.low : round_down(&search->goal, fmin(low, answer.amount));
    }
    if (cuts.high > 0 && cuts.high < search->count) {
        const struct probe *left = &search->probes[cuts.high - 1];
        const double high = bound_crossing(search, left, left[0].high, left[1].high);
        answer.high = isnan(high) ? answer.high : fmax(high, answer.amount);
    }
    return answer;
}
