/* The notes that a reader keeps on each column. request.h declares them. */
#include "formats/reader/request.h"

#include "base/memory.h"
#include "formats/reader/columns.h"

#include <limits.h>
#include <stdlib.h>

void contents_start_notes(struct contents *contents)
{
    contents_free_notes(contents);
    contents->note_count = contents->table->width;
    contents->notes = xcalloc(contents->note_count, sizeof *contents->notes);
}

void contents_free_notes(struct contents *contents)
{
    for (size_t i = 0; i < contents->note_count; i++) {
        free(contents->notes[i].na_rows);
    }
    free(contents->notes);
    contents->notes = NULL;
    contents->note_count = 0;
}

const struct column_note *contents_note(const struct contents *contents, size_t column)
{
    static const struct column_note none;
    return column < contents->note_count ? &contents->notes[column] : &none;
}

bool contents_restore_na(struct contents *contents, size_t column, struct error *err)
{
    const struct column_note *note = contents_note(contents, column);
    const struct table *table = contents->table;
    bool ok = note->na_size == 0 || column_make_text(table, &table->columns[column], err);
    for (size_t row = 0; ok && row < size_min(table->rows, note->na_size * CHAR_BIT); row++) {
        if (note->na_rows[row / CHAR_BIT] >> row % CHAR_BIT & 1) {
            ok = column_set_text(&table->columns[column], row, "NA", err);
        }
    }
    return ok;
}
