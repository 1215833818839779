/* Writing a table as .csv, .tsv, .json, .md or .tex, so that its text stays text. */
#ifndef NLDP_FORMATS_WRITE_H
#define NLDP_FORMATS_WRITE_H

#include "base/work.h"
#include "data/table.h"

/* {0} writes every column. */
struct write_style {
    const char *const *columns; /* names, in the order wanted */
    size_t column_count;        /* 0 for all */
    int digits; /* significant; 0 is exact for programs, and four digits in .md and .tex */
    struct progress *progress;
};

/* Whether the extension of `path` names a format, for refusing before any work is done. */
MUST_CHECK bool table_check_path(const char *path, struct error *err);

/* The file is written whole or not at all. */
MUST_CHECK bool table_write(const struct table *table, const char *path,
                            const struct write_style *style, struct error *err);

#endif
