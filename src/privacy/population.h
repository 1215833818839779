/* The trust boundary of the local model. A population holds the private rows, and gives out nothing
 * but their owners' randomized messages. */
#ifndef NLDP_PRIVACY_POPULATION_H
#define NLDP_PRIVACY_POPULATION_H

#include "privacy/accounting/ledger.h"
#include "privacy/message.h"

struct population;

/* One message from each of a range of users. */
struct release;

/* Borrows the rows and the ledger. */
struct population *population_new(const struct rows *rows, struct ledger *ledger);
void population_free(struct population *population); /* accepts NULL */

/* Forfeits every user's guarantee, once, so that release_truth answers for later releases. */
void population_reveal(struct population *population, const char *owner, const char *reason);

/* The message of its first release, or of the round that is open; NULL if there is none, or no
 * population. */
const struct message *population_message(const struct population *population);

/* Its releases, in the order of their opening, while they are all open; NULL past the last. */
const struct release *population_release(const struct population *population, size_t index);

/* Charges the ledger, once, for what the message's noise really spends. `owner` names the release
 * there. After that, reading a message any number of times is free, and always gives the same one.
 */
struct release *release_open(struct population *population, const char *owner, struct users users,
                             const struct message *message, const struct random_key *key);

/* Makes an unread release interactive. Its users are put in a random order, which is public, and
 * round t is users_share(size, rounds, t) of that. The message's map may change from round to
 * round, but must be the same whenever one round's messages are read: each user answers one
 * question. */
MUST_CHECK bool release_deal_rounds(struct release *release, size_t rounds, struct error *err);

/* A release in rounds that are not planned: each user sends one report by this randomizer, of a map
 * and a length that are settled later. It is charged now, and is read only through its rounds. */
struct release *release_open_rounds(struct population *population, const char *owner,
                                    struct users users, const struct randomizer *randomizer,
                                    const struct random_key *key);

/* One round of it, among its users counted from 0. The caller puts no two questions to one user. */
MUST_CHECK struct release *release_round(struct release *whole, struct users users,
                                         const struct row_map *map, struct error *err);
void release_close(struct release *release); /* accepts NULL */

const struct message *release_message(const struct release *release);
size_t release_size(const struct release *release);
bool release_is_interactive(const struct release *release);

/* Mailboxes that fit the release, one for each thread that will read it. */
MUST_CHECK struct mailbox *release_mailboxes(const struct release *release, size_t count,
                                             struct error *err);
void release_mailboxes_free(struct mailbox *mailboxes, size_t count); /* accepts NULL */

/* The messages of `count` users, at most the mailbox's capacity, counting from the release's first.
 */
void release_read(const struct release *release, size_t first, size_t count,
                  struct mailbox *mailbox);

/* Fails if a script has failed on a user's device, in any of these mailboxes. */
MUST_CHECK bool release_check(const struct release *release, const struct mailbox *mailboxes,
                              size_t count, struct error *err);

/* The private row, from 1, whose owner sent message `index`; 0 if nobody may know. */
size_t release_sender(const struct release *release, size_t index);

/* Message `index` as it would be with no noise. False unless the population was revealed. */
bool release_truth(const struct release *release, size_t index, double *out);

/* A hint that this message will be read soon, and out of order. */
void release_expect(const struct release *release, size_t index);

#endif
