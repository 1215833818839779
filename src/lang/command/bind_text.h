/* Reading the words of a command as text. A failure leaves its place in the session. */
#ifndef NLDP_LANG_COMMAND_BIND_TEXT_H
#define NLDP_LANG_COMMAND_BIND_TEXT_H

#include "lang/session/state.h"

/* Whether `word` starts with a quote. */
bool word_is_quoted(struct span word);

/* Whether the text of `word` is known without running anything, since it has no braces to fill
 * in. */
bool word_is_literal(struct span word);

/* Checks the syntax of `word` without evaluating it, for --check. Unless `is_expression` is set,
 * only a quoted word is checked, since a bare word may be any text. */
MUST_CHECK bool word_check(struct session *session, struct span word, bool is_expression,
                           struct error *err);

/* The text of `word`: a string with its braces filled in, or a bare word as it is. The caller frees
 * it. Returns NULL on failure. */
MUST_CHECK char *word_text(struct session *session, struct span word, struct error *err);

/* Reads `word` as a list of strings or bare words, with commas between them and perhaps brackets
 * around them. An item that is just "{name}" supplies every item of that variable. Under `split`, a
 * string with commas in it supplies several items too. The caller releases the list of strings.
 * Returns NULL on failure. */
MUST_CHECK struct value *word_list(struct session *session, struct span word, bool split,
                                   struct error *err);

/* Reads `word` as word_list does, for the OPTION_CHOICE `spec`. The items are not checked against
 * the choices. The caller releases the list. */
MUST_CHECK struct value *word_choices(struct session *session, const struct option_spec *spec,
                                      struct span word, struct error *err);

/* Fails, with advice, if the option `word` has nothing after its `=`. */
MUST_CHECK bool word_check_filled(struct session *session, struct word word, struct error *err);

#endif
