/* A plain function F(input, eps) of the user's, as a mechanism that an audit can play. */
#ifndef NLDP_LANG_SCRIPTED_SCRIPTED_MECHANISM_H
#define NLDP_LANG_SCRIPTED_SCRIPTED_MECHANISM_H

#include "lang/machine/library.h"
#include "study/audit/game.h"

/* The mechanism, and the function behind it. It borrows all that it points to. */
struct scripted_mechanism {
    struct mechanism base;
    const struct library *library;
    const struct routine *routine;
    struct neighbours inputs;
    double eps;   /* that the function is given, which under a planted flaw is not its claim */
    double delta; /* that it is given, or 0 if it takes none */
};

/* Sets up `mechanism` for `routine`, a function in `library`, on the neighbours of `request`. It
 * has nothing to free. Fails if the function's parameters do not suit, or if a first few calls
 * fail. */
MUST_CHECK bool scripted_mechanism_init(struct scripted_mechanism *mechanism,
                                        const struct library *library,
                                        const struct routine *routine,
                                        const struct game_request *request, struct error *err);

#endif
