/* "Did you mean": the valid word nearest to a wrong one. */
#ifndef NLDP_BASE_SUGGEST_H
#define NLDP_BASE_SUGGEST_H

#include "base/error.h"

#include <stddef.h>

enum { SUGGESTION_MOST_LISTED = 24 };

/* A search for the valid word that the user probably meant. Start it as {.wrong = word}, and then
 * offer it every valid word. No string is copied, so all must outlive the search. */
struct suggestion {
    const char *wrong;
    const char *best; /* NULL while nothing offered is near enough */
    size_t distance;  /* the number of typing slips between `wrong` and `best` */
    const char *first[SUGGESTION_MOST_LISTED]; /* the first words offered, for listing */
    size_t count;                              /* of all the words offered */
};

/* Offers the word `valid`, which becomes the best word if it is near the wrong word and nearer than
 * any before. Returns whether the two words are exactly equal. */
bool suggestion_offer(struct suggestion *suggestion, const char *valid);

/* Appends "; did you mean 'best'?" to the message in `err` if there is a best word. Returns
 * false. */
bool suggestion_append(const struct suggestion *suggestion, struct error *err);

/* Appends the best word to the message in `err` as suggestion_append does. If no word was near
 * enough, it appends `lead`, such as "; the kinds are ", and the first `most` words that were
 * offered. Returns false. */
bool suggestion_or_list(const struct suggestion *suggestion, const char *lead, size_t most,
                        struct error *err);

#endif
