/* A data set's ledger, as a table for people. */
#ifndef NLDP_STUDY_BUDGET_TABLE_H
#define NLDP_STUDY_BUDGET_TABLE_H

#include "data/table.h"
#include "privacy/accounting/ledger.h"

/* Returns `ledger`, which is that of the data set `name`, as a table that the caller releases. It
 * has a row for each release, then a subtotal for each kind of trust that is stronger than the
 * total's, and last the total, with the tight total beside it. Fails on a cancel, or for lack of
 * memory. */
MUST_CHECK struct table *budget_table(const struct ledger *ledger, const char *name,
                                      struct error *err);

#endif
