/* The trust boundary of the local model. A population holds the private rows, and gives out nothing
 * but their owners' randomized messages.
 *
 * A learner opens a release, which asks a range of users for one message each and charges the
 * ledger. The messages are not stored. Each is made when it is read, from noise that is fixed by
 * the release's key, so it is the same at every reading. */
#ifndef NLDP_PRIVACY_POPULATION_H
#define NLDP_PRIVACY_POPULATION_H

#include "privacy/accounting/ledger.h"
#include "privacy/message.h"

struct population;

/* One message from each of a range of users. */
struct release;

/* Returns a population of the owners of `rows`, whose releases are charged to `ledger`. The rows'
 * numbers and the ledger stay the caller's, and must outlive it. The caller frees it with
 * population_free. */
struct population *population_new(const struct rows *rows, struct ledger *ledger);

/* Has release_sender call user i by the number `numbers[i]`, from 0. Without this call, or with
 * NULL, a user's number is their place among the rows. The array must outlive the population. */
void population_number_rows(struct population *population, const size_t *numbers);

/* Frees `population`, but not its releases. Accepts NULL. */
void population_free(struct population *population);

/* Lets release_truth show the noiseless messages of the releases that are opened from now on. That
 * costs every user their guarantee, so the first call enters `owner` and `reason` in the ledger. */
void population_reveal(struct population *population, const char *owner, const char *reason);

/* Returns the form of the message in the population's first release, or in the round that is open.
 * It stays the population's. Returns NULL if there is no such message, or if `population` is
 * NULL. */
const struct message *population_message(const struct population *population);

/* Returns release number `index` in the order of their opening, or NULL past the last. Call this
 * only while all the releases are open. The result stays its opener's. */
const struct release *population_release(const struct population *population, size_t index);

/* Asks each of `users` for one `message`, with noise from `key`, and returns the release, which the
 * caller closes. The ledger is charged now, under the name `owner`, for what the message's noise
 * really spends. After that, reading a message any number of times is free. */
struct release *release_open(struct population *population, const char *owner, struct users users,
                             const struct message *message, const struct random_key *key);

/* Makes an unread `release` interactive, with this many `rounds`. Its users are put in a random
 * order, which is public, and round t is users_share(size, rounds, t) in that order. The message's
 * map may change from round to round. It must be the same whenever one round's messages are read,
 * so that each user answers only one question. Fails for lack of memory. */
MUST_CHECK bool release_deal_rounds(struct release *release, size_t rounds, struct error *err);

/* Opens a release whose rounds are not planned in advance. Each of `users` will send one report by
 * `randomizer`, of a map and a length that release_round settles later. The ledger is charged now,
 * as in release_open. The result is read only through its rounds, and the caller closes it. */
struct release *release_open_rounds(struct population *population, const char *owner,
                                    struct users users, const struct randomizer *randomizer,
                                    const struct random_key *key);

/* Opens one round of `whole`, a release from release_open_rounds, in which `users` report `map`.
 * The users are numbered from 0 within `whole`, and the caller must put no user in two rounds. The
 * caller closes the round. Fails if it has fewer users than a shuffler planned for, if the
 * randomizer cannot report the map's length, or for lack of memory. */
MUST_CHECK struct release *release_round(struct release *whole, struct users users,
                                         const struct row_map *map, struct error *err);

/* Returns a population of just `users` of `whole`, a release from release_open_rounds. They are the
 * users that release_round would hear, in its order, also after a shuffle. The caller must put them
 * in no round and no other branch, and must see that what the branch charges to `ledger` is within
 * the charge of `whole`. The caller frees the branch. Fails for lack of memory. */
MUST_CHECK struct population *population_branch(const struct release *whole, struct users users,
                                                struct ledger *ledger, struct error *err);

/* Replaces the charge of `whole`, an unread release from release_open_rounds, by one that covers
 * its branches too. `reason` says why there is no guarantee, or is NULL. The strings are copied. */
void release_restate(struct release *whole, const char *what, struct guarantee guarantee,
                     const char *reason);

/* Returns the fewest users that a shuffler allows in a round of `release`, or 0 without one. */
size_t release_crowd(const struct release *release);

/* Fails unless the `next` users are among `users` in all, of whom those before them have spoken. */
MUST_CHECK bool check_unheard(struct users next, size_t users, struct error *err);

/* Frees `release`. Its charge stays in the ledger. Accepts NULL. */
void release_close(struct release *release);

/* Returns the form of the message that the release's users send. It stays the release's. */
const struct message *release_message(const struct release *release);

/* Returns the number of users in `release`, which is also the number of its messages. */
size_t release_size(const struct release *release);

/* Whether `release` has rounds, so that a later question may depend on earlier answers. */
bool release_is_interactive(const struct release *release);

/* Returns `count` mailboxes that fit `release`, one for each thread that will read it. The caller
 * frees them with release_mailboxes_free. Fails for lack of memory. */
MUST_CHECK struct mailbox *release_mailboxes(const struct release *release, size_t count,
                                             struct error *err);

/* Frees an array of `count` mailboxes. Accepts NULL. */
void release_mailboxes_free(struct mailbox *mailboxes, size_t count);

/* Fills `mailbox` with messages `first` to `first + count - 1` of `release`. `count` must not be
 * above the mailbox's capacity. If a script fails, release_check reports it afterwards. */
void release_read(const struct release *release, size_t first, size_t count,
                  struct mailbox *mailbox);

/* Fails if a script failed on a user's device while any of the `count` mailboxes was filled. */
MUST_CHECK bool release_check(const struct release *release, const struct mailbox *mailboxes,
                              size_t count, struct error *err);

/* Returns the number, from 1, of the private row whose owner sent message `index`, or 0 if a
 * shuffler has hidden it. */
size_t release_sender(const struct release *release, size_t index);

/* Writes to `out` message `index` as it would be with no noise. Returns false, and writes nothing,
 * unless population_reveal was called before the release was opened. */
bool release_truth(const struct release *release, size_t index, double *out);

/* Hints that message `index` will soon be read out of order, so that the processor starts to fetch
 * its row. */
void release_prefetch(const struct release *release, size_t index);

#endif
