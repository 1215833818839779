/* The raw reports of users, as the server receives them. */
#ifndef NLDP_STUDY_REPORTS_H
#define NLDP_STUDY_REPORTS_H

#include "data/table.h"
#include "study/survey.h"

/* Has each user report y·clip(x) by a randomizer of this `type`. Returns a table of the reports
 * r1…rd, which the caller releases. The true values z1…zd follow if the data is generated, or under
 * reveal=yes. It also reads the options eps=, delta=, n= and radius=. Fails if they do not suit the
 * data, or if the ledger's limit forbids the release. */
MUST_CHECK struct table *survey_reports(const struct survey *survey,
                                        const struct randomizer_type *type, struct error *err);

#endif
