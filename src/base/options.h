/* Options as data. Parsing, checking, help, completion, sweep axes and the manual all read these.
 *
 * A table is a NULL-terminated array of pointers, so that several tables can share one option. */
#ifndef NLDP_BASE_OPTIONS_H
#define NLDP_BASE_OPTIONS_H

#include "base/error.h"

#include <stddef.h>

enum option_type {
    OPTION_NUMBER,  /* an expression */
    OPTION_COUNT,   /* an expression, rounded */
    OPTION_NUMBERS, /* a list of numbers, each within the range */
    OPTION_CHOICE,  /* one of `choices` */
    OPTION_TEXT,    /* a string or a bare word */
    OPTION_WORDS,   /* a list of those */
    OPTION_FILE,    /* text that completes as a file name, with ~ expanded */
    OPTION_OBJECT,  /* an expression that gives a data set, a run or a table */
};

/* Which ends of [min, max] are left out. */
enum option_ends { ENDS_CLOSED, ENDS_OPEN_MIN, ENDS_OPEN_MAX, ENDS_OPEN };

struct option_spec {
    const char *name;
    const char *alias; /* a second name, or NULL */
    enum option_type type;
    double min, max; /* for numbers and counts; both 0 allows any finite number */
    enum option_ends ends;
    const char *const *choices; /* NULL-terminated, in the order of the enum that they name */
    double number;              /* the default number or count, or the default choice's index */
    const char *computed;       /* in words, a default that is not a constant; "none" for none */
    const char *help;           /* one line, in lower case, without a full stop */
};

#define OPTION_TABLE(...) ((const struct option_spec *const[]){__VA_ARGS__, NULL})
#define OPTION_CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The choices of a switch: "no" and "yes". */
extern const char *const option_no_yes[];

/* The option of that name or alias, or NULL. `table` may be NULL. */
const struct option_spec *option_find(const struct option_spec *const *table, const char *name);

/* Checks a number against the range, and rounds it if it is a count. */
MUST_CHECK bool option_check_number(const struct option_spec *spec, double *number,
                                    struct error *err);

/* Checks a word against the choices, and gives its position among them. */
MUST_CHECK bool option_check_choice(const struct option_spec *spec, const char *word, size_t *index,
                                    struct error *err);

struct text;

/* For help pages: "a number above 0, up to 100", "lean or paper"; then "1", "lean" or nothing. */
void option_describe_values(const struct option_spec *spec, struct text *out);
void option_describe_default(const struct option_spec *spec, struct text *out);

#endif
