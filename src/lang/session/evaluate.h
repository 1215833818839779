/* Evaluating expressions. A failure leaves its place in the session. */
#ifndef NLDP_LANG_SESSION_EVALUATE_H
#define NLDP_LANG_SESSION_EVALUATE_H

#include "lang/session/formula.h"
#include "lang/syntax/expression.h"

/* Each returns a new reference. */
MUST_CHECK struct value *evaluate(struct session *session, const struct expression *expression,
                                  struct error *err);
MUST_CHECK struct value *evaluate_in(struct session *session, const struct expression *expression,
                                     const struct scope *scope, struct error *err);
MUST_CHECK struct value *evaluate_among(struct session *session,
                                        const struct expression *expression,
                                        struct surroundings around, struct error *err);

struct session_globals {
    struct globals globals;
    struct session *session;
};

/* What a machine needs to run in the session. They point to `globals`, which is filled in. */
struct surroundings evaluate_surroundings(struct session *session, struct trail *trail,
                                          struct session_globals *globals);

/* Leaves the place of a machine's failure in the session, and its trace in the error. */
void evaluate_blame(struct session *session, const struct machine *machine, struct error *err);

/* Parses all of `text`, where a list needs no brackets. The caller frees the tree. */
MUST_CHECK struct expression *parse_text(struct session *session, struct span text,
                                         struct error *err);
MUST_CHECK struct value *evaluate_text(struct session *session, struct span text,
                                       struct error *err);

/* These find the mistakes that show without evaluating anything. `expression` may be NULL. */
MUST_CHECK bool check_calls(struct session *session, const struct expression *expression,
                            struct error *err);
MUST_CHECK bool check_text(struct session *session, struct span text, struct error *err);

#endif
