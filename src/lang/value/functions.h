/* The built-in functions and constants of the language. */
#ifndef NLDP_LANG_VALUE_FUNCTIONS_H
#define NLDP_LANG_VALUE_FUNCTIONS_H

#include "lang/value/builtin.h"

/* The built-in functions. An entry without a name ends the array. */
extern const struct function functions[];

/* The built-in function called `name`, or NULL. */
const struct function *function_find(const char *name);

/* Fails unless `function` takes `count` arguments. */
MUST_CHECK bool function_check_count(const struct function *function, size_t count,
                                     struct error *err);

/* Calls `function` with `arguments`, a NULL-terminated array of a length that it takes. Any random
 * numbers come from `draws`. The caller releases the result. Fails if an argument is of the wrong
 * kind, if the function fails, or if the work was cancelled. */
MUST_CHECK struct value *function_call(const struct function *function,
                                       struct value *const *arguments, struct draws *draws,
                                       struct error *err);

/* A name for a fixed number. */
struct constant {
    const char *name;
    double number;
    enum value_role role;
};

/* `pi`, `inf`, `yes` and `no`. An entry without a name ends the array. */
extern const struct constant constants[];

/* The name of the missing number. It is no constant, so that a script may still have a variable of
 * that name, which then hides the missing number. */
#define MISSING_NAME "nan"

/* The constant called `name`, or NULL. */
const struct constant *constant_find(const char *name);

#endif
