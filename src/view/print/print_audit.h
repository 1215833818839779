/* What `audit` prints. */
#ifndef NLDP_VIEW_PRINT_PRINT_AUDIT_H
#define NLDP_VIEW_PRINT_PRINT_AUDIT_H

#include "data/table.h"
#include "view/print/print.h"

/* Prints the table that audit() returned: its row, then the outputs of the mechanism on the two
 * neighbouring inputs, and last its note, which ends in the verdict. */
void print_audit(struct printer *out, const struct table *table);

#endif
