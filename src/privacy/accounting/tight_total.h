/* A ledger's total by the tight rule of composition.h.
 *
 * This total is only shown, and no limit is checked against it. The tight rule holds only if the ε
 * or μ of every release was fixed in advance, and at the prompt they can be chosen after seeing
 * earlier results. */
#ifndef NLDP_PRIVACY_ACCOUNTING_TIGHT_TOTAL_H
#define NLDP_PRIVACY_ACCOUNTING_TIGHT_TOTAL_H

#include "privacy/accounting/ledger.h"

/* Writes to `total` the tight total of the worst-off user of `ledger`, at the δ of the ledger's
 * ordinary total. The tight rule needs some δ to spare. Where there is none, as with pure releases,
 * the default of delta= is added. Fails on a cancel, or for lack of memory. */
MUST_CHECK bool tight_total(const struct ledger *ledger, struct spend *total, struct error *err);

#endif
