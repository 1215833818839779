/* Finds the least amount of something at which a noisy error misses a target only with chance β.
 * "The quantile" below is the error that a share β of all trials exceed. At β = 1/2 it is the
 * median.
 *
 * The caller owns the loop: it asks what to try, runs the trials, and records their errors. A probe
 * is a set of trials at one amount. First the search scouts: small probes at amounts far apart find
 * the neighbourhood. Full probes then locate three amounts: where the quantile crosses the target,
 * and where each of the two order statistics that bound the quantile at 95% crosses it. The outer
 * two amounts are the answer's interval. That interval inverts the binomial test, and assumes only
 * that the true quantile falls as the amount grows.
 *
 * The search for the greatest value of something that raises the error is the same search, with the
 * reciprocal of the value as its amount. Otherwise amount and value are one. */
#ifndef NLDP_STUDY_SWEEP_SEARCH_H
#define NLDP_STUDY_SWEEP_SEARCH_H

#include <stdbool.h>
#include <stddef.h>

enum { SEARCH_MAX_PROBES = 96 };

/* What a search looks for, and where. */
struct search_goal {
    double target;             /* for the quantile */
    double least, first, most; /* the range of values, and where to begin */
    bool whole;                /* values are counts */
    size_t trials;             /* in a full probe */
    double beta;               /* the chance with which a trial may miss the target */
    bool greatest;             /* the error grows with the value, so the greatest one is sought */
    bool cut_short;            /* there are amounts below the range, which are just not tried */
};

/* What the trials at one amount showed. */
struct probe {
    double amount;
    double low, quantile, high; /* the quantile, between its bounds */
};

/* The state of a search. It holds no memory of its own. */
struct search {
    struct search_goal goal; /* with amounts in place of values */
    double lowest, highest;  /* the range of values */
    double amount;           /* to try next */
    size_t trials;           /* how many trials to run there; 0 once the search is over */
    bool scouting;
    struct probe scouted;                   /* the last scouting probe; its amount is 0 at first */
    struct probe probes[SEARCH_MAX_PROBES]; /* the full probes, in order of amount */
    size_t count;
};

/* The least amount that reaches the target, and an interval round it. `amount` is infinite if no
 * probe reached the target. `high` is infinite if no probe surely reached it. If
 * none surely missed it, `low` is the least amount, or 0 where the goal is cut short. */
struct search_answer {
    double amount, low, high;
};

/* Begins a search for `goal`, and sets the first `amount` and `trials` to try. */
void search_start(struct search *search, const struct search_goal *goal);

/* The value that `amount` stands for. Where the greatest is sought, an infinite amount gives -inf,
 * and the amount 0 gives inf. */
double search_value(const struct search *search, double amount);

/* Takes the `errors` of `search->trials` trials at `search->amount`, and chooses what to try next.
 * The error of a trial that failed is infinite. `errors` is left sorted. */
void search_record(struct search *search, double *errors);

/* The best answer so far. It is NaN before the first full probe. */
struct search_answer search_answer(const struct search *search);

/* The same answer with a narrower interval, whose ends are interpolated between probes as the
 * estimate is. That assumes a power law from one probe to the next, so an end stays at its probe
 * where the error falls steeply. */
struct search_answer search_answer_interpolated(const struct search *search);

/* The confidence of the answer's interval, when a full probe has `trials` trials. It is at least
 * 0.95 from 6 trials on at a `beta` of 0.5, and from 36 on at 0.1. */
double search_confidence(double beta, size_t trials);

/* The usual number of trials in a full probe at this `beta`: 25, or as many more as it takes for
 * a confidence of 0.95. */
size_t search_usual_trials(double beta);

#endif
