/* Reading and changing the parts of a value: items, slices, rows, columns and cells. */
#include "lang/value/parts.h"

#include "lang/value/fields.h"
#include "lang/value/lists.h"

#include <math.h>
#include <string.h>

/* Positions along one side of a value. */
struct selection {
    size_t first, count;
    struct value *positions; /* from 1; NULL if they run on from `first` */
    bool single;             /* it was one position, and not a list that happens to have one */
};

struct side {
    const char *item, *whole; /* "row", "matrix" */
    size_t length;
    bool may_grow;
};

static size_t selected(const struct selection *selection, size_t i)
{
    return selection->positions ? (size_t)selection->positions->numbers[i] - 1
                                : selection->first + i;
}

static bool check_position(double position, struct side side, struct error *err)
{
    if (position >= 1 && position <= (double)(side.length + side.may_grow) &&
        position == floor(position)) {
        return true;
    }
    error_set(err, "there is no %s %s", side.item, format_whole(position, 10).text);
    return side.length == 0 ? error_append(err, " in an empty %s", side.whole)
                            : error_append(err, ": this %s runs from 1 to %s", side.whole,
                                           format_count(side.length).text);
}

static bool select_slice(const double ends[2], struct side side, struct selection *selection,
                         struct error *err)
{
    const double last = ends[1] == INFINITY ? (double)side.length : ends[1];
    if (last < ends[0] && last >= 0) {
        return true;
    }
    if (!check_position(ends[0], side, err) || !check_position(last, side, err)) {
        return false;
    }
    selection->first = (size_t)ends[0] - 1;
    selection->count = (size_t)last - selection->first;
    return true;
}

static bool select_true(const struct value *truths, struct side side, struct selection *selection,
                        struct error *err)
{
    if (truths->count != side.length) {
        return error_set(
            err, "a comparison selects from a %s of its own length, but they have %s and %s",
            side.whole, format_count(truths->count).text, format_count(side.length).text);
    }
    for (size_t i = 0; i < truths->count; i++) {
        selection->count += truths->numbers[i] != 0;
    }
    selection->positions = value_blank(selection->count, selection->count > VALUE_MAX_COUNT, err);
    for (size_t i = 0, found = 0; selection->positions && found < selection->count; i++) {
        selection->positions->numbers[found] = (double)(i + 1);
        found += truths->numbers[i] != 0;
    }
    return selection->positions != NULL;
}

/* `selector` may be NULL, for all. The caller releases the positions, whatever happens. */
static bool select_along(struct value *selector, struct side side, struct selection *selection,
                         struct error *err)
{
    *selection = (struct selection){.count = selector ? 0 : side.length};
    if (!selector) {
        return true;
    }
    if (selector->kind != VALUE_NUMBERS) {
        return error_set(err, "a %s is indexed by numbers, not by %s", side.whole,
                         value_noun(selector).text);
    }
    selection->single = selector->role == ROLE_PLAIN && selector->count == 1;
    side.may_grow = side.may_grow && selection->single;
    if (selector->role != ROLE_PLAIN) {
        return selector->role == ROLE_SLICE ? select_slice(selector->numbers, side, selection, err)
                                            : select_true(selector, side, selection, err);
    }
    for (size_t i = 0; i < selector->count; i++) {
        if (!check_position(selector->numbers[i], side, err)) {
            return selector->count > 1 && selector->numbers[i] == 0 &&
                   error_append(err, "; to select by a list of 0 and 1, write xs[keep == 1]");
        }
    }
    selection->count = selector->count;
    selection->first = selection->single ? (size_t)selector->numbers[0] - 1 : 0;
    selection->positions = selection->single ? NULL : value_retain(selector);
    return true;
}

/* The rows and columns that were selected. A list is taken for one column. */
struct region {
    struct selection rows, columns;
    size_t width; /* of the whole */
};

static size_t region_at(const struct region *region, size_t row, size_t column)
{
    return selected(&region->rows, row) * region->width + selected(&region->columns, column);
}

static void region_free(struct region *region)
{
    value_release(region->rows.positions);
    value_release(region->columns.positions);
}

/* xs[3, 1] is xs[[3, 1]]. */
static bool select_items(struct selectors selectors, struct side side, struct region *region,
                         struct error *err)
{
    region->width = 1;
    region->columns = (struct selection){.count = 1, .single = true};
    if (selectors.count == 1) {
        return select_along(selectors.items[0], side, &region->rows, err);
    }
    for (size_t i = 0; i < selectors.count; i++) {
        if (selectors.chained || selectors.items[i]->role == ROLE_SLICE) {
            return error_set(err, "a list has no columns; matrix(xs, columns) makes rows of it");
        }
    }
    struct value *joined = list_join(selectors.items, selectors.count, false, err);
    const bool valid = joined && select_along(joined, side, &region->rows, err);
    value_release(joined);
    return valid;
}

/* `region` starts as {0}, and goes to region_free whatever happens. */
static bool select_region(const struct value *whole, struct selectors selectors, bool may_grow,
                          struct region *region, struct error *err)
{
    if (whole->kind != VALUE_MATRIX) {
        return select_items(selectors, (struct side){"item", "list", whole->count, may_grow},
                            region, err);
    }
    if (selectors.count > 2) {
        return error_set(err, "a matrix takes rows and columns, as in A[i, j], and no more");
    }
    const struct side down = {"row", "matrix", value_length(whole),
                              may_grow && selectors.count == 1};
    const struct side across = {"column", "row", whole->width, false};
    region->width = whole->width;
    return select_along(selectors.items[0], down, &region->rows, err) &&
           select_along(selectors.count == 2 ? selectors.items[1] : NULL, across, &region->columns,
                        err) &&
           (!selectors.chained || region->rows.single ||
            error_set(err, "to change several rows in some columns, write A[rows, columns]"));
}

static struct value *read_region(const struct value *whole, const struct region *region,
                                 struct error *err)
{
    const size_t across = region->columns.count, count = region->rows.count * across;
    const size_t width = region->rows.single || region->columns.single ? 0 : across;
    struct value *part = whole->kind == VALUE_TEXTS ? value_list(VALUE_TEXTS, count, err)
                                                    : value_blank(count, width, err);
    for (size_t row = 0; part && row < region->rows.count; row++) {
        if (across > 1 && !region->columns.positions) {
            memcpy(part->numbers + row * across, whole->numbers + region_at(region, row, 0),
                   across * sizeof *part->numbers);
            continue;
        }
        for (size_t column = 0; column < across; column++) {
            if (!value_copy_item(part, row * across + column, whole, region_at(region, row, column),
                                 err)) {
                value_release(part);
                return NULL;
            }
        }
    }
    if (part) {
        part->role = whole->role;
    }
    return part;
}

static bool is_name(const struct value *selector)
{
    return selector->kind == VALUE_TEXTS && selector->count == 1;
}

static struct selectors after_first(struct selectors selectors)
{
    return (struct selectors){selectors.items + 1, selectors.count - 1, false};
}

/* A loop over the rows of a table must not copy a column each time. */
static struct value *read_cell(const struct table *table, const struct column *column,
                               double position, struct error *err)
{
    if (!check_position(position, (struct side){"item", "list", table->rows, false}, err)) {
        return NULL;
    }
    if (column->type == COLUMN_NUMBER) {
        return value_number(column->numbers[(size_t)position - 1]);
    }
    const char *text = column_text(column, (size_t)position - 1);
    return value_text(text ? text : "");
}

static bool is_position(struct selectors selectors)
{
    const struct value *first = selectors.items[0];
    return selectors.count == 1 && first->kind == VALUE_NUMBERS && first->count == 1 &&
           first->role == ROLE_PLAIN;
}

static struct value *read_named(const struct value *object, struct selectors selectors,
                                struct error *err)
{
    const struct value *name = selectors.items[0];
    if (!is_name(name) || (selectors.count > 1 && !selectors.chained)) {
        error_set(err, "%s is indexed by a name in quotes, not by %s", value_noun(object).text,
                  is_name(name) ? "several things" : value_noun(name).text);
        if (object->table && name->kind == VALUE_NUMBERS) {
            error_append(err, "; 'filter' selects its rows");
        }
        return NULL;
    }
    const struct column *column = object->table ? table_find(object->table, name->texts[0]) : NULL;
    if (column && selectors.count > 1 && is_position(after_first(selectors))) {
        return read_cell(object->table, column, selectors.items[1]->numbers[0], err);
    }
    struct value *named =
        column ? value_column(object->table, column, err) : field_read(object, name->texts[0], err);
    if (!named || selectors.count == 1) {
        return named;
    }
    struct value *part = part_read(named, after_first(selectors), err);
    value_release(named);
    return part;
}

struct value *part_read(const struct value *whole, struct selectors selectors, struct error *err)
{
    if ((whole->kind & VALUE_OBJECT) || selectors.chained) {
        return read_named(whole, selectors, err);
    }
    struct region region = {0};
    struct value *part = select_region(whole, selectors, false, &region, err)
                             ? read_region(whole, &region, err)
                             : NULL;
    region_free(&region);
    return part;
}

/* One value, or as many as the region has, or one row for each of its rows. */
static bool check_fit(const struct value *whole, const struct region *region,
                      const struct value *part, struct error *err)
{
    const size_t across = region->columns.count, count = region->rows.count * across;
    if ((part->kind & VALUE_OBJECT) ||
        ((part->kind == VALUE_TEXTS) != (whole->kind == VALUE_TEXTS) &&
         (whole->count > 0 || whole->width > 0))) {
        return error_set(err, "%s cannot be put in %s", value_noun(part).text,
                         value_noun(whole).text);
    }
    const bool fits = part->width > 0 ? part->count == count && part->width == across
                                      : part->count == 1 || part->count == across ||
                                            (part->count == count && (across == 1 || count == 0));
    return fits || error_set(err, "%s does not fit in %s place%s", value_noun(part).text,
                             format_count(count).text, plural(count));
}

static bool write_region(struct value *whole, const struct region *region, const struct value *part,
                         struct error *err)
{
    const size_t across = region->columns.count, before = whole->count;
    if (region->rows.single && region->rows.first * region->width == before &&
        !value_grow(whole, before + region->width, err)) {
        return false;
    }
    for (size_t row = 0; row < region->rows.count; row++) {
        for (size_t column = 0; column < across; column++) {
            const size_t item = part->count == 1        ? 0
                                : part->count == across ? column
                                                        : row * across + column;
            if (!value_copy_item(whole, region_at(region, row, column), part, item, err)) {
                value_shorten(whole, before);
                return false;
            }
        }
    }
    whole->role = part->role == whole->role ? whole->role : ROLE_PLAIN;
    return true;
}

static struct value *write_items(struct value *whole, bool own, struct selectors selectors,
                                 const struct value *part, struct error *err)
{
    struct region region = {0};
    struct value *result = NULL;
    if (select_region(whole, selectors, true, &region, err) &&
        check_fit(whole, &region, part, err)) {
        /* Setting a string can fail, which after another has been set could not be undone. */
        const bool is_text = whole->kind == VALUE_TEXTS || part->kind == VALUE_TEXTS;
        if (whole->kind != VALUE_MATRIX && region.rows.single &&
            region.rows.first == whole->count) {
            result = list_join((struct value *[]){whole, (struct value *)part}, 2, own, err);
        } else {
            result = own && (!is_text || region.rows.single) ? value_retain(whole)
                                                             : value_copy(whole, err);
            if (result && !write_region(result, &region, part, err)) {
                value_release(result);
                result = NULL;
            }
        }
    }
    region_free(&region);
    return result;
}

static bool fill_column(struct table *table, const char *name, const struct value *list,
                        struct error *err)
{
    const bool is_text = list->kind == VALUE_TEXTS;
    struct column *column =
        table_put_column(table, name, is_text ? COLUMN_TEXT : COLUMN_NUMBER, err);
    if (!column) {
        return false;
    }
    column->assigned = true;
    for (size_t row = 0; row < table->rows; row++) {
        const size_t item = list->count == 1 ? 0 : row;
        if (!is_text) {
            column->numbers[row] = list->numbers[item];
        } else if (*list->texts[item] && !column_set_text(column, row, list->texts[item], err)) {
            return false;
        }
    }
    return true;
}

static struct value *write_column(const char *name, const struct table *held, const char *column,
                                  const struct value *list, struct error *err)
{
    if (!(list->kind & VALUE_LIST) || (list->count != 1 && list->count != held->rows)) {
        error_set(err, "%s has %s row%s, so a column cannot be %s", name,
                  format_count(held->rows).text, plural(held->rows), value_noun(list).text);
        return NULL;
    }
    /* Always a copy, since running out of memory half-way must change nothing. */
    struct table *table = table_copy(held, err);
    if (!table || !fill_column(table, column, list, err)) {
        table_release(table);
        return NULL;
    }
    return value_table(table);
}

static struct value *write_cells(const char *name, struct value *whole, bool own,
                                 struct selectors selectors, const struct value *part,
                                 struct error *err)
{
    struct table *table = whole->table;
    struct column *column = table_need(table, selectors.items[0]->texts[0], err);
    const struct selectors rows = after_first(selectors);
    if (column && own && table->references == 1 && !table->hints.figure && is_position(rows) &&
        part->count == 1 &&
        part->kind == (column->type == COLUMN_TEXT ? VALUE_TEXTS : VALUE_NUMBERS)) {
        const double position = rows.items[0]->numbers[0];
        if (!check_position(position, (struct side){"row", "table", table->rows, false}, err)) {
            return NULL;
        }
        const size_t row = (size_t)position - 1;
        if (column->type == COLUMN_NUMBER) {
            column->numbers[row] = part->numbers[0];
        } else if (!column_set_text(column, row, *part->texts[0] ? part->texts[0] : NULL, err)) {
            return NULL;
        }
        column->assigned = true;
        return value_retain(whole);
    }
    struct value *before = column ? value_column(table, column, err) : NULL;
    struct value *after = before ? write_items(before, true, rows, part, err) : NULL;
    struct value *result = after ? write_column(name, table, column->name, after, err) : NULL;
    value_release(after);
    value_release(before);
    return result;
}

struct value *part_write(const char *name, struct value *whole, bool own,
                         struct selectors selectors, const struct value *part, struct error *err)
{
    const struct value *first = selectors.items[0];
    if (whole->kind != VALUE_TABLE && ((whole->kind & VALUE_OBJECT) || is_name(first))) {
        error_set(err, "%s is %s, not a table, so %s", name, value_noun(whole).text,
                  whole->kind & VALUE_OBJECT ? "it cannot be changed in part"
                                             : "it has no columns by name");
        return NULL;
    }
    if (whole->kind != VALUE_TABLE) {
        return write_items(whole, own, selectors, part, err);
    }
    if (!is_name(first) || !*first->texts[0] || (selectors.count > 1 && !selectors.chained)) {
        error_set(err, "only a table's column can be assigned to, as in t[\"name\"] = 1");
        return NULL;
    }
    return selectors.count > 1 ? write_cells(name, whole, own, selectors, part, err)
                               : write_column(name, whole->table, first->texts[0], part, err);
}
