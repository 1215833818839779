/* Writing a table as .csv, .tsv, .json, .md or .tex, so that its text stays text. */
#ifndef NLDP_FORMATS_WRITE_H
#define NLDP_FORMATS_WRITE_H

#include "base/work.h"
#include "data/table.h"

/* Which columns to write, and how. {0} writes every column with the format's usual digits. */
struct write_style {
    const char *const *columns; /* names, in the order wanted */
    size_t column_count;        /* 0 for all */
    int digits; /* significant digits; 0 means four in .md and .tex, and exact numbers elsewhere */
    struct progress *progress;
};

/* Whether `path` stands for standard output, as "-" does. A table goes there as CSV. */
bool table_path_is_stdout(const char *path);

/* Fails unless the extension of `path` names a format. A command calls this before its work, so
 * that a wrong name is refused at once. */
MUST_CHECK bool table_check_path(const char *path, struct error *err);

/* Writes `table` to `path`, in the format that its extension names. The file is written whole, or
 * after a failure not at all. */
MUST_CHECK bool table_write(const struct table *table, const char *path,
                            const struct write_style *style, struct error *err);

#endif
