/* The built-in functions and constants of the language. */
#ifndef NLDP_LANG_VALUE_FUNCTIONS_H
#define NLDP_LANG_VALUE_FUNCTIONS_H

#include "lang/value/builtin.h"

/* Ended by an entry without a name. */
extern const struct function functions[];

/* The function of that name, or NULL. */
const struct function *function_find(const char *name);

MUST_CHECK bool function_check_count(const struct function *function, size_t count,
                                     struct error *err);

/* Checks the kinds of the arguments, and calls it as a function_body is called. */
MUST_CHECK struct value *function_call(const struct function *function,
                                       struct value *const *arguments, struct draws *draws,
                                       struct error *err);

/* `pi`, `inf`, `yes` and `no`, ended by an entry without a name. */
struct constant {
    const char *name;
    double number;
    enum value_role role;
};

extern const struct constant constants[];
const struct constant *constant_find(const char *name);

#endif
