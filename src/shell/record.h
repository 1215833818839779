/* The replayable record of a prompt session, kept in the state folder as the session goes. */
#ifndef NLDP_SHELL_RECORD_H
#define NLDP_SHELL_RECORD_H

#include "lang/session/session.h"

/* The file in which a prompt session is kept, so that the user can replay it later. */
struct session_record {
    char *folder, *path; /* `folder` is NULL if no record is kept; `path` until the first write */
    struct text script;  /* the session's replay at the last update */
    int failure;         /* the errno of the last write, or 0 */
    bool made_room;      /* the oldest records have been dropped for this one */
};

/* Starts the record of `session`. No file is made until the session changes, and none at all if
 * NLDP_HISTORY is set and empty. The caller gives the result to session_record_close. */
struct session_record session_record_open(const struct session *session);

/* Writes the replay of `session` to the record's file if it has changed, so that a closed terminal
 * loses only the line that was running. A failed write is reported at once, and tried again at
 * the next update. */
void session_record_update(struct session_record *record, const struct session *session);

/* Updates `record` a last time, tells the user how to get the session back, and frees the
 * record. */
void session_record_close(struct session_record *record, const struct session *session);

#endif
