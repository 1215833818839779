/* Cutting the name of a column into words, and knowing some English ones. */
#include "formats/text/column_name.h"

#include "base/ascii.h"
#include "base/memory.h"

#include <string.h>

bool is_named_as_id(const char *name)
{
    const size_t length = strlen(name);
    const char *tail = name + length - size_min(length, 2);
    return ascii_same(name, "index") || ascii_same(name, "idx") || strcmp(name, "#") == 0 ||
           (ascii_same(tail, "id") &&
            (tail == name || strchr("_-. ", tail[-1]) || (*tail == 'I' && tail[-1] >= 'a')));
}

static bool is_letter(char byte)
{
    return ascii_lower(byte) != ascii_upper(byte) || (unsigned char)byte >= 0x80;
}

bool name_has_word(const char *name, const char *const *words)
{
    while (*name) {
        size_t length = 1;
        while (is_letter(*name) && is_letter(name[length]) &&
               !(name[length - 1] >= 'a' && ascii_lower(name[length]) != name[length])) {
            length++;
        }
        for (const char *const *word = words; *word; word++) {
            if (strlen(*word) == length && ascii_same_n(name, *word, length)) {
                return true;
            }
        }
        name += length;
    }
    return false;
}

bool is_named_as_counter(const char *name)
{
    static const char *const words[] = {"row", "unnamed", "serial", "no", "nr", "number", NULL};
    return name_has_word(name, words);
}

bool is_named_as_measurement(const char *name)
{
    static const char *const words[] = {
        "age",    "year",   "years",  "height", "weight", "length",      "depth", "distance",
        "size",   "area",   "speed",  "dose",   "temp",   "temperature", "score", "marks",
        "income", "salary", "amount", "price",  "cost",   "balance",     "hours", NULL};
    static const char *const codes[] = {"code", "group", "band", "class", "type", NULL};
    return name_has_word(name, words) && !name_has_word(name, codes) && !is_named_as_id(name) &&
           !is_named_as_counter(name);
}

bool is_named_as_date(const char *name)
{
    static const char *const words[] = {"date", "datetime", "timestamp", "dob", NULL};
    static const char *const of_sums[] = {"per", "to", NULL};
    return ascii_same(name, "day") || (name_has_word(name, words) && !name_has_word(name, of_sums));
}
