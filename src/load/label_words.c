/* Reading yes, no and denial in the values of a label. */
#include "load/label_words.h"

#include "formats/text/column_name.h"

#include <math.h>
#include <string.h>

static bool means_yes(const struct distinct_value *value)
{
    return !strcmp(value->key, "yes") || !strcmp(value->key, "true") || !strcmp(value->key, "+");
}

static bool has_denial(const struct distinct_value *value)
{
    static const char *const words[] = {"no",   "not",   "non",  "none",  "never", "without",
                                        "nein", "nicht", "kein", "didnt", NULL};
    return name_has_word(value->spelling, words) || strstr(value->key, "n't") ||
           strstr(value->key, "n\u2019t");
}

/* Whether `value` denies `other`: by a word such as `not`, or as `unpaid` denies `paid`. */
static bool denies(const struct distinct_value *value, const struct distinct_value *other)
{
    static const char *const prefixes[] = {"no", "not", "non", "un",  "in",
                                           "im", "ir",  "il",  "dis", NULL};
    for (const char *const *prefix = prefixes; *prefix; prefix++) {
        const size_t length = strlen(*prefix);
        if (strncmp(value->key, *prefix, length) == 0 &&
            strcmp(value->key + length + strspn(value->key + length, "_-"), other->key) == 0) {
            return true;
        }
    }
    return has_denial(value) && !has_denial(other);
}

const struct distinct_value *positive_of_pair(const struct distinct_value values[2], bool tidy)
{
    if (means_yes(&values[0]) != means_yes(&values[1])) {
        return &values[means_yes(&values[1])];
    }
    const bool number_or_na = !isnan(values[0].number) && strcmp(values[1].spelling, "NA") == 0;
    if (tidy && (number_or_na || denies(&values[1], &values[0]))) {
        return &values[0];
    }
    return &values[1];
}

bool pair_is_answer(const struct distinct_value values[2])
{
    const char *low = values[0].key, *high = values[1].key;
    if (values[1].number == 1) {
        return values[0].number == 0 || values[0].number == -1;
    }
    return means_yes(&values[0]) || means_yes(&values[1]) || denies(&values[0], &values[1]) ||
           denies(&values[1], &values[0]) || (!strcmp(low, "n") && !strcmp(high, "y")) ||
           (!strcmp(low, "f") && !strcmp(high, "t"));
}

bool is_named_as_outcome(const char *name)
{
    static const char *const words[] = {"label",    "target",    "outcome", "result",   "response",
                                        "decision", "diagnosis", "churn",   "survived", NULL};
    return name_has_word(name, words);
}
