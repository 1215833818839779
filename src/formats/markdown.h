/* Text and tables in GitHub's Markdown, for saved tables and for handouts. */
#ifndef NLDP_FORMATS_MARKDOWN_H
#define NLDP_FORMATS_MARKDOWN_H

#include "base/text.h"

/* What stands before, between and after the cells of a table's row. */
#define MARKDOWN_ROW_START "| "
#define MARKDOWN_BETWEEN_CELLS " | "
#define MARKDOWN_ROW_END " |\n"

/* Adds `words` to `out`, escaped so that they show as plain text in a paragraph or a cell. A
 * newline becomes <br>, and any other control character becomes a space. */
void markdown_add_text(struct text *out, const char *words);

/* Adds the line that follows a table's heading. `sides` has a letter for each of the `count`
 * columns: 'r' aligns the column at the right, and any other letter at the left. */
void markdown_add_rule(struct text *out, const char *sides, size_t count);

#endif
