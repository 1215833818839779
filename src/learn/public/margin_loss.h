/* The option loss= of self-training: a loss ℓ(u) of a row's margin u = |⟨w,x⟩|/σ. */
#ifndef NLDP_LEARN_PUBLIC_MARGIN_LOSS_H
#define NLDP_LEARN_PUBLIC_MARGIN_LOSS_H

#include "base/settings.h"

/* One loss. */
struct margin_loss {
    const char *name;
    const char *script;        /* its source and that of all it calls, if a user wrote it */
    const char *gradient_line; /* line 5 of Algorithm 4's listing */
    const char *printed_line;  /* the same under printed=yes, where the gradient is the plain one */

    /* Writes -ℓ′(u) to `slopes` for each of `count` `margins`, none of which is negative. The two
     * arrays may be the same. Only a scripted loss can fail. */
    bool (*find_slopes)(const struct margin_loss *self, const double *margins, size_t count,
                        double *slopes, struct error *err);
};

/* loss=, and its choices: the built-in losses, and then the user's functions. */
extern const struct option_spec option_margin_loss;
extern const char *margin_loss_names[];

/* Returns the loss that `settings` choose. It lasts as long as the session. */
const struct margin_loss *margin_loss_of(const struct settings *settings);

/* Returns the built-in loss called `name`, or NULL. */
const struct margin_loss *margin_loss_built_in(const char *name);

/* Makes loss= take these `count` borrowed `names`, at most MOST_SCRIPTED, in place of those offered
 * before. `finder` may be NULL if there are none. No other thread may be running. */
void margin_losses_offer(struct referent_finder *finder, const char *const *names, size_t count);

#endif
