/* Evaluating expressions in a session, or only checking them. A function that fails leaves the
 * place of the mistake in the session. */
#ifndef NLDP_LANG_SESSION_EVALUATE_H
#define NLDP_LANG_SESSION_EVALUATE_H

#include "lang/session/formula.h"
#include "lang/syntax/expression.h"

/* The value of `expression`, which sees the session's variables. The caller releases the value.
 * Returns NULL on failure. */
MUST_CHECK struct value *evaluate(struct session *session, const struct expression *expression,
                                  struct error *err);

/* Evaluates `expression` as `evaluate` does, with the columns of `scope` as further names. `scope`
 * may be NULL. The caller releases the value. */
MUST_CHECK struct value *evaluate_in(struct session *session, const struct expression *expression,
                                     const struct scope *scope, struct error *err);

/* Evaluates `expression` with only the variables, functions and random draws that `around`
 * supplies. The caller releases the value. */
MUST_CHECK struct value *evaluate_among(struct session *session,
                                        const struct expression *expression,
                                        struct surroundings around, struct error *err);

/* The session's variables in the form that a machine takes. */
struct session_globals {
    struct globals globals;
    struct session *session;
};

/* The surroundings with which a machine runs in `session`. It fills in `globals`, which must
 * outlive the machine. The machine notes its assignments in `trail`, which may be NULL. */
struct surroundings evaluate_surroundings(struct session *session, struct trail *trail,
                                          struct session_globals *globals);

/* After `machine` has failed, leaves the place of the failure in the session, and adds to `err` the
 * trace of the calls that led there. */
void evaluate_blame(struct session *session, const struct machine *machine, struct error *err);

/* Parses all of `text`, where a list needs no brackets. The caller frees the tree. */
MUST_CHECK struct expression *parse_text(struct session *session, struct span text,
                                         struct error *err);

/* Parses and evaluates all of `text`. The caller releases the value. Returns NULL on failure. */
MUST_CHECK struct value *evaluate_text(struct session *session, struct span text,
                                       struct error *err);

/* Fails if `expression`, which may be NULL, calls an unknown function or gives one the wrong count
 * of arguments. Nothing is evaluated. */
MUST_CHECK bool check_calls(struct session *session, const struct expression *expression,
                            struct error *err);

/* Fails unless `text` is an expression that passes check_calls. */
MUST_CHECK bool check_text(struct session *session, struct span text, struct error *err);

#endif
