/* The files that a session has loaded, each with the ledger of the data set that the load made.
 * Loading a file again starts a fresh privacy budget for the same people, and these records let
 * nldp warn of that. */
#ifndef NLDP_LANG_SESSION_LOADS_H
#define NLDP_LANG_SESSION_LOADS_H

#include "privacy/accounting/ledger.h"

/* One load of one file. */
struct load_record {
    char *file; /* its real path, where it has one */
    struct ledger *ledger;
    size_t entries_at_load; /* the ledger's entries from the load itself, which are no releases */
    bool known;             /* the file had had releases before this load */
};

/* All the loads of a session. It starts as {0}. */
struct loads {
    struct load_record *records;
    size_t count;
};

/* Records that the file `path` gave the private rows of the data set that has `ledger`. The record
 * takes a reference of its own to the ledger. */
void loads_add(struct loads *loads, const char *path, struct ledger *ledger);

/* Whether anything has been released about rows that were loaded from `path`. */
bool loads_spent(const struct loads *loads, const char *path);

/* Whether the file behind `ledger` has had releases under another load too. It is false if the file
 * already had releases when this ledger's data set was loaded, since the user was warned then. */
bool loads_spent_twice(const struct loads *loads, const struct ledger *ledger);

/* Frees the records in `loads`, and releases their ledgers. */
void loads_free(struct loads *loads);

#endif
