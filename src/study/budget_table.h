/* A data set's ledger, as a table for people. */
#ifndef NLDP_STUDY_BUDGET_TABLE_H
#define NLDP_STUDY_BUDGET_TABLE_H

#include "data/table.h"
#include "privacy/accounting/ledger.h"

/* A row for each release, then a subtotal for each stronger kind of guarantee than the total has,
 * and last the total, with the tight total beside it. `name` is the data set's. */
MUST_CHECK struct table *budget_table(const struct ledger *ledger, const char *name,
                                      struct error *err);

#endif
