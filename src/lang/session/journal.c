/* The record from which a session is saved as a script. */
#include "lang/session/journal.h"

#include <inttypes.h>
#include <string.h>

enum { JOURNAL_MAX_BYTES = 16 << 20 };

static bool has_room(struct journal *journal)
{
    journal->full = journal->full || journal->text.length > JOURNAL_MAX_BYTES;
    return !journal->full;
}

void journal_add(struct journal *journal, const struct statement *statement)
{
    if (has_room(journal)) {
        statement_write(statement, 0, NULL, &journal->text);
    }
}

void journal_add_assignment(struct journal *journal, const char *name, const struct value *list)
{
    if (has_room(journal)) {
        text_printf(&journal->text, "%s = ", name);
        value_write_literal(list, &journal->text);
        text_add_char(&journal->text, '\n');
    }
}

/* Adds a line that moves a replay's random draws on to the count `drawn`. */
static void add_drawn(struct journal *journal, uint64_t drawn)
{
    if (has_room(journal)) {
        text_printf(&journal->text, "seed drawn=%" PRIu64 "\n", drawn);
    }
}

/* Adds an assignment for each variable that was set after the clock read `since`. This stands in
 * for a trail that overflowed. An object has no literal, and a very long list would not fit on a
 * line, so either one marks the journal as full. */
static void add_changed(struct journal *journal, const struct variables *variables, uint64_t since)
{
    enum { MOST_ITEMS = 20000 };
    for (size_t i = 0; i < variables->count; i++) {
        const struct variable *variable = &variables->items[i];
        if (variable->stamp > since) {
            journal->full = journal->full || (variable->value->kind & VALUE_OBJECT) ||
                            variable->value->count > MOST_ITEMS;
            journal_add_assignment(journal, variable->name, variable->value);
        }
    }
}

void journal_add_trail(struct journal *journal, const struct trail *trail,
                       const struct variables *variables, uint64_t since)
{
    if (trail->count > TRAIL_MOST) {
        add_changed(journal, variables, since);
        add_drawn(journal, trail->drawn);
        return;
    }
    for (size_t i = 0; i < trail->count; i++) {
        struct trail_entry entry = trail->entries[i];
        struct value room;
        if (entry.statement) {
            journal_add(journal, entry.statement);
        } else if (entry.name) {
            journal_add_assignment(journal, entry.name, operand_view(&entry.value, &room));
        } else {
            add_drawn(journal, (uint64_t)entry.value.number);
        }
    }
}

static struct value *cell_value(const struct column *column, size_t row)
{
    if (column->type == COLUMN_NUMBER) {
        return value_number(column->numbers[row]);
    }
    const char *text = column_text(column, row);
    return value_text(text ? text : "");
}

void journal_add_rows(struct journal *journal, const char *name, const struct table *table)
{
    for (size_t row = 0; row < table->rows && has_room(journal); row++) {
        text_printf(&journal->text, "append %s", name);
        for (size_t i = 0; i < table->width; i++) {
            struct value *cell = cell_value(&table->columns[i], row);
            text_printf(&journal->text, " %s=", table->columns[i].name);
            value_write_literal(cell, &journal->text);
            value_release(cell);
        }
        text_add_char(&journal->text, '\n');
    }
}

void journal_add_output(struct journal *journal, const char *path)
{
    struct text line = {0};
    text_add(&line, "#   ");
    value_write_quoted(path, &line);
    text_add_char(&line, '\n');
    if (!journal->full && !strstr(text_string(&journal->outputs), line.bytes)) {
        text_add(&journal->outputs, line.bytes);
    }
    text_free(&line);
}

void journal_add_departure(struct journal *journal, const char *lines)
{
    journal->departures++;
    if (has_room(journal)) {
        text_add(&journal->text, lines);
    }
}

struct journal_mark journal_mark(const struct journal *journal)
{
    return (struct journal_mark){journal->text.length, journal->departures, journal->full};
}

void journal_fold(struct journal *journal, struct journal_mark mark,
                  const struct statement *statement)
{
    if (journal->departures != mark.departures) {
        return;
    }
    if (journal->text.length > mark.length) {
        journal->text.length = mark.length;
        journal->text.bytes[mark.length] = '\0';
    }
    journal->full = mark.full;
    journal_add(journal, statement);
}

void journal_write(const struct journal *journal, struct text *out)
{
    text_add(out, text_string(&journal->text));
    if (journal->full) {
        text_add(out, "assert no \"the session went on, but the limit on its record is 16 MB\"\n");
    }
}

void journal_free(struct journal *journal)
{
    text_free(&journal->text);
    text_free(&journal->outputs);
}
