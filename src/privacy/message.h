/* The one message that a user sends: what is computed from the row, and how it is randomized. This
 * is the code that would run on the user's device. */
#ifndef NLDP_PRIVACY_MESSAGE_H
#define NLDP_PRIVACY_MESSAGE_H

#include "numeric/random.h"
#include "numeric/rows.h"
#include "privacy/randomizers/randomizer.h"

/* What a user computes from the row (x, y), to be randomized. clip(x) is x/max(radius, ‖x‖). */
enum quantity {
    QUANTITY_YX,         /* y·clip(x) */
    QUANTITY_X,          /* clip(x) */
    QUANTITY_Y,          /* y */
    QUANTITY_COORDINATE, /* one coordinate of y·clip(x) */
    QUANTITY_MAPPED,     /* any function of the row: the part's `map` */
};

/* A function that each user applies to their own row, and that is fixed before the user answers.
 * The code that makes a map embeds this in a record that outlives the release. No guarantee rests
 * on the map's values, since the randomizer clips them to the unit ball. */
struct row_map {
    size_t d; /* the numbers in one value, which is the randomizer's `d` too */

    /* Writes the value of each row, one after another. It is called on several threads at once. */
    void (*apply)(const struct row_map *self, const struct rows *rows, double *z);

    /* A script has this in place of `apply`, since a script can fail. It may also draw random
     * numbers that depend on the user, so it is told the number of the first row's owner. It
     * treats `failure` as row_map_apply says. */
    void (*try_apply)(const struct row_map *self, const struct rows *rows, size_t first_user,
                      double *z, struct error *failure);
};

/* Writes to `z` the value of `map` on each of `rows`, whose owners are numbered from `first_user`.
 * Where a scripted map fails, that row's value is 0, and no other row's value changes. `failure`
 * keeps the first such error, or an interrupt. */
void row_map_apply(const struct row_map *map, const struct rows *rows, size_t first_user, double *z,
                   struct error *failure);

/* Part of a message: `copies` independent reports of one quantity. */
struct message_part {
    enum quantity quantity;
    struct randomizer randomizer;
    size_t copies;
    const struct row_map *map; /* for QUANTITY_MAPPED */
};

enum { MESSAGE_MAX_PARTS = 4 };

/* The form of the message that every user of a release sends. It may be copied, and does not own
 * its maps. */
struct message {
    double radius;     /* of the clip; 0 makes every x a unit vector */
    size_t coordinate; /* for QUANTITY_COORDINATE */
    size_t part_count;
    struct message_part parts[MESSAGE_MAX_PARTS];
};

/* Returns how many numbers one message has. They lie part after part, and within a part copy after
 * copy. */
size_t message_length(const struct message *message);

/* Returns the guarantee of one whole message, composed from the noise of all its reports. */
struct guarantee message_guarantee(const struct message *message);

/* Appends a short description of `message` to `out`, such as "4 privunit reports". */
void message_describe(const struct message *message, struct text *out);

/* Appends to `out`, in exact form, all that decides how a row and its noise become a message. The
 * ledger takes a fingerprint of this text. Returns false if a part uses a map, since a map cannot
 * be written out. */
bool message_write_definition(const struct message *message, struct text *out);

/* Room in which one thread makes the messages of up to `capacity` users at a time. */
struct mailbox {
    size_t capacity;
    size_t length;    /* the numbers in one message */
    double *messages; /* one message after another */

    struct noise_size noise;                         /* what one user's message takes */
    double *normals, *uniforms, *clips, *quantities; /* scratch space */
    struct error *failure; /* the first error of a scripted map or randomizer */
};

/* Sets up `mailbox` for this `message` and rows of `d` features, with a capacity that fits the
 * processor's cache. The caller frees it with mailbox_free. Fails for lack of memory. */
MUST_CHECK bool mailbox_init(struct mailbox *mailbox, const struct message *message, size_t d,
                             struct error *err);

/* Frees the memory of `mailbox`, and leaves it as {0}. */
void mailbox_free(struct mailbox *mailbox);

/* Fills mailbox->messages for the users who hold `rows`, numbered from `first_user`. There must be
 * no more of them than the mailbox's capacity. A message depends on `key`, the user's number and
 * the user's row, and on nothing else. */
void message_send(const struct message *message, const struct random_key *key, size_t first_user,
                  const struct rows *rows, struct mailbox *mailbox);

/* Fails if a script was interrupted while any message was made in `mailbox`. That a script failed
 * tells of a row, so its error is passed on only if the rows are `public`. */
MUST_CHECK bool mailbox_check(const struct mailbox *mailbox, bool public, struct error *err);

/* Writes to `out` the message that `user`, who holds the first of `rows`, would send if there were
 * no noise. */
void message_without_noise(const struct message *message, const struct rows *rows, size_t user,
                           double *out);

#endif
