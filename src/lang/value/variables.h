/* A set of variables, kept in alphabetical order. */
#ifndef NLDP_LANG_VALUE_VARIABLES_H
#define NLDP_LANG_VALUE_VARIABLES_H

#include "lang/value/value.h"

#include <string.h>

/* A name with its first 8 bytes as one word, which for a shorter name is all there is to compare.
 */
struct name {
    const char *text;
    uint64_t key;
};

struct name name_of(const char *text);

static inline bool name_is(struct name name, const char *text, uint64_t key)
{
    return name.key == key && (key >> 56 == 0 || strcmp(name.text, text) == 0);
}

struct variable {
    char *name;
    uint64_t key;
    struct value *value;
    uint64_t stamp; /* larger is newer */
    bool defined;   /* by -D, so that `default` leaves it alone */
    bool warned;    /* that it does not set the option of its name */
};

/* Starts as {0}. A pointer to a variable is valid until one is added or removed. */
struct variables {
    struct variable *items;
    size_t count;
    uint64_t clock;

    /* The last table that was printed and given no name, for a bare `plot`; it may have no value.
     * Its name is its command's. */
    struct variable unnamed;
    uint32_t guesses[256]; /* where a name was last found, by a hash of its key */
};

struct variable *variables_find(const struct variables *variables, const char *name);

/* The same, but quick for a name that is asked for again and again. */
static inline struct variable *variables_recall(struct variables *variables, struct name name)
{
    uint32_t *guess = &variables->guesses[name.key * 0x9E3779B97F4A7C15U >> 56];
    struct variable *variable = *guess < variables->count ? &variables->items[*guess] : NULL;
    if (!variable || !name_is(name, variable->name, variable->key)) {
        variable = variables_find(variables, name.text);
        *guess = variable ? (uint32_t)(variable - variables->items) : 0;
    }
    return variable;
}

/* Each takes over the reference to `value`. */
struct variable *variables_put(struct variables *variables, const char *name, struct value *value);
void variables_put_unnamed(struct variables *variables, const char *command, struct value *value);
void variables_remove(struct variables *variables, const char *name);
void variables_free(struct variables *variables);

/* The newest variable that holds one of `kinds`, or NULL. */
struct variable *variables_newest(const struct variables *variables, unsigned kinds);

#endif
