/* Charging releases, keeping their noise apart, and holding the total to a limit. */
#include "privacy/accounting/ledger.h"

#include "base/memory.h"
#include "base/text.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct ledger *ledger_new(void)
{
    struct ledger *ledger = xcalloc(1, sizeof *ledger);
    ledger->references = 1;
    ledger->limit = ledger->delta_limit = INFINITY;
    return ledger;
}

struct ledger *ledger_retain(struct ledger *ledger)
{
    ledger->references++;
    return ledger;
}

static void free_entries(struct ledger *ledger)
{
    for (size_t i = 0; i < ledger->count; i++) {
        free(ledger->entries[i].what);
        free(ledger->entries[i].reason);
    }
    free(ledger->entries);
    free(ledger->chains);
    tally_free(&ledger->tally);
}

void ledger_release(struct ledger *ledger)
{
    if (!ledger || --ledger->references > 0) {
        return;
    }
    free_entries(ledger);
    free(ledger);
}

void ledger_reset(struct ledger *ledger)
{
    free_entries(ledger);
    *ledger = (struct ledger){.references = ledger->references,
                              .limit = INFINITY,
                              .delta_limit = INFINITY,
                              .was_reset = true,
                              .split = ledger->split,
                              .users = ledger->users};
}

bool ledger_has_limit(const struct ledger *ledger)
{
    return isfinite(ledger->limit) || isfinite(ledger->delta_limit);
}

/* Puts entry `index` at the head of the chain for its noise, if it has named its noise. */
static void chain(struct ledger *ledger, size_t index)
{
    struct ledger_entry *entry = &ledger->entries[index];
    if (entry->noise) {
        size_t *last = &ledger->chains[entry->noise % ledger->capacity];
        entry->next_alike = *last;
        *last = index + 1;
    }
}

/* Appends `entry`, with copies of `what` and `reason`. The chains are rebuilt when the ledger
 * grows. */
static void add(struct ledger *ledger, struct ledger_entry entry, const char *what,
                const char *reason)
{
    if (ledger->count == ledger->capacity) {
        ledger->capacity = 2 * ledger->capacity + 1;
        ledger->entries = xrealloc(ledger->entries, ledger->capacity, sizeof *ledger->entries);
        free(ledger->chains);
        ledger->chains = xcalloc(ledger->capacity, sizeof *ledger->chains);
        for (size_t i = 0; i < ledger->count; i++) {
            chain(ledger, i);
        }
    }
    entry.what = xstrdup(what);
    entry.reason = reason ? xstrdup(reason) : NULL;
    ledger->entries[ledger->count] = entry;
    chain(ledger, ledger->count++);
}

void ledger_charge(struct ledger *ledger, const char *what, struct users users,
                   struct guarantee guarantee)
{
    add(ledger, (struct ledger_entry){.users = users, .guarantee = guarantee}, what, NULL);
}

void ledger_forfeit(struct ledger *ledger, const char *what, struct users users, const char *reason)
{
    add(ledger, (struct ledger_entry){.users = users, .guarantee.trust = TRUST_NONE}, what, reason);
}

bool ledger_follows(const struct ledger *ledger, const struct provenance *split)
{
    return ledger->split.private_rows == split->private_rows;
}

bool ledger_follow(struct ledger *ledger, const struct provenance *split, size_t users)
{
    if (ledger_follows(ledger, split)) {
        return true;
    }
    const bool exposes = ledger->count > 0 && ledger->split.public_rows != split->public_rows;
    const struct users all = {0, users};
    for (size_t i = 0; i < ledger->count; i++) {
        ledger->entries[i].users = all;
    }
    if (exposes) {
        ledger_forfeit(ledger, "load", all,
                       "the file was split again, so some rows have been both private and public");
    }
    tally_free(&ledger->tally);
    ledger->tallied = ledger->queried = 0;
    ledger->peak = (struct spend){0};
    ledger->split = *split;
    ledger->users = users;
    return !exposes;
}

/* Returns a hash of `key` and `text`. Its top bit is set, so that it is never 0. */
static uint64_t fingerprint(const struct random_key *key, const char *text)
{
    const struct random_key hash = random_key_derive(key, text, 0);
    uint64_t bits = 0;
    memcpy(&bits, hash.bytes, sizeof bits);
    return bits | UINT64_C(1) << 63;
}

void ledger_name_content(struct ledger *charges, const struct random_key *key,
                         const char *definition)
{
    charges->entries[charges->count - 1].content = fingerprint(key, definition);
}

struct spend ledger_total(const struct ledger *ledger, enum trust up_to)
{
    struct tally tally = {0};
    for (size_t i = 0; i < ledger->count; i++) {
        const struct ledger_entry *entry = &ledger->entries[i];
        if (entry->guarantee.trust <= up_to) {
            tally_add(&tally, entry->users, entry->guarantee);
        } else if (entry->guarantee.trust == TRUST_SHUFFLE) {
            const double eps0 = entry->guarantee.eps + entry->guarantee.hidden;
            tally_add(
                &tally, entry->users,
                (struct guarantee){TRUST_LOCAL, .eps = eps0, .claimed = entry->guarantee.claimed});
        }
    }
    const struct spend worst = tally_worst(&tally);
    tally_free(&tally);
    return worst;
}

/* Whether one of the ledger's entries has the noise of `entry` and some of its users,
 * but a different content. With `any_users`, the two are taken to share users. */
static bool shares_noise(const struct ledger *ledger, const struct ledger_entry *entry,
                         bool any_users)
{
    if (entry->noise == 0 || ledger->count == 0) {
        return false;
    }
    size_t link = ledger->chains[entry->noise % ledger->capacity];
    for (; link > 0; link = ledger->entries[link - 1].next_alike) {
        const struct ledger_entry *other = &ledger->entries[link - 1];
        const bool overlap = other->users.first < users_end(entry->users) &&
                             entry->users.first < users_end(other->users);
        if (other->noise == entry->noise && other->content != entry->content &&
            (overlap || any_users)) {
            return true;
        }
    }
    return false;
}

/* Completes the content fingerprints of `charges`. The same message about other rows is another
 * release, so the data set is a part of each. */
static void name_contents(struct ledger *charges, const struct charge_source *source)
{
    const uint64_t content = fingerprint(&source->key, source->definition);
    const struct random_key of_data =
        random_key_derive(&source->key, "data", source->data->provenance.whole);
    const uint64_t context = fingerprint(&of_data, source->question ? source->question : "");
    for (size_t i = 0; i < charges->count; i++) {
        struct ledger_entry *entry = &charges->entries[i];
        entry->content = (entry->content ? entry->content : content) ^ context;
    }
}

/* Records that `charges` draw the `noise` with this fingerprint, and returns whether a different
 * release in `ledger` has drawn it too. */
static bool name_noise(const struct ledger *ledger, struct ledger *charges, uint64_t noise)
{
    const bool renumbered = !ledger_follows(ledger, &charges->split);
    bool shared = false;
    for (size_t i = 0; i < charges->count; i++) {
        struct ledger_entry *entry = &charges->entries[i];
        entry->noise = entry->guarantee.trust == TRUST_NONE ? 0 : noise;
        if (shares_noise(ledger, entry, renumbered)) {
            shared = true;
        }
    }
    return shared;
}

bool ledger_choose_key(const struct ledger *ledger, struct ledger *charges,
                       const struct charge_source *source, struct random_key *key)
{
    charges->split = source->data->provenance;
    charges->users = source->data->parts[PART_PRIVATE].count;
    name_contents(charges, source);
    *key = source->key;
    uint64_t salt = 0;
    while (name_noise(ledger, charges, fingerprint(key, source->owner))) {
        *key = random_key_derive(&source->key, "again", ++salt);
    }
    return salt > 0;
}

void ledger_copy_fingerprints(struct ledger *charges, const struct ledger *first)
{
    assert(charges->count == first->count); /* the options decide the releases, and not the key */
    charges->split = first->split;
    charges->users = first->users;
    for (size_t i = 0; i < charges->count; i++) {
        charges->entries[i].noise = first->entries[i].noise;
        charges->entries[i].content = first->entries[i].content;
    }
}

/* Returns the number of the plan that the next charges will be in `ledger`. */
static size_t next_plan(const struct ledger *ledger)
{
    return ledger->count + 1;
}

void ledger_post(struct ledger *ledger, struct ledger *charges)
{
    ledger_follow(ledger, &charges->split, charges->users);
    const size_t plan = next_plan(ledger);
    for (; charges->posted < charges->count; charges->posted++) {
        struct ledger_entry entry = charges->entries[charges->posted];
        entry.guarantee.plan = plan;
        add(ledger, entry, entry.what, entry.reason);
        ledger->released = true;
    }
}

/* Returns the worst total among the users that `entries` span, if the entries were added to
 * `tally` as the plan numbered `plan`. The tally itself is not changed. */
static struct spend worst_with(const struct tally *tally, const struct ledger_entry *entries,
                               size_t count, size_t plan)
{
    size_t first = SIZE_MAX, end = 0;
    for (size_t i = 0; i < count; i++) {
        first = size_min(first, entries[i].users.first);
        end = size_max(end, users_end(entries[i].users));
    }
    struct tally trial = tally_copy(tally, (struct users){first, end - first});
    for (size_t i = 0; i < count; i++) {
        struct guarantee guarantee = entries[i].guarantee;
        guarantee.plan = plan;
        tally_add(&trial, entries[i].users, guarantee);
    }
    const struct spend worst = tally_worst(&trial);
    tally_free(&trial);
    return worst;
}

/* Brings the ledger's tally and peak up to date with its entries. */
static void catch_up(struct ledger *ledger)
{
    for (; ledger->tallied < ledger->count; ledger->tallied++) {
        const struct ledger_entry *entry = &ledger->entries[ledger->tallied];
        ledger->peak =
            spend_worse(ledger->peak, worst_with(&ledger->tally, entry, 1, entry->guarantee.plan));
        tally_add(&ledger->tally, entry->users, entry->guarantee);
    }
}

/* Ends the sentence that `err` has begun by naming the limit on ε, or else that on δ, and returns
 * false. */
static bool refuse(const struct ledger *ledger, bool for_eps, struct error *err)
{
    if (for_eps) {
        return error_append(err,
                            " past the budget's limit of %.6g; 'budget limit=inf' lifts it, and "
                            "'budget reset' starts again",
                            ledger->limit);
    }
    return error_append(err,
                        " past the budget's limit of delta=%.6g; 'budget delta=' raises it, and "
                        "'budget reset' starts again",
                        ledger->delta_limit);
}

bool ledger_admits_spend(const struct ledger *ledger, struct spend spend, const char *subject,
                         struct error *err)
{
    if (spend.trust == TRUST_NONE && ledger_has_limit(ledger)) {
        error_set(err, "%s an unbounded eps,", subject);
        return refuse(ledger, isfinite(ledger->limit), err);
    }
    if (spend.eps > ledger->limit) {
        error_set(err, "%s eps=%.6g,", subject, spend.eps);
        return refuse(ledger, true, err);
    }
    if (spend_delta_passes(spend, ledger->delta_limit)) {
        error_set(err, "%s delta=%.6g,", subject, spend.delta);
        return refuse(ledger, false, err);
    }
    return true;
}

/* If no limit could admit `charges`, returns the reason as the start of a sentence, and else
 * NULL. */
static const char *unbounded_because(const struct ledger *ledger, const struct ledger *charges)
{
    for (size_t i = charges->posted; i < charges->count; i++) {
        if (charges->entries[i].guarantee.trust == TRUST_NONE) {
            return "this has no privacy guarantee, so it goes";
        }
    }
    if (ledger->peak.trust == TRUST_NONE) {
        return "an earlier release had no privacy guarantee, so the users are already";
    }
    return NULL;
}

bool ledger_admits(struct ledger *ledger, const struct ledger *charges, struct error *err)
{
    if (!ledger_has_limit(ledger)) {
        return true;
    }
    if (ledger->count > 0 && !ledger_follows(ledger, &charges->split)) {
        return error_set(err, "the file's releases were about another split of it, and a budget "
                              "with a limit keeps to one split; load the file again, or start "
                              "again with 'budget reset'");
    }
    if (charges->posted == charges->count) {
        return true;
    }
    catch_up(ledger);
    const char *cause = unbounded_because(ledger, charges);
    if (cause) {
        error_set(err, "%s", cause);
        return refuse(ledger, isfinite(ledger->limit), err);
    }
    /* The peak stands for the users whom the charges do not touch. It is not used for δ, which can
     * fall within one plan, since a Gaussian total is stated at the smallest δ of its parts. */
    struct spend total = worst_with(&ledger->tally, charges->entries + charges->posted,
                                    charges->count - charges->posted, next_plan(ledger));
    total.eps = fmax(total.eps, ledger->peak.eps);
    return ledger_admits_spend(ledger, total, "this would bring the worst-off user to", err);
}
