/* The record from which a session is saved as a script. */
#include "lang/session/journal.h"

#include "base/memory.h"
#include "lang/value/table_literal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The most text that the entries of one outermost statement may make. */
enum { BLOCK_MAX_BYTES = 16 << 20 };

const char journal_gap[] = "assert no \"a long loop here could not be recorded, so the lines below "
                           "need a state that is lost\"";

static bool has_room(struct journal *journal)
{
    if (journal->text.length > journal->block_start + BLOCK_MAX_BYTES) {
        journal->full = true;
    }
    return !journal->full;
}

/* Ends a replay here, since what follows would start from another state than it did. */
static void add_gap(struct journal *journal)
{
    journal->gaps++;
    text_printf(&journal->text, "%s\n", journal_gap);
}

void journal_add_line(struct journal *journal, const char *format, ...)
{
    if (has_room(journal)) {
        va_list arguments;
        va_start(arguments, format);
        text_vprintf(&journal->text, format, arguments);
        va_end(arguments);
        text_add_char(&journal->text, '\n');
    }
}

void journal_add(struct journal *journal, const struct statement *statement)
{
    if (has_room(journal)) {
        statement_write(statement, 0, NULL, &journal->text);
    }
}

static void write_assignment(const char *name, const struct value *list, struct text *out)
{
    text_printf(out, "%s = ", name);
    value_write_literal(list, out);
    text_add_char(out, '\n');
}

void journal_add_assignment(struct journal *journal, const char *name, const struct value *list)
{
    if (has_room(journal)) {
        write_assignment(name, list, &journal->text);
    }
}

/* Adds a line that makes `table` again, and returns true; or adds nothing, and returns false. */
static bool write_table(const char *name, const struct table *table, struct text *out)
{
    struct text parts = {0};
    struct error ignored;
    const bool written = table_write_literal(table, &parts, &ignored);
    if (written) {
        text_printf(out, "%s%srebuild %s\n", name ? name : "", name ? " = " : "", parts.bytes);
    }
    text_free(&parts);
    return written;
}

void journal_add_table(struct journal *journal, const char *name, const struct table *table)
{
    if (has_room(journal) && !write_table(name, table, &journal->text)) {
        add_gap(journal);
    }
}

/* Adds a line that moves a replay's random draws on to the count `drawn`. */
static void add_drawn(struct journal *journal, uint64_t drawn)
{
    journal_add_line(journal, "seed drawn=%" PRIu64, drawn);
}

/* Adds a line that gives `variable` its value, and returns whether it could. A data set or a run
 * cannot be written out, so it is copied from a variable that has held it since the clock read
 * `since`. */
static bool write_variable(const struct variable *variable, const struct variables *variables,
                           uint64_t since, struct text *out)
{
    const struct value *value = variable->value;
    for (size_t i = 0; (value->kind & VALUE_OBJECT) && i < variables->count; i++) {
        const struct variable *other = &variables->items[i];
        if (other->value == value && other->stamp <= since) {
            text_printf(out, "%s = (%s)\n", variable->name, other->name);
            return true;
        }
    }
    if (value->kind == VALUE_FUNCTION) {
        text_printf(out, "%s = (%s)\n", variable->name, value->function);
        return !variables_find(variables, value->function); /* a variable would be read instead */
    }
    if (value->kind == VALUE_TABLE) {
        return value->member_count == 0 && write_table(variable->name, value->table, out);
    }
    if ((value->kind & VALUE_OBJECT) || value->count > VALUE_MAX_COUNT) {
        return false;
    }
    write_assignment(variable->name, value, out);
    return true;
}

/* Adds the value of each variable that was set after the clock read `since`, and then the count of
 * random draws. These lines stand in for a loop that made too many entries. */
static void add_changed(struct journal *journal, const struct variables *variables, uint64_t since,
                        uint64_t drawn)
{
    bool whole = true;
    for (const struct variable *variable = variables_set_after(variables, since); variable;
         variable = variables_set_after(variables, variable->stamp)) {
        whole &= write_variable(variable, variables, since, &journal->text);
    }
    text_printf(&journal->text, "seed drawn=%" PRIu64 "\n", drawn);
    if (!whole) {
        add_gap(journal);
    }
}

void journal_add_trail(struct journal *journal, const struct trail *trail,
                       const struct variables *variables, uint64_t since)
{
    if (trail->count > TRAIL_MOST) {
        if (has_room(journal)) {
            add_changed(journal, variables, since, trail->drawn);
        }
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

void journal_add_unrun(struct journal *journal, const char *lines)
{
    journal->departures++;
    journal->effects++;
    while (*lines) {
        const size_t length = strcspn(lines, "\n");

        /* A comment must not end in a backslash, which would join the next line to it. */
        text_printf(&journal->text, "# not replayed: %.*s%s\n", (int)length, lines,
                    length > 0 && lines[length - 1] == '\\' ? " " : "");
        lines += length + (lines[length] == '\n');
    }
}

/* The line of `outputs` that names `path`. The caller frees it. */
static char *output_line(const char *path)
{
    struct text line = {0};
    text_add(&line, "#   ");
    value_write_quoted(path, &line);
    text_add_char(&line, '\n');
    return text_take(&line);
}

bool journal_has_output(const struct journal *journal, const char *path)
{
    char *line = output_line(path);
    const bool found = strstr(text_string(&journal->outputs), line) != NULL;
    free(line);
    return found;
}

void journal_add_output(struct journal *journal, const char *path)
{
    if (!journal_has_output(journal, path)) {
        char *line = output_line(path);
        text_add(&journal->outputs, line);
        free(line);
    }
}

void journal_add_departure(struct journal *journal, const char *lines)
{
    journal->departures++;
    if (has_room(journal)) {
        text_add(&journal->text, lines);
    }
}

void journal_add_branch(struct journal *journal)
{
    journal->departures++;
    journal->branches++;
}

struct journal_mark journal_mark(const struct journal *journal)
{
    return (struct journal_mark){.length = journal->text.length,
                                 .departures = journal->departures,
                                 .branches = journal->branches,
                                 .effects = journal->effects,
                                 .gaps = journal->gaps,
                                 .full = journal->full};
}

struct journal_mark journal_begin(struct journal *journal, bool outermost)
{
    if (outermost) {
        journal->block_start = journal->text.length;
    }
    return journal_mark(journal);
}

/* Drops all that was added since `mark`. */
static void return_to(struct journal *journal, struct journal_mark mark)
{
    if (journal->text.length > mark.length) {
        journal->text.length = mark.length;
        journal->text.bytes[mark.length] = '\0';
    }
    journal->gaps = mark.gaps;
    journal->full = mark.full;
}

void journal_fold(struct journal *journal, struct journal_mark mark,
                  const struct statement *statement)
{
    if (journal->departures == mark.departures) {
        return_to(journal, mark);
        journal_add(journal, statement);
    }
}

void journal_end(struct journal *journal, struct journal_mark mark,
                 const struct variables *variables, uint64_t since, uint64_t drawn)
{
    if (!journal->full || mark.full) {
        return;
    }
    if (journal->effects == mark.effects) {
        return_to(journal, mark);
        add_changed(journal, variables, since, drawn);
    } else {
        add_gap(journal);
        journal->full = false;
    }
    journal->block_start = journal->text.length;
}

void journal_bridge(struct journal *journal, struct journal_mark mark,
                    const struct statement *block, bool failed)
{
    const size_t departures = journal->departures - mark.departures;
    if (journal->gaps == mark.gaps || departures != journal->branches - mark.branches) {
        return;
    }
    return_to(journal, mark);
    if (failed) {
        text_add(&journal->text, "try # this block stopped at an error, and stops there again\n");
        statement_write(block, 1, NULL, &journal->text);
        text_add(&journal->text, "end\n");
    } else {
        statement_write(block, 0, NULL, &journal->text);
    }
    journal->block_start = journal->text.length;
}

void journal_free(struct journal *journal)
{
    text_free(&journal->text);
    text_free(&journal->outputs);
}
