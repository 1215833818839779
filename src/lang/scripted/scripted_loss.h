/* A user's function of one number, as the loss= of self-training. */
#ifndef NLDP_LANG_SCRIPTED_SCRIPTED_LOSS_H
#define NLDP_LANG_SCRIPTED_SCRIPTED_LOSS_H

#include "lang/scripted/sources.h"
#include "learn/public/margin_loss.h"

/* The type record of a scripted loss, with the routines that it runs. */
struct scripted_loss {
    struct margin_loss loss;
    struct sources sources;
};

/* Whether `routine` is a function that can be called with one argument, and whose name is not that
 * of a built-in loss. */
bool can_be_loss(const struct routine *routine);

/* Makes the type record for `routine`, a function in `library`. The record retains the library, and
 * the caller frees it with scripted_loss_free. */
struct scripted_loss *scripted_loss_new(struct library *library, const struct routine *routine);

/* Frees `loss`, which may be NULL. No run may still use it. */
void scripted_loss_free(struct scripted_loss *loss);

#endif
