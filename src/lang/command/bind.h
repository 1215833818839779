/* Reading the words of a statement into a call, as its command's tables direct.
 * A failure leaves its place in the session. */
#ifndef NLDP_LANG_COMMAND_BIND_H
#define NLDP_LANG_COMMAND_BIND_H

#include "lang/command/command.h"
#include "lang/syntax/statement.h"

/* `call` has its command, session and statement. Whatever happens, it must go to call_free. */
MUST_CHECK bool bind_call(struct call *call, struct error *err);
void call_free(struct call *call);

/* The second half of bind_call, once the subjects are among the arguments. It sets the key too. */
MUST_CHECK bool bind_options(struct call *call, struct error *err);

/* Binds the words that bind_options left for the command's subject_file, whose name and options
 * these are. The options must outlive call->subject_settings. */
MUST_CHECK bool bind_file_options(struct call *call, const struct subject *file, struct error *err);

/* After a call has failed: points at the option that the error blames, and tells a user who meant
 * a variable by a bare word how to supply it. */
void bind_explain(const struct call *call, struct error *err);

#endif
