/* What a built-in function is. */
#ifndef NLDP_LANG_VALUE_BUILTIN_H
#define NLDP_LANG_VALUE_BUILTIN_H

#include "lang/value/value.h"

enum { FUNCTION_MAX_ARGUMENTS = 8 };

struct draws;
struct function;

/* The C function behind the built-in function `self`. It returns a value that the caller releases,
 * or NULL after a failure. `arguments` is NULL-terminated, and has been checked against `self`. An
 * argument that is value_is_own may be overwritten with the result. If the work is cancelled, the
 * function may return an unfinished value, which function_call throws away. */
typedef struct value *function_body(const struct function *self, struct value *const *arguments,
                                    struct error *err);

/* One built-in function: how it is called, its help, and the C function that computes it. */
struct function {
    const char *name;
    const char *usage; /* such as "seq(first, last, stride)" */
    const char *help;
    size_t least, most;  /* the number of arguments */
    unsigned kinds;      /* the set of value kinds that an argument may have */
    unsigned by_element; /* from this many arguments on, it works element by element; 0 if never */

    /* A function has `call`, or `draw` if it draws random numbers. `defined` and `ask` have
     * neither: the compiler handles them, because their first argument is not a plain value. */
    function_body *call;
    struct value *(*draw)(struct draws *draws, struct value *const *arguments, struct error *err);

    double (*each)(double number); /* what `call` applies to each number, or NULL */
    double (*reduce)(const double *numbers, size_t count); /* what `call` applies to a list */

    /* May be NULL. Computes the function without making values, when its arguments are lists of
     * `count` numbers. A function of one argument gets that list as both `first` and `last`. */
    double (*of_lists)(const double *first, const double *last, size_t count);

    /* Its first argument is a scale, where other languages take a mean: normal(sd, count). */
    bool scale_first;

    /* An argument may have any name, which the body gets as a string before it: table(n=ns). */
    bool any_names;

    /* It has no C function: the machine waits for its owner, a learner, to work it out. */
    bool waits;
};

#endif
