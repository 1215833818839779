/* The files that a session has loaded, each with its ledger. A file is known by its content, so
 * every load of the same people, under any name, is charged to one budget. */
#ifndef NLDP_LANG_SESSION_LOADS_H
#define NLDP_LANG_SESSION_LOADS_H

#include "load/identity.h"
#include "privacy/accounting/ledger.h"

/* One file that has given private rows. */
struct load_record {
    struct file_identity file;
    struct ledger *ledger;
};

/* All the files of a session. It starts as {0}. */
struct loads {
    struct load_record *records;
    size_t count;
};

/* Makes `ledger` the ledger of `file`, and retains it. */
void loads_put(struct loads *loads, struct file_identity file, struct ledger *ledger);

/* The fingerprint of the order of `file`, as the first load of its bytes found it. Options can
 * change how the cells are read, but that moves no row. */
uint64_t loads_order(const struct loads *loads, struct file_identity file);

/* The ledger of a file with the bytes or the rows of `file`, or NULL if no such file has given
 * private rows. The ledger stays the record's. */
struct ledger *loads_find(const struct loads *loads, struct file_identity file);

/* Frees the records in `loads`, and releases their ledgers. */
void loads_free(struct loads *loads);

#endif
