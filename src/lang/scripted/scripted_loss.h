/* A user's function of one number, as the loss= of self-training. */
#ifndef NLDP_LANG_SCRIPTED_SCRIPTED_LOSS_H
#define NLDP_LANG_SCRIPTED_SCRIPTED_LOSS_H

#include "lang/scripted/sources.h"
#include "learn/public/margin_loss.h"

/* The type record of a scripted loss, with the routines that it runs. */
struct scripted_loss {
    struct margin_loss loss;
    struct sources sources;
    struct scripted_loss *older; /* in a shelf */
};

/* Whether `routine` is a function that can be called with one argument, and whose name is not that
 * of a built-in loss. */
bool can_be_loss(const struct routine *routine);

/* Makes the type record for `routine`, a function in `library`. The record retains the library, and
 * the caller frees it with scripted_loss_free. */
struct scripted_loss *scripted_loss_new(struct library *library, const struct routine *routine);

/* Frees `loss`, which may be NULL. No run may still use it. */
void scripted_loss_free(struct scripted_loss *loss);

/* The scripted losses of a session. Most functions never serve as a loss, so a record is made only
 * when an option names it. It starts as {0}. */
struct loss_shelf {
    struct loss_finder finder;
    struct library *library;
    struct scripted_loss *newest;
};

/* Makes loss= offer the functions of `library`, which the shelf retains. Call it only when no other
 * thread runs. */
void loss_shelf_update(struct loss_shelf *shelf, struct library *library);

/* Moves the records of `other` to `shelf`, so that runs which use them can outlive `other`. */
void loss_shelf_adopt(struct loss_shelf *shelf, struct loss_shelf *other);

/* Takes the shelf's functions off the list of losses, and frees its records. */
void loss_shelf_free(struct loss_shelf *shelf);

#endif
