/* The manual's page on SIGM, the optimiser inside `hinge` and `logistic`. SIGM is no method that a
 * user can run, so it gets no page from the list of learners. */
#ifndef NLDP_HELP_SIGM_TOPIC_H
#define NLDP_HELP_SIGM_TOPIC_H

#include "help/topics.h"

extern const struct language_topic topic_sigm;

#endif
