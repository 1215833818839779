/* A set of variables, kept in alphabetical order. */
#ifndef NLDP_LANG_VALUE_VARIABLES_H
#define NLDP_LANG_VALUE_VARIABLES_H

#include "lang/value/value.h"

#include <string.h>

/* A name that is quick to compare. `key` packs its first 8 bytes into one integer, so names shorter
 * than that are equal exactly when their keys are. */
struct name {
    const char *text;
    uint64_t key;
};

/* Makes the name for `text`, which it borrows. */
struct name name_of(const char *text);

/* Whether `name` is `text`, whose key is `key`. */
static inline bool name_is(struct name name, const char *text, uint64_t key)
{
    return name.key == key && (key >> 56 == 0 || strcmp(name.text, text) == 0);
}

/* One variable. It owns its name and a reference to its value. */
struct variable {
    char *name;
    uint64_t key; /* of its name, as in struct name */
    struct value *value;
    uint64_t stamp; /* the set's clock when it was last assigned */
    bool defined;   /* it was set by -D on the command line, so `default` leaves it alone */
    bool warned;    /* the user was told that it does not set the option of the same name */
    bool secret;    /* it was computed from private rows or test rows; see session/secrets.h */
};

/* A set of variables. It starts as {0}. A pointer to a variable is valid until one is added or
 * removed. */
struct variables {
    struct variable *items;
    size_t count;
    uint64_t clock; /* counts the assignments */

    /* The last table that was printed and given no name, which a bare `plot` draws. Its `name` is
     * that of the command that made it. Its value is NULL if there has been none. */
    struct variable unnamed;
    uint32_t guesses[256]; /* where a name was last found, by a hash of its key */
};

/* The variable called `name`, or NULL. It stays the set's. */
struct variable *variables_find(const struct variables *variables, const char *name);

/* Finds the variable called `name`, as variables_find does, but first looks where it was found last
 * time. That is quicker for a name that a loop asks for again and again. */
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

/* Sets the variable `name` to `value`, and adds it if it is new. It takes over the caller's
 * reference to `value`, and returns the variable, which stays the set's. */
struct variable *variables_put(struct variables *variables, const char *name, struct value *value);

/* Keeps `value` as the unnamed table, made by `command`. It takes over the caller's reference. */
void variables_put_unnamed(struct variables *variables, const char *command, struct value *value);

/* Removes the variable `name`, if there is one, and releases its value. */
void variables_remove(struct variables *variables, const char *name);

/* Releases every variable, and leaves the set empty. */
void variables_free(struct variables *variables);

/* Of the variables that were assigned after the clock read `stamp`, the one that was assigned
 * first; or NULL. It stays the set's. */
const struct variable *variables_set_after(const struct variables *variables, uint64_t stamp);

/* Of the variables that hold one of `kinds`, the one that was assigned last; or NULL. It stays the
 * set's. */
struct variable *variables_newest(const struct variables *variables, unsigned kinds);

#endif
