/* The files that a session has loaded, each with its ledger. A file is known by its content, so
 * every load of the same people, under any name, is charged to one budget. */
#ifndef NLDP_LANG_SESSION_LOADS_H
#define NLDP_LANG_SESSION_LOADS_H

#include "privacy/accounting/ledger.h"

/* One file that has given private rows. */
struct load_record {
    uint64_t file; /* the fingerprint of its content */
    struct ledger *ledger;
};

/* All the files of a session. It starts as {0}. */
struct loads {
    struct load_record *records;
    size_t count;
};

/* Makes `ledger` the ledger of the file with the fingerprint `file`, and retains it. */
void loads_put(struct loads *loads, uint64_t file, struct ledger *ledger);

/* The ledger of the file with the fingerprint `file`, or NULL if that file has given no private
 * rows. The ledger stays the record's. */
struct ledger *loads_find(const struct loads *loads, uint64_t file);

/* Frees the records in `loads`, and releases their ledgers. */
void loads_free(struct loads *loads);

#endif
