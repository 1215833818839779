/* Finding the crowds of a population, permuting their messages, and restating what they cost. */
#include "privacy/shuffler.h"

#include "base/memory.h"
#include "numeric/stream.h"
#include "privacy/accounting/amplification.h"
#include "privacy/population_record.h"

/* A randomizer's loss is worked back from its noise, and may differ by this fraction from the loss
 * that it was calibrated to. */
static const double ROUNDING = 1e-10;

struct shuffler shuffler_for(size_t crowd, const struct settings *settings)
{
    const double eps = settings_number(settings, &option_eps);
    const double delta = settings_number(settings, &option_delta);
    const double eps0 = (1 - 2 * ROUNDING) * amplification_eps0(crowd, eps, delta);
    return (struct shuffler){crowd, eps, delta, fmin(option_eps.max, fmax(eps, eps0))};
}

static bool same_part(const struct message_part *a, const struct message_part *b)
{
    return a->quantity == b->quantity && a->map == b->map && a->copies == b->copies &&
           a->randomizer.type == b->randomizer.type && a->randomizer.d == b->randomizer.d &&
           randomizer_guarantee(&a->randomizer).eps == randomizer_guarantee(&b->randomizer).eps;
}

/* Whether releases `a` and `b` can be shuffled as one crowd: b's users follow a's, and all send the
 * same kind of message in a single round. A learner that cuts such users into groups, as massart
 * does, could just as well form the groups after the shuffle. */
static bool one_crowd(const struct release *a, const struct release *b)
{
    bool same = a->rounds == 1 && b->rounds == 1 && users_end(a->users) == b->users.first &&
                a->message.radius == b->message.radius &&
                a->message.coordinate == b->message.coordinate &&
                a->message.part_count == b->message.part_count;
    for (size_t i = 0; same && i < a->message.part_count; i++) {
        same = same_part(&a->message.parts[i], &b->message.parts[i]);
    }
    return same;
}

/* Releases `first` to `end` - 1, which form one crowd, or else a single release with a crowd for
 * each of its rounds. */
struct pool {
    size_t first, end;
    struct users users;
    size_t rounds;
};

/* Returns the longest pool that begins with release `first`. */
static struct pool pool_from(const struct population *population, size_t first)
{
    struct release *const *releases = population->releases;
    struct pool pool = {first, first + 1, releases[first]->users, releases[first]->rounds};
    for (; pool.end < population->release_count &&
           one_crowd(releases[pool.end - 1], releases[pool.end]);
         pool.end++) {
        pool.users.count += releases[pool.end]->users.count;
    }
    return pool;
}

bool shuffler_smallest_crowd(const struct population *population, size_t *crowd, struct error *err)
{
    *crowd = population->rows.count;
    size_t heard = 0;
    for (size_t i = 0; i < population->release_count; i++) {
        const struct release *release = population->releases[i];
        const struct guarantee guarantee = message_guarantee(&release->message);
        if (guarantee_spend(guarantee).delta > 0) {
            const char *instead = "a δ of their own";
            if (guarantee.mu > 0) {
                instead = "Gaussian noise; leave out mechanism=gauss or protocol=paper";
            }
            return error_blame(err, "trust",
                               "trust=shuffle needs messages that are pure ε, and these have %s",
                               instead);
        }
        if (release->users.first < heard) {
            return error_blame(err, "trust",
                               "trust=shuffle needs each user to send one message, in one release");
        }
        heard = users_end(release->users);
    }
    for (size_t i = 0; i < population->release_count;) {
        const struct pool pool = pool_from(population, i);
        *crowd = size_min(*crowd, size_max(1, pool.users.count / pool.rounds));
        i = pool.end;
    }
    return true;
}

/* Gathers the senders of the pool's releases, shuffles them within each round, and deals them
 * back. */
static bool permute(struct population *population, struct pool pool,
                    const struct random_key *secret, struct error *err)
{
    size_t *senders = memory_alloc(pool.users.count, sizeof *senders, "the shuffle", err);
    bool ok = senders != NULL;
    for (size_t i = pool.first; ok && i < pool.end; i++) {
        struct release *release = population->releases[i];
        ok = release_list_senders(release, err);
        if (ok) {
            memcpy(senders + (release->users.first - pool.users.first), release->senders,
                   release->users.count * sizeof *senders);
        }
    }
    struct stream stream;
    stream_open(&stream, secret, pool.first);
    for (size_t t = 0; ok && t < pool.rounds; t++) {
        const struct users crowd = users_share(pool.users.count, pool.rounds, t);
        stream_shuffle(&stream, senders + crowd.first, crowd.count);
    }
    for (size_t i = pool.first; ok && i < pool.end; i++) {
        struct release *release = population->releases[i];
        memcpy(release->senders, senders + (release->users.first - pool.users.first),
               release->users.count * sizeof *senders);
        release->anonymous = true;
    }
    memory_free(senders);
    return ok;
}

/* Returns the ε of a shuffled `crowd` whose users spend `eps0`. If those are as planned, the result
 * is the plan's own ε. Inverting the bound would give it back only roughly where clones are rare
 * (see amplification.c). */
static double central_eps(const struct shuffler *plan, size_t crowd, double eps0)
{
    const bool as_planned = crowd == plan->crowd && fabs(eps0 / plan->eps0 - 1) <= ROUNDING;
    return as_planned ? plan->eps : amplification_eps(crowd, eps0, plan->delta);
}

/* Turns the local guarantee of `entry` into that of its messages shuffled among `crowd` users. */
static void restate(const struct shuffler *plan, size_t crowd, struct ledger_entry *entry)
{
    const double eps0 = entry->guarantee.eps;
    entry->guarantee.trust = TRUST_SHUFFLE;
    entry->guarantee.eps = central_eps(plan, crowd, eps0);
    entry->guarantee.hidden = eps0 - entry->guarantee.eps;
    entry->guarantee.slack = plan->delta;

    /* The same messages in a different crowd are not a harmless repeat, since the difference
     * between the two crowds singles users out. So the entry loses the fingerprint of its
     * message. */
    entry->content = 0;
}

bool shuffler_apply(const struct shuffler *shuffler, struct population *population,
                    const struct random_key *secret, struct error *err)
{
    size_t crowd;
    if (!shuffler_smallest_crowd(population, &crowd, err)) {
        return false;
    }
    for (size_t i = 0; i < population->release_count;) {
        const struct pool pool = pool_from(population, i);
        if (!permute(population, pool, secret, err)) {
            return false;
        }
        for (; i < pool.end; i++) {
            /* The sizes of unplanned rounds are not known yet, so release_round will hold each
             * of them to the crowd in the shuffler's plan. */
            struct release *release = population->releases[i];
            release->crowd = release->asker ? shuffler->crowd : crowd;
            restate(shuffler, release->crowd, &population->ledger->entries[release->entry]);
        }
    }
    return true;
}
