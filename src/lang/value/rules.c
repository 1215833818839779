/* Which release's rules the language follows. */
#include "lang/value/rules.h"

#include <stdatomic.h>

static bool follows_earlier;
static atomic_bool waived;

bool rules_follow_earlier(bool earlier)
{
    const bool before = follows_earlier;
    follows_earlier = earlier;
    return before;
}

bool rules_waive(void)
{
    if (follows_earlier) {
        waived = true;
    }
    return follows_earlier;
}

bool rules_were_waived(void)
{
    return waived;
}
