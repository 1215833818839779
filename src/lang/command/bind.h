/* Binding: reading the words of a statement into a call, as its command's tables direct. A function
 * that fails leaves the place of the mistake in the session. */
#ifndef NLDP_LANG_COMMAND_BIND_H
#define NLDP_LANG_COMMAND_BIND_H

#include "lang/command/command.h"
#include "lang/syntax/statement.h"

/* Fills in the arguments, the options and the key of `call`, whose command, session and statement
 * are set. The caller gives the call to call_free even after a failure. */
MUST_CHECK bool bind_call(struct call *call, struct error *err);

/* Frees all that `call` owns. */
void call_free(struct call *call);

/* Binds the key=value words of `call`, and sets its random key. This is the second half of
 * bind_call, since the positional words name the subjects, which bring options of their own. */
MUST_CHECK bool bind_options(struct call *call, struct error *err);

/* Binds the words that bind_options left because one of the command's bringers was given, if any.
 * `late` names what they bring. Its options must last for as long as the handler reads them. */
MUST_CHECK bool bind_late_options(struct call *call, const struct subject *late, struct error *err);

/* Improves `err` after `call` has failed. It points at the word that the error is about, and adds
 * advice where the words show a common mistake, such as a bare word that was meant as a
 * variable. */
void bind_explain(const struct call *call, struct error *err);

#endif
