/* Columns that keep the books of a file and describe nobody: row numbers and dates.
 * Each is known by its own name and cells, like any other type of column, and never by the labels.
 */
#ifndef NLDP_LOAD_BOOKKEEPING_H
#define NLDP_LOAD_BOOKKEEPING_H

#include "data/table.h"

/* Whether `column`, which has `rows` cells, may number the rows. Its first cells must be whole
 * numbers that only rise, or that never repeat and either lie close together or stand under a name
 * such as `id`. A measurement by which the file was sorted passes this test too. */
bool column_may_count_rows(const struct column *column, size_t rows);

/* Whether `column` surely numbers the rows. Its cells are whole numbers that hardly ever repeat,
 * and they either stand under a name such as `id`, or fill two thirds of their range and do not
 * look like a measurement such as years or ages. */
bool column_numbers_rows(const struct column *column, size_t rows);

/* Whether `column` holds dates: as text, as numbers such as 20210324, or as a spreadsheet's count
 * of days or a clock's count of seconds under a name such as `date`. */
bool column_holds_dates(const struct column *column, size_t rows);

#endif
