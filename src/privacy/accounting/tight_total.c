/* A ledger's tight total.
 *
 * All users of one stretch of the tally are in the same releases. So the walk visits the first user
 * of each stretch in turn, keeps a list of the entries that cover that user, and composes them. */
#include "privacy/accounting/tight_total.h"

#include "base/memory.h"
#include "base/work.h"
#include "numeric/sort.h"
#include "privacy/accounting/composition.h"

#include <math.h>

/* Where the walk along the users has got to. */
struct walk {
    const struct ledger *ledger;
    struct keyed *by_first; /* every entry, in the order of its first user */
    struct keyed *open;     /* those that cover the present user, by their pure ε */
    size_t begun;           /* how many of `by_first` the walk has reached */
    size_t open_count;
    struct pure_releases *pure;
    struct composition plan; /* of the present user */
};

/* Moves the walk on to `user`: opens the entries that have begun by then, and drops those that have
 * ended. */
static bool move_to(struct walk *walk, size_t user, struct error *err)
{
    const struct ledger_entry *entries = walk->ledger->entries;
    for (; walk->begun < walk->ledger->count && walk->by_first[walk->begun].key <= (double)user;
         walk->begun++) {
        const size_t index = walk->by_first[walk->begun].index;
        walk->open[walk->open_count++] = (struct keyed){entries[index].guarantee.eps, index};
    }
    size_t kept = 0;
    for (size_t i = 0; i < walk->open_count; i++) {
        if (users_end(entries[walk->open[i].index].users) > user) {
            walk->open[kept++] = walk->open[i];
        }
    }
    walk->open_count = kept;
    return sort_keyed(walk->open, kept, err);
}

/* Makes the plan of the present user, who has `spent` this in all, by grouping the open entries by
 * their ε. Returns whether it differs from the previous user's plan. After many queries of one kind
 * most plans are equal, and need not be composed again. */
static bool plan_for_user(struct walk *walk, struct guarantee spent)
{
    const struct composition before = walk->plan;
    bool changed = spent.mu != before.mu || spent.slack != before.failure;
    size_t groups = 0;
    for (size_t i = 0, count = 1; i < walk->open_count; i++, count++) {
        const double eps = walk->open[i].key;
        if (i + 1 < walk->open_count && walk->open[i + 1].key == eps) {
            continue;
        }
        if (eps > 0) {
            if (walk->pure[groups].eps != eps || walk->pure[groups].count != count) {
                changed = true;
            }
            walk->pure[groups++] = (struct pure_releases){eps, count};
        }
        count = 0;
    }
    walk->plan = (struct composition){walk->pure, groups, spent.mu, spent.slack};
    return changed || groups != before.pure_count;
}

/* Returns `delta`, plus the default of delta= if the releases about some user use all of it up
 * themselves. */
static double stated_delta(const struct tally *tally, double delta)
{
    for (size_t i = 0; i < tally->count; i++) {
        if (tally->stretches[i].spent.slack >= delta) {
            return delta + option_delta.number;
        }
    }
    return delta;
}

/* Lowers the ε of `total` to the largest tight ε of any user. */
static bool walk_along(struct walk *walk, struct spend *total, struct error *err)
{
    const struct ledger *ledger = walk->ledger;
    struct tally tally = {0};
    for (size_t i = 0; i < ledger->count; i++) {
        struct guarantee planned = ledger->entries[i].guarantee;
        planned.plan = 0; /* the tight total takes all the releases as one plan */
        tally_add(&tally, ledger->entries[i].users, planned);
        walk->by_first[i] = (struct keyed){(double)ledger->entries[i].users.first, i};
    }
    const double delta = stated_delta(&tally, total->delta);
    double worst = 0;
    bool ok = sort_keyed(walk->by_first, ledger->count, err);
    for (size_t i = 0; ok && i < tally.count; i++) {
        if (!move_to(walk, tally.stretches[i].first, err) || !cancel_poll(err)) {
            ok = false;
        } else if (plan_for_user(walk, tally.stretches[i].spent)) {
            worst = fmax(worst, composition_tight(&walk->plan, delta));
        }
    }
    tally_free(&tally);
    total->eps = fmin(total->eps, worst);
    total->delta = delta;
    return ok;
}

bool tight_total(const struct ledger *ledger, struct spend *total, struct error *err)
{
    *total = ledger_total(ledger, TRUST_NONE);
    if (total->trust == TRUST_NONE || total->delta + option_delta.number >= 1) {
        return true;
    }
    struct walk walk = {.ledger = ledger};
    walk.by_first = memory_alloc(2 * ledger->count, sizeof *walk.by_first, "the budget", err);
    if (!walk.by_first) {
        return false;
    }
    walk.open = walk.by_first + ledger->count;
    walk.pure = memory_alloc(ledger->count, sizeof *walk.pure, "the budget", err);
    bool ok = false;
    if (walk.pure) {
        ok = walk_along(&walk, total, err);
    }
    memory_free(walk.pure);
    memory_free(walk.by_first);
    return ok;
}
