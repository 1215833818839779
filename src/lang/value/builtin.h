/* What a built-in function is. */
#ifndef NLDP_LANG_VALUE_BUILTIN_H
#define NLDP_LANG_VALUE_BUILTIN_H

#include "lang/value/value.h"

enum { FUNCTION_MAX_ARGUMENTS = 8 };

struct draws;
struct function;

/* It gives a new reference. `arguments` is NULL-terminated, and of the kinds that `self` allows;
 * one that is value_is_own may be used up. It may stop short once the work is cancelled. */
typedef struct value *function_body(const struct function *self, struct value *const *arguments,
                                    struct error *err);

struct function {
    const char *name;
    const char *usage;
    const char *help;
    size_t least, most; /* arguments */
    unsigned kinds;     /* that each may have */
    size_t by_element;  /* with at least so many arguments it works element by element; or 0 */

    /* `defined` and `ask` have neither: their first argument is not evaluated. */
    function_body *call;
    struct value *(*draw)(struct draws *draws, struct value *const *arguments, struct error *err);

    double (*each)(double number);                         /* for `call` */
    double (*reduce)(const double *numbers, size_t count); /* for `call` */

    /* May be NULL. A short cut for one list, which is then both, or for two of one length. */
    double (*of_lists)(const double *first, const double *last, size_t count);
};

#endif
