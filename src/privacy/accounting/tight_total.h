/* A ledger's total by the tight rule of composition.h.
 *
 * It is for showing, never for a limit: it holds only if the releases were planned in advance. */
#ifndef NLDP_PRIVACY_ACCOUNTING_TIGHT_TOTAL_H
#define NLDP_PRIVACY_ACCOUNTING_TIGHT_TOTAL_H

#include "privacy/accounting/ledger.h"

/* For the worst-off user, at the δ of the ledger's own total. Where that leaves no δ to spare, as
 * with pure releases, it takes delta='s default more. Fails on a cancel, or for lack of memory. */
MUST_CHECK bool tight_total(const struct ledger *ledger, struct spend *total, struct error *err);

#endif
