/* "Did you mean": the valid word nearest to a wrong one. */
#ifndef NLDP_BASE_SUGGEST_H
#define NLDP_BASE_SUGGEST_H

#include "base/error.h"

#include <stddef.h>

/* Start as {.wrong = word}, then offer every valid word. The strings are borrowed. */
struct suggestion {
    const char *wrong;
    const char *best; /* NULL while nothing offered is near enough */
    size_t distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *valid);

/* Appends "; did you mean 'best'?" to the error if there is a best word. Returns false. */
bool suggestion_append(const struct suggestion *suggestion, struct error *err);

#endif
