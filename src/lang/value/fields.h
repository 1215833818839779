/* The fields of data sets, runs and tables, such as data.n and run.error. */
#ifndef NLDP_LANG_VALUE_FIELDS_H
#define NLDP_LANG_VALUE_FIELDS_H

#include "lang/value/value.h"

/* The name of a field, and its line of help. Both strings are static. */
struct field_info {
    const char *name;
    const char *help;
};

/* Fills `info` with field number `index` of objects of `kind`. Returns false past the last field. A
 * table's columns are not counted, since they differ from table to table. */
bool field_info(enum value_kind kind, size_t index, struct field_info *info);

/* The name of field number `index` of `object`, or NULL past the last. The members of run.vars and
 * a table's columns come first. The name stays the object's. */
const char *field_name(const struct value *object, size_t index);

/* field_read puts this in err->option when a run lacks the field now, but may have it at a later
 * step. */
#define FIELD_NOT_YET "not yet"

/* Reads the field `name` of `object`. The caller releases the result. Fails if there is no such
 * field, or if this object has no value for it. */
MUST_CHECK struct value *field_read(const struct value *object, const char *name,
                                    struct error *err);

#endif
