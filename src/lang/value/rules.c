/* Which release's rules the language follows. */
#include "lang/value/rules.h"

static bool follows_earlier;

bool rules_follow_earlier(bool earlier)
{
    const bool before = follows_earlier;
    follows_earlier = earlier;
    return before;
}

bool rules_waive(void)
{
    return follows_earlier;
}
