/* What the name of a column says about its cells. */
#ifndef NLDP_FORMATS_TEXT_COLUMN_NAME_H
#define NLDP_FORMATS_TEXT_COLUMN_NAME_H

#include <stdbool.h>

/* Whether `name` is like id, Id, user_id, PassengerId or index. A word such as paid is not. */
bool is_named_as_id(const char *name);

/* Whether `name` has one of the NULL-terminated `words` as a word of its own, in any letter case.
 * The words of `birth_date`, `Birth date` and `BirthDate` are birth and date. */
bool name_has_word(const char *name, const char *const *words);

/* Whether `name` is like row, Unnamed: 0, `Roll No` or case_number. */
bool is_named_as_counter(const char *name);

/* Whether `name` is like age, Year or net_income. The name of an id or a code is not, even with
 * such a word in it. */
bool is_named_as_measurement(const char *name);

/* Whether `name` is like day, OrderDate or timestamp. sales_per_day and sales_to_date are not. */
bool is_named_as_date(const char *name);

#endif
