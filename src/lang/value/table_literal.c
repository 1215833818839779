/* Writing a table out as a row of lists, and reading it back. */
#include "lang/value/table_literal.h"

#include "results/results.h"

#include <string.h>

static const char *const role_names[] = {
    [ROLE_NONE] = "plain",    [ROLE_KEY] = "key",         [ROLE_TRIAL] = "trial",
    [ROLE_RESULT] = "result", [ROLE_MEASURE] = "measure", [ROLE_SD] = "sd",
    [ROLE_LOW] = "low",       [ROLE_HIGH] = "high",       [ROLE_MEDIAN] = "median",
    [ROLE_COUNT] = "count",   [ROLE_IGNORED] = "ignored", NULL,
};

/* A member of struct table, and the name that it has in a literal. */
struct member {
    const char *name;
    size_t offset;
};

static const struct member hints[] = {
    {"title", offsetof(struct table, hints.title)},
    {"note", offsetof(struct table, hints.note)},
    {"x", offsetof(struct table, hints.x)},
    {"y", offsetof(struct table, hints.y)},
    {"z", offsetof(struct table, hints.z)},
    {"by", offsetof(struct table, hints.by)},
    {"xlabel", offsetof(struct table, hints.xlabel)},
    {"ylabel", offsetof(struct table, hints.ylabel)},
    {"method", offsetof(struct table, hints.method)},
    {"style", offsetof(struct table, hints.style)},
    {"audited", offsetof(struct table, hints.audited)},
    {NULL, 0},
};

static const struct member inner_tables[] = {
    {"figure", offsetof(struct table, hints.figure)},
    {"trials", offsetof(struct table, trials)},
    {"guessing", offsetof(struct table, guessing)},
    {NULL, 0},
};

static void write_word(const char *word, struct text *out)
{
    value_write_quoted(word, out);
    text_add(out, ", ");
}

static bool write_column(const struct table *table, const struct column *column, struct text *out,
                         struct error *err)
{
    struct value *cells = value_column(table, column, err);
    if (!cells) {
        return false;
    }
    write_word(column->type == COLUMN_TEXT ? "texts" : "numbers", out);
    write_word(column->name, out);
    write_word(role_names[column->role], out);
    write_word(column->measure ? column->measure : "", out);
    if (column->pace == PACE_IN_STEP) {
        text_printf(out, "%d, ", column->assigned);
    } else {
        text_printf(out, "[%d, %d, %s], ", column->assigned, column->pace == PACE_LEADS ? 1 : 2,
                    format_exact(isfinite(column->factor) ? column->factor : 0).text);
    }
    value_write_literal(cells, out);
    value_release(cells);
    if (column->type == COLUMN_TEXT) {
        text_add(out, ", [");
        for (size_t row = 0; row < table->rows; row++) {
            text_printf(out, "%s%d", row > 0 ? ", " : "", !column_is_missing(column, row));
        }
        text_add(out, "]");
    }
    text_add(out, ", ");
    return true;
}

bool table_write_literal(const struct table *table, struct text *out, struct error *err)
{
    for (size_t i = 0; i < table->width; i++) {
        if (!write_column(table, &table->columns[i], out, err)) {
            return false;
        }
    }
    for (const struct member *hint = hints; hint->name; hint++) {
        const char *text = *(char *const *)((const char *)table + hint->offset);
        if (text) {
            write_word("hint", out);
            write_word(hint->name, out);
            write_word(text, out);
        }
    }
    for (const struct member *member = inner_tables; member->name; member++) {
        const struct table *inner = *(struct table *const *)((const char *)table + member->offset);
        if (inner) {
            write_word("table", out);
            write_word(member->name, out);
            if (!table_write_literal(inner, out, err)) {
                return false;
            }
            text_add(out, ", ");
        }
    }
    value_write_quoted("end", out);
    return true;
}

/* The values of a literal, of which the first `taken` have been read. */
struct reading {
    struct value *const *values;
    size_t count, taken;
};

/* Fails, saying that the value last taken should have been `wanted`. */
static bool refuse(const struct reading *reading, const char *wanted, struct error *err)
{
    return error_set(err, "this does not describe a table: item %zu should be %s", reading->taken,
                     wanted);
}

/* Takes the next value. It is NULL if there is none, or if it is no list. */
static const struct value *take_list(struct reading *reading)
{
    const size_t index = reading->taken++;
    if (index >= reading->count || !(reading->values[index]->kind & VALUE_LIST)) {
        return NULL;
    }
    return reading->values[index];
}

/* Takes the next value, which must be one string. Returns NULL if it is not. */
static const char *take_word(struct reading *reading, struct error *err)
{
    const struct value *list = take_list(reading);
    if (!list || list->kind != VALUE_TEXTS || list->count != 1) {
        refuse(reading, "a string", err);
        return NULL;
    }
    return list->texts[0];
}

/* Takes the next value, which must name one of `members`. Returns NULL if it does not. */
static const struct member *take_member(struct reading *reading, const struct member *members,
                                        struct error *err)
{
    const char *name = take_word(reading, err);
    for (; name && members->name; members++) {
        if (strcmp(members->name, name) == 0) {
            return members;
        }
    }
    refuse(reading, "the name of a hint or of an inner table", err);
    return NULL;
}

static bool read_role(struct reading *reading, struct column *column, struct error *err)
{
    const char *name = take_word(reading, err);
    size_t role = 0;
    while (name && role_names[role] && strcmp(role_names[role], name) != 0) {
        role++;
    }
    if (!name || !role_names[role]) {
        return refuse(reading, "the role of a column", err);
    }
    const char *measure = take_word(reading, err);
    if (!measure) {
        return false;
    }
    column_set_role(column, (enum column_role)role, *measure ? measure : NULL);
    const struct value *assigned = take_list(reading);
    if (!assigned || assigned->kind != VALUE_NUMBERS ||
        (assigned->count != 1 && assigned->count != 3)) {
        return refuse(reading, "0 or 1, or a list of three numbers", err);
    }
    if (assigned->count == 3) {
        column->pace = assigned->numbers[1] == 1 ? PACE_LEADS : PACE_FOLLOWED;
        column->factor = assigned->numbers[2];
    }
    column->assigned = assigned->numbers[0] != 0;
    return true;
}

static bool read_texts(struct reading *reading, const struct value *cells, struct column *column,
                       struct error *err)
{
    const struct value *given = take_list(reading);
    if (!given || given->kind != VALUE_NUMBERS || given->count != cells->count) {
        return refuse(reading, "a 0 or a 1 for each row", err);
    }
    for (size_t row = 0; row < cells->count; row++) {
        if (given->numbers[row] != 0 && !column_set_text(column, row, cells->texts[row], err)) {
            return false;
        }
    }
    return true;
}

static bool read_column(struct reading *reading, enum column_type type, struct table *table,
                        struct error *err)
{
    const char *name = take_word(reading, err);
    if (!name || table_find(table, name)) {
        return refuse(reading, "the name of a new column", err);
    }
    struct column *column = table_add_column(table, name, type, err);
    if (!column || !read_role(reading, column, err)) {
        return false;
    }
    const struct value *cells = take_list(reading);
    const enum value_kind kind = type == COLUMN_TEXT ? VALUE_TEXTS : VALUE_NUMBERS;
    if (!cells || (cells->count > 0 && cells->kind != kind) ||
        (table->width > 1 && cells->count != table->rows)) {
        return refuse(reading, "a cell for each row", err);
    }
    if (!table_resize(table, cells->count, err)) {
        return false;
    }
    if (type == COLUMN_TEXT) {
        return read_texts(reading, cells, column, err);
    }
    for (size_t row = 0; row < cells->count; row++) {
        column->numbers[row] = cells->numbers[row];
    }
    column->truths = cells->role == ROLE_TRUTHS;
    return true;
}

static bool read_hint(struct reading *reading, struct table *table, struct error *err)
{
    const struct member *hint = take_member(reading, hints, err);
    const char *text = hint ? take_word(reading, err) : NULL;
    if (text) {
        table_hint((char **)((char *)table + hint->offset), text);
    }
    return text != NULL;
}

/* Reads parts into `table`, up to and including "end". `depth` counts the tables around it. */
static bool read_parts(struct reading *reading, struct table *table, size_t depth,
                       struct error *err)
{
    enum { DEEPEST = 8 };
    for (bool ok = true; ok;) {
        const char *part = take_word(reading, err);
        if (!part) {
            return false;
        }
        if (strcmp(part, "end") == 0) {
            return true;
        }
        if (strcmp(part, "numbers") == 0) {
            ok = read_column(reading, COLUMN_NUMBER, table, err);
        } else if (strcmp(part, "texts") == 0) {
            ok = read_column(reading, COLUMN_TEXT, table, err);
        } else if (strcmp(part, "hint") == 0) {
            ok = read_hint(reading, table, err);
        } else if (strcmp(part, "table") == 0 && depth < DEEPEST) {
            const struct member *member = take_member(reading, inner_tables, err);
            if (!member) {
                return false;
            }
            struct table **inner = (struct table **)((char *)table + member->offset);
            table_release(*inner);
            *inner = table_new();
            ok = read_parts(reading, *inner, depth + 1, err);
        } else {
            ok = refuse(reading, "\"numbers\", \"texts\", \"hint\", \"table\" or \"end\"", err);
        }
    }
    return false;
}

struct table *table_from_literal(struct value *const *values, size_t count, struct error *err)
{
    struct reading reading = {values, count, 0};
    struct table *table = table_new();
    bool ok = read_parts(&reading, table, 0, err);
    if (ok && reading.taken < count) {
        ok = error_set(err, "this does not describe a table: there are items after its \"end\"");
    }
    return table_or_null(table, ok);
}
