/* Telling a saved session from a script that somebody wrote.
 *
 * A saved session starts with a mark, such as `# nldp session, format 2, saved by 1.2.0`. Releases
 * 1.0.0 and 1.1.0 wrote format 1, which has no mark and is known only by how it is laid out. */
#ifndef NLDP_LANG_SYNTAX_SAVED_MARK_H
#define NLDP_LANG_SYNTAX_SAVED_MARK_H

#include "base/text.h"

/* Who wrote a script, as far as its lines have shown. */
enum script_author {
    AUTHOR_UNKNOWN,       /* too little has been read */
    AUTHOR_PERSON,        /* it is no saved session */
    AUTHOR_UNSURE,        /* it could be a session of format 1, or a script that sets a seed */
    AUTHOR_OTHER_RELEASE, /* another release saved it, and may have had other numbers and rules */
    AUTHOR_THIS_RELEASE,
};

/* The line that a user puts at the top of a session of format 1, if its layout leaves a doubt. */
extern const char saved_mark_format_1[];

/* Whether the file at `path` is named as the prompt names its own copies of sessions. */
bool saved_mark_names_record(const char *path);

/* Adds the line with which this release starts a saved session. */
void saved_mark_write(struct text *out);

/* Updates `*author` from the script's next `line` outside any block. `path` is the script's, or
 * NULL. Fails if the line marks a format that is newer than this release. */
MUST_CHECK bool saved_mark_read(const char *line, const char *path, enum script_author *author,
                                struct error *err);

/* The comment by which a saved session says that its next lines keep the rules of 1.0.0
 * and 1.1.0, if `old` is set, or else that they do so no longer. The string is constant. */
const char *saved_mark_of_rules(bool old);

/* Updates `*old` from a script's next `line` outside any block, which is the `first` or not. The
 * earlier rules hold in a session that is surely of format 1, and between the two comments above.
 */
void saved_mark_read_rules(const char *line, const char *path, bool first, bool *old);

/* Whether a script by `author` is, or may be, a saved session. */
static inline bool author_may_be_nldp(enum script_author author)
{
    return author != AUTHOR_UNKNOWN && author != AUTHOR_PERSON;
}

#endif
