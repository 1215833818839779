/* What a saved session replays in place of a command that has been run. */
#ifndef NLDP_LANG_COMMAND_REPLAY_H
#define NLDP_LANG_COMMAND_REPLAY_H

#include "lang/command/call.h"
#include "lang/session/journal.h"

/* Notes that `word` of the call names the file `name` to read. If the file was found beside the
 * running script, the replay names it by its path, since the saved session will be somewhere
 * else. */
void replay_note_input(struct call *call, struct span word, const char *name);

/* The file that `call` writes, as the user named it, or NULL. The name stays the call's. */
const char *replay_output(const struct call *call);

/* How a call ended. A call that is cut short was interrupted, but has a result to keep. */
enum ending { ENDING_SUCCEEDED, ENDING_CUT_SHORT, ENDING_FAILED };

/* Records `call` in the journal, and counts the random key that it used up, just as a replay will.
 * Call it before the result is stored. `mark` is the journal's state from before the call. */
void replay_record(struct call *call, struct journal_mark mark, enum ending ending);

#endif
