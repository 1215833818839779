/* The option trust=, which every local learner takes together with delta=.
 *
 * The run applies trust=shuffle, so a learner need do nothing for it. Only a learner that has a
 * form for a curator reads the option, through learner_access_by_trust. */
#ifndef NLDP_LEARN_TRUST_H
#define NLDP_LEARN_TRUST_H

#include "learn/learner.h"

/* trust= says whom the users trust: nobody, a shuffler or a curator. Its choices are those of enum
 * trust, in order, without TRUST_NONE. */
extern const struct option_spec option_trust;

/* trust=central applies only if it changes the learner's access. Every learner has this rule,
 * without listing it. */
extern const struct option_rule trust_rule_central;

/* For a learner whose own guarantee is pure ε: delta= applies only with trust=shuffle. */
extern const struct option_rule trust_rule_delta;

/* Returns the kind of trust that `settings` ask for. */
enum trust trust_asked(const struct settings *settings);

/* Serves as the `access` of a learner that has a form for a curator: it returns ACCESS_CURATOR for
 * trust=central, and otherwise ACCESS_LOCAL. */
enum access learner_access_by_trust(const struct settings *settings);

#endif
