/* The fields of data sets, runs and tables. */
#ifndef NLDP_LANG_VALUE_FIELDS_H
#define NLDP_LANG_VALUE_FIELDS_H

#include "lang/value/value.h"

struct field_info {
    const char *name;
    const char *help;
};

/* Field number `index` of a kind of object, or false past the last. Columns are not among them. */
bool field_info(enum value_kind kind, size_t index, struct field_info *info);

/* The same for one object, with a table's columns first. NULL past the last. */
const char *field_name(const struct value *object, size_t index);

/* What the error blames when a run may have that field at a later step. */
#define FIELD_NOT_YET "not yet"

/* A new value. Fails if there is no such field, or if it does not apply to this object. */
MUST_CHECK struct value *field_read(const struct value *object, const char *name,
                                    struct error *err);

#endif
