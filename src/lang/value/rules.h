/* Which release's rules the language follows.
 *
 * The language refuses some statements that releases 1.0.0 and 1.1.0 ran, such as normal(0, 1). A
 * session that one of them saved may hold such a statement, and must still open whole. So while
 * that session is replayed, the statement means what it meant when it was typed. A privacy
 * budget's limit is waived in the same way, but its accounting never is. */
#ifndef NLDP_LANG_VALUE_RULES_H
#define NLDP_LANG_VALUE_RULES_H

#include <stdbool.h>

/* Says whether the statements that run from now on come from such a session, and returns what was
 * said before. Call it only between commands, when no other thread runs. */
bool rules_follow_earlier(bool earlier);

/* Whether the rule that the caller is about to enforce is waived. Any thread may ask. */
bool rules_waive(void);

#endif
