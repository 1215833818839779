/* Which attributes of an ARFF file become columns of its table.
 * Usually all do. From a file that is too wide for a table, only the attributes that are named do.
 * Under hash=, the label does, and the other attributes are folded into the columns h1, h2, …. */
#ifndef NLDP_FORMATS_ARFF_COLUMNS_H
#define NLDP_FORMATS_ARFF_COLUMNS_H

#include "formats/reader/reader.h"

/* ATTRIBUTE_STRING stands for dates too. */
enum attribute_type { ATTRIBUTE_NUMERIC, ATTRIBUTE_NOMINAL, ATTRIBUTE_STRING };

/* A declared attribute. */
struct attribute {
    uint32_t name; /* its code in the list's `names` */
    enum attribute_type type;
    struct words values;   /* those declared for a nominal attribute, in their order */
    bool kept;             /* it has a column */
    struct intake *intake; /* of that column, or NULL; it belongs to the list */
    size_t last_line;      /* where a sparse row last gave it */
};

/* The attributes of a file. The list starts as {0}, and ends with attributes_free. */
struct attributes {
    struct attribute *all;
    size_t count, capacity;
    struct words names;
    struct intake *intakes; /* one for each kept attribute, in their order */
    size_t *kept;           /* the places of those attributes in `all` */
    size_t kept_count;
};

/* Adds an attribute, and returns it. The pointer is valid until the next is added. Returns NULL if
 * memory runs out. */
MUST_CHECK struct attribute *attributes_add(struct attributes *list, const struct field *name,
                                            enum attribute_type type, struct error *err);

/* Gives the reader's table its columns: those of hash= first, and then those of the kept
 * attributes. Fails if there would be too many, or if an option names no attribute. */
MUST_CHECK bool attributes_make_columns(struct attributes *list, struct reader *reader,
                                        struct error *err);

/* Returns the index that hash= folds the attribute called `name` by, together with its nominal
 * `value`, which is NULL for a number. Saved models rely on it, so it never changes. */
uint64_t attribute_index(const char *name, const char *value);

/* Frees what `list` holds. */
void attributes_free(struct attributes *list);

#endif
