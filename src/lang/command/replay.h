/* What a saved session replays in place of a command that has been run. */
#ifndef NLDP_LANG_COMMAND_REPLAY_H
#define NLDP_LANG_COMMAND_REPLAY_H

#include "lang/command/call.h"
#include "lang/session/journal.h"

/* Tells it that `word` of the call names a file to read. One that lies beside the running script is
 * replayed by its path, since the saved session will be somewhere else. */
void replay_note_input(struct call *call, struct span word, const char *name);

enum ending { ENDING_SUCCEEDED, ENDING_CUT_SHORT /* but with a result to keep */, ENDING_FAILED };

/* Records the call, before its result is stored, and moves the seed's path on just as the replay
 * will. `mark` is from before the call. */
void replay_record(struct call *call, struct journal_mark mark, enum ending ending);

#endif
