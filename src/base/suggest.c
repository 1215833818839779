/* Finding the valid word nearest to a wrong one, by edit distance. */
#include "base/suggest.h"
#include "base/ascii.h"

#include "base/memory.h"

#include <string.h>

enum { LONGEST_WORD = 63 };

static bool alike(char a, char b)
{
    return ascii_lower(a) == ascii_lower(b);
}

/* Returns the fewest insertions, deletions, replacements and swaps of neighbours that turn `a` into
 * `b`, ignoring letter case. cost[i][j] is that distance between the first i bytes of `a` and the
 * first j of `b`. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = size_min(size_min(cost[i - 1][j], cost[i][j - 1]) + 1,
                                  cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1])) {
                cost[i][j] = size_min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a_length][b_length];
}

bool suggestion_offer(struct suggestion *suggestion, const char *valid)
{
    if (suggestion->count < SUGGESTION_MOST_LISTED) {
        suggestion->first[suggestion->count] = valid;
    }
    suggestion->count++;
    const size_t wrong_length = strlen(suggestion->wrong);
    const size_t valid_length = strlen(valid);
    const size_t shorter = size_min(wrong_length, valid_length);
    const size_t longer = size_max(wrong_length, valid_length);
    if (shorter == 0 || longer > LONGEST_WORD) {
        return strcmp(suggestion->wrong, valid) == 0;
    }
    size_t distance = edit_distance(suggestion->wrong, wrong_length, valid, valid_length);
    /* A word cut short or spelt out, as 'epsilon' for 'eps', counts as two slips at most. */
    const bool prefix = shorter >= 3 && ascii_same_n(suggestion->wrong, valid, shorter);
    if (prefix) {
        distance = size_min(distance, 2);
    }
    const bool near = prefix || distance <= (longer + 1) / 3;
    if (near && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = valid;
        suggestion->distance = distance;
    }
    return strcmp(suggestion->wrong, valid) == 0;
}

bool suggestion_append(const struct suggestion *suggestion, struct error *err)
{
    if (suggestion->best) {
        error_append(err, "; did you mean '%s'?", suggestion->best);
    }
    return false;
}

bool suggestion_or_list(const struct suggestion *suggestion, const char *lead, size_t most,
                        struct error *err)
{
    if (suggestion->best) {
        return suggestion_append(suggestion, err);
    }
    most = size_min(most, SUGGESTION_MOST_LISTED);
    for (size_t i = 0; i < suggestion->count && i <= most; i++) {
        error_append(err, "%s%s", i == 0 ? lead : ", ", i < most ? suggestion->first[i] : "...");
    }
    return false;
}
