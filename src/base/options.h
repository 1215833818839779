/* Options as data. Parsing, checking, help, completion, sweep axes and the manual all read the same
 * records.
 *
 * A "spec" describes one option. A "table" is a NULL-terminated array of pointers to specs, so that
 * several tables can share one option. */
#ifndef NLDP_BASE_OPTIONS_H
#define NLDP_BASE_OPTIONS_H

#include "base/error.h"

#include <stddef.h>

/* What kind of value an option takes. */
enum option_type {
    OPTION_NUMBER,  /* an expression */
    OPTION_COUNT,   /* an expression, rounded */
    OPTION_NUMBERS, /* a list of numbers, each within the range */
    OPTION_CHOICE,  /* one of `choices` */
    OPTION_TEXT,    /* a string or a bare word */
    OPTION_WORDS,   /* a list of strings or bare words */
    OPTION_FILE,    /* text that completes as a file name, with ~ expanded */
    OPTION_OBJECT,  /* an expression that gives a data set, a run or a table */
    OPTION_MATRIX,  /* a matrix of numbers, each within the range; a list counts as one column */
};

/* Which ends of [min, max] are left out. */
enum option_ends { ENDS_CLOSED, ENDS_OPEN_MIN, ENDS_OPEN_MAX, ENDS_OPEN };

struct class_type;
struct learner_type;
struct margin_loss;

/* What a choice stands for, where that may be a user's definition. A setting keeps this beside its
 * word, so that a run which is replayed uses the same definition, whatever has that name by then.
 */
struct referent {
    const struct learner_type *learner;
    const struct margin_loss *loss;
    const struct class_type *class;
    const char *script; /* its source, if a user wrote it */
};

/* Whoever provides the user's functions as choices embeds this in a record of its own. */
struct referent_finder {
    /* Returns what `name` stands for, which is a name that was offered. The records stay the
     * finder's. */
    struct referent (*find)(struct referent_finder *self, const char *name);
};

/* One option: its name, the values that it allows, its default and its line of help. */
struct option_spec {
    const char *name;
    const char *alias; /* a second name, or NULL */
    enum option_type type;
    double min, max; /* for numbers and counts; both 0 allows any finite number */
    enum option_ends ends;
    bool may_be_missing;        /* NaN is allowed too */
    bool may_be_empty;          /* a list of numbers may have none */
    const char *const *choices; /* NULL-terminated, in the order of the enum that they name */
    double number;              /* the default number or count, or the default choice's index */
    const char *computed;       /* in words, a default that is not a constant; "none" for none */
    const char *more_choices;   /* how a user adds a choice, for the error about a wrong one */
    const char *help;           /* one line, in lower case, without a full stop */

    /* NULL, unless the choices include users' definitions. It returns what one choice stands for.
     */
    struct referent (*look_up)(const char *choice);
    const char *own_choice; /* for errors, which definitions are choices; or NULL */
};

/* OPTION_TABLE writes a table of specs, and OPTION_CHOICES a list of words. Both add the NULL. */
#define OPTION_TABLE(...) ((const struct option_spec *const[]){__VA_ARGS__, NULL})
#define OPTION_CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The choices of a switch: "no" and "yes". */
extern const char *const option_no_yes[];

/* Returns the option in `table` whose name or alias is `name`, or NULL if there is none. `table`
 * may be NULL. The spec stays the table's. */
const struct option_spec *option_find(const struct option_spec *const *table, const char *name);

/* Checks `*number` against the range of `spec`, after rounding it if the option is a count. A
 * failure blames the option, and leaves `*number` as it was. */
MUST_CHECK bool option_check_number(const struct option_spec *spec, double *number,
                                    struct error *err);

/* Sets `*index` to the position of `word` among the choices of `spec`. If the word is not among
 * them, it fails with a message that suggests the nearest. */
MUST_CHECK bool option_check_choice(const struct option_spec *spec, const char *word, size_t *index,
                                    struct error *err);

struct text;

/* Adds the values that `spec` allows to `out`, in words: "a count from 1 up", or "lean or
 * paper". */
void option_describe_values(const struct option_spec *spec, struct text *out);

/* Adds the default of `spec` to `out`, such as "1" or "lean". Adds nothing if it has none. */
void option_describe_default(const struct option_spec *spec, struct text *out);

#endif
