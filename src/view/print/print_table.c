/* Tables printed in aligned columns. */
#include "view/print/print_table.h"

#include "base/memory.h"
#include "base/work.h"
#include "results/results.h"
#include "view/print/glyphs.h"
#include "view/print/transcript.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_DIGITS = 4,
    LONGEST_WHOLE = 60, /* a table with more rows than this shows only its first HEAD */
    HEAD = 20,
    WIDEST_CELL = 60,
    WIDEST_LINE = 200, /* for output that does not go to a terminal */
    GAP = 2,
};

/* The measurements of one printed column. Numbers line up on their decimal points. */
struct printed_column {
    const struct column *column;
    size_t width;
    size_t fraction; /* the most characters from a number's point to its end */
};

/* The part of a table that is printed: `count` of its columns, and its first `rows` rows. */
struct printed_table {
    const struct table *table;
    struct printed_column *columns;
    size_t count, rows;
    int digits;
};

/* The number that stands for the row of the columns' names. */
static const size_t HEADING = SIZE_MAX;

/* Adds the text of one cell. A missing value is "-". */
static void add_cell(struct text *out, const struct printed_table *printed,
                     const struct column *column, size_t row)
{
    const int digits = printed->digits;
    if (row == HEADING) {
        glyphs_add_line(out, column->name, WIDEST_CELL);
        return;
    }
    if (results_ignores(printed->table, row, column)) {
        text_add(out, RESULTS_NO_EFFECT);
        return;
    }
    if (column->type == COLUMN_TEXT) {
        const char *text = column_text(column, row);
        glyphs_add_line(out, text ? text : "-", WIDEST_CELL);
        return;
    }
    const double number = column->numbers[row];
    if (isnan(number)) {
        text_add(out, "-");
    } else if (fabs(number) < 1e12 && fabs(number) >= pow(10, digits)) {
        text_printf(out, "%.0f", number + 0.0);
    } else {
        text_add(out, format_whole(number, digits).text);
    }
}

/* Returns the characters of `numeral` from its point, or its exponent, to its end. */
static size_t fraction_length(const char *numeral)
{
    return strlen(numeral + strcspn(numeral, ".e"));
}

/* Sets the width and the fraction of `printed`, from its name and the rows that will be printed. */
static void measure(struct printed_column *printed, const struct printed_table *within)
{
    const struct column *column = printed->column;
    struct text cell = {0};
    size_t whole = 0;
    for (size_t row = 0; row < within->rows; row++) {
        text_clear(&cell);
        add_cell(&cell, within, column, row);
        const char *shown = text_string(&cell);
        const size_t fraction = column->type == COLUMN_NUMBER ? fraction_length(shown) : 0;
        printed->fraction = size_max(printed->fraction, fraction);
        whole = size_max(whole, glyphs_width(shown) - fraction);
    }
    text_clear(&cell);
    add_cell(&cell, within, column, HEADING);
    printed->width = size_max(whole + printed->fraction, glyphs_width(text_string(&cell)));
    text_free(&cell);
}

static void print_row(struct printer *out, const struct printed_table *printed, size_t row)
{
    struct text cell = {0};
    size_t left = GAP;
    for (size_t i = 0; i < printed->count; i++) {
        const struct printed_column *at = &printed->columns[i];
        text_clear(&cell);
        add_cell(&cell, printed, at->column, row);
        const char *shown = text_string(&cell);
        size_t spare = 0;
        if (at->column->type == COLUMN_NUMBER && row == HEADING) {
            spare = at->width - glyphs_width(shown);
        } else if (at->column->type == COLUMN_NUMBER) {
            spare = at->width - at->fraction - (cell.length - fraction_length(shown));
        }
        print_pad(out, left + spare);
        print_text(out, row == HEADING ? INK_BOLD : INK_PLAIN, "%s", shown);
        left += at->width + GAP;
    }
    print_text(out, INK_PLAIN, "\n");
    text_free(&cell);
}

/* Chooses and measures the columns of `printed`: all those that `layout` names, or else as many as
 * fit in `line` characters. The caller frees printed->columns. */
static void choose_columns(struct printed_table *printed, const struct table *table,
                           const struct table_layout *layout, size_t line)
{
    const size_t wanted = layout->column_count ? layout->column_count : table->width;
    printed->columns = xcalloc(wanted + 1, sizeof *printed->columns);
    for (size_t used = 0; printed->count < wanted; printed->count++) {
        struct printed_column *next = &printed->columns[printed->count];
        if (layout->column_count > 0) {
            next->column = table_find(table, layout->columns[printed->count]);
        } else {
            next->column = &table->columns[printed->count];
        }
        measure(next, printed);
        used += GAP + next->width;
        if (used > line && printed->count > 0 && !layout->column_count) {
            break;
        }
    }
}

/* Says what is missing after the first `rows` rows and `columns` columns, and how to see it. */
static void print_omissions(struct printer *out, const struct table *table, size_t rows,
                            size_t columns)
{
    enum { MOST_NAMES = 12 };
    struct text note = {0};
    if (table->rows == 0) {
        text_add(&note, "no rows\n");
    } else if (rows < table->rows) {
        text_printf(&note, "… the first %s of %s rows; show takes rows=\n", format_count(rows).text,
                    format_count(table->rows).text);
    }
    if (columns < table->width) {
        const size_t hidden = table->width - columns;
        text_printf(&note, "… and %s more column%s (", format_count(hidden).text, plural(hidden));
        for (size_t i = 0; i < size_min(hidden, MOST_NAMES); i++) {
            text_add(&note, i > 0 ? ", " : "");
            glyphs_add_line(&note, table->columns[columns + i].name, WIDEST_CELL);
        }
        text_printf(&note, "%s); show takes columns=", hidden > MOST_NAMES ? ", …" : "");
    }
    if (note.length > 0) {
        print_wrapped(out, INK_FAINT, GAP, text_string(&note));
    }
    text_free(&note);
}

/* Adds the table to the transcript, as an ENTRY_TABLE and a note. It gets the columns that a file
 * would get, however narrow the terminal is. */
static void record(const struct printed_table *on_screen, const struct table_layout *layout)
{
    enum { MOST_ROWS = 1000 };
    const struct table *table = on_screen->table;
    struct printed_table printed = {table, .rows = size_min(on_screen->rows, MOST_ROWS),
                                    .digits = on_screen->digits};
    choose_columns(&printed, table, layout, WIDEST_LINE);
    struct text cells = {0};
    for (size_t i = 0; i < printed.count; i++) {
        text_add(&cells, printed.columns[i].column->type == COLUMN_NUMBER ? "r" : "l");
    }
    for (size_t i = 0; i < printed.count * (printed.rows + 1); i++) {
        const struct column *column = printed.columns[i % printed.count].column;
        text_add(&cells, i % printed.count == 0 ? "\n" : "\t");
        if (i < printed.count) {
            add_cell(&cells, &printed, column, HEADING);
        } else {
            const size_t start = cells.length,
                         fraction = printed.columns[i % printed.count].fraction;
            add_cell(&cells, &printed, column, i / printed.count - 1);
            text_printf(&cells, "%*s",
                        fraction > 0 ? (int)(fraction - fraction_length(cells.bytes + start)) : 0,
                        "");
        }
    }
    text_add_char(&cells, '\n');
    transcript_add(ENTRY_TABLE, text_string(&cells), table->hints.title);
    text_clear(&cells);
    if (printed.rows < table->rows) {
        text_printf(&cells, "The first %s of %s rows.\n", format_count(printed.rows).text,
                    format_count(table->rows).text);
    }
    if (printed.count < table->width && layout->column_count == 0) {
        text_printf(&cells, "The first %zu of %s columns.\n", printed.count,
                    format_count(table->width).text);
    }
    text_add(&cells, table->hints.note ? table->hints.note : "");
    transcript_add(ENTRY_NOTE, text_string(&cells), NULL);
    text_free(&cells);
    free(printed.columns);
}

/* Prints `table`. The columns that `layout` names are known to exist. */
static void print_checked(struct printer *out, const struct table *table,
                          const struct table_layout *layout)
{
    const size_t usual = table->rows > LONGEST_WHOLE ? HEAD : table->rows;
    struct printed_table printed = {
        .table = table,
        .rows = layout->rows ? size_min(layout->rows, table->rows) : usual,
        .digits = layout->digits ? layout->digits : DEFAULT_DIGITS,
    };
    choose_columns(&printed, table, layout, out->terminal ? out->width : WIDEST_LINE);
    const bool recorded = out->recorded;
    if (recorded && transcript_has_room()) {
        record(&printed, layout);
    }
    out->recorded = false;
    if (table->hints.title) {
        print_wrapped(out, INK_PLAIN, 0, table->hints.title);
    }
    if (printed.count > 0) {
        print_row(out, &printed, HEADING);
    }
    /* A short table is printed whole even after Ctrl-C: it may be what was saved from the work. */
    size_t row = 0;
    for (; row < printed.rows && (row < LONGEST_WHOLE || !cancel_requested()); row++) {
        print_row(out, &printed, row);
    }
    print_omissions(out, table, row, layout->column_count ? table->width : printed.count);
    if (table->hints.note) {
        print_wrapped(out, INK_PLAIN, 0, table->hints.note);
    }
    out->recorded = recorded;
    free(printed.columns);
}

bool print_table_as(struct printer *out, const struct table *table,
                    const struct table_layout *layout, struct error *err)
{
    for (size_t i = 0; i < layout->column_count; i++) {
        if (!table_need(table, layout->columns[i], err)) {
            return false;
        }
    }
    print_checked(out, table, layout);
    return true;
}

void print_table(struct printer *out, const struct table *table)
{
    print_checked(out, table, &(struct table_layout){0});
}
