/* The files that a session has loaded, each with the budget that the load began. */
#ifndef NLDP_LANG_SESSION_LOADS_H
#define NLDP_LANG_SESSION_LOADS_H

#include "privacy/accounting/ledger.h"

struct load_record {
    char *file; /* its real path, where it has one */
    struct ledger *ledger;
    size_t entries_at_load; /* a load that makes private rows public is listed, but is no release */
    bool known;             /* the file had had releases before this load */
};

/* Starts as {0}. */
struct loads {
    struct load_record *records;
    size_t count;
};

/* `path` gave the private rows of the data set that has this ledger. */
void loads_add(struct loads *loads, const char *path, struct ledger *ledger);

/* Whether anything has been released about rows that were loaded from `path`. */
bool loads_spent(const struct loads *loads, const char *path);

/* Whether another load of this ledger's file has had releases, all since this one was loaded. */
bool loads_spent_twice(const struct loads *loads, const struct ledger *ledger);

void loads_free(struct loads *loads);

#endif
