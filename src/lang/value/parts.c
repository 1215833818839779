/* Reading and changing the parts of a value: items, slices, rows, columns and cells.
 *
 * For a list or a matrix, the selectors are first turned into a region of checked rows and columns,
 * which is then read or written. A table's column is changed by way of a list. */
#include "lang/value/parts.h"

#include "base/memory.h"
#include "lang/value/fields.h"
#include "lang/value/lists.h"
#include "lang/value/rules.h"
#include "lang/value/tabulate.h"
#include "results/assign.h"

#include <math.h>
#include <string.h>

/* The positions that one selector picks, among the rows or among the columns of a value. */
struct selection {
    size_t first, count;     /* `first` is counted from 0 */
    struct value *positions; /* counted from 1; NULL if they are consecutive from `first` */
    bool single;             /* it was one position, and not a list that happens to have one */
};

/* What a selector picks from: the items of a list, or the rows or the columns of a matrix. */
struct side {
    const char *item, *whole; /* for messages, such as "row" and "matrix" */
    size_t length;
    bool may_grow; /* the position after the last may be picked too */
};

/* The position, from 0, that `selection` picks as its number `i`. */
static size_t selected(const struct selection *selection, size_t i)
{
    if (selection->positions) {
        return (size_t)selection->positions->numbers[i] - 1;
    }
    return selection->first + i;
}

static bool check_position(double position, struct side side, struct error *err)
{
    if (position >= 1 && position <= (double)(side.length + side.may_grow) &&
        position == floor(position)) {
        return true;
    }
    error_set(err, "there is no %s %s", side.item, format_whole(position, 10).text);
    if (side.length == 0) {
        return error_append(err, " in an empty %s", side.whole);
    }
    return error_append(err, ": this %s runs from 1 to %s", side.whole,
                        format_count(side.length).text);
}

/* Picks the positions from ends[0] to ends[1]. A slice that ends before it starts is empty. */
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

/* Picks the positions where `truths` is not 0. */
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

    /* Too many positions for a list are kept as a matrix of one column, which has no such limit. */
    selection->positions = value_blank(selection->count, selection->count > VALUE_MAX_COUNT, err);
    for (size_t i = 0, found = 0; selection->positions && found < selection->count; i++) {
        selection->positions->numbers[found] = (double)(i + 1);
        found += truths->numbers[i] != 0;
    }
    return selection->positions != NULL;
}

/* Fills in `selection` with what `selector` picks from `side`. A NULL selector picks everything.
 * The caller releases selection->positions, even after a failure. */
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
    if (selector->role == ROLE_SLICE) {
        return select_slice(selector->numbers, side, selection, err);
    }
    if (selector->role == ROLE_TRUTHS) {
        return select_true(selector, side, selection, err);
    }
    if (selector->count > 1 && selector->count == side.length && value_is_binary(selector) &&
        !rules_waive()) {
        return error_set(err,
                         "this index has a 0 or a 1 for each %s, but they are numbers, and not yes "
                         "and no; to select by a list of 0 and 1, write xs[keep == 1]",
                         side.item);
    }
    for (size_t i = 0; i < selector->count; i++) {
        if (!check_position(selector->numbers[i], side, err)) {
            if (selector->count > 1 && selector->numbers[i] == 0) {
                error_append(err, "; to select by a list of 0 and 1, write xs[keep == 1]");
            }
            return false;
        }
    }
    selection->count = selector->count;
    if (selection->single) {
        selection->first = (size_t)selector->numbers[0] - 1;
    } else {
        selection->positions = value_retain(selector);
    }
    return true;
}

/* The rows and columns that were picked. A list counts as a matrix of one column. */
struct region {
    struct selection rows, columns;
    size_t width; /* of the whole */
};

/* The index in the whole value of the region's own `row` and `column`. */
static size_t region_at(const struct region *region, size_t row, size_t column)
{
    return selected(&region->rows, row) * region->width + selected(&region->columns, column);
}

static void region_free(struct region *region)
{
    value_release(region->rows.positions);
    value_release(region->columns.positions);
}

/* Picks items of a list. Several selectors are joined into one, so xs[3, 1] means xs[[3, 1]]. */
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
    if (!joined) {
        return false;
    }
    const bool valid = select_along(joined, side, &region->rows, err);
    value_release(joined);
    return valid;
}

/* Fills in `region`, which starts as {0}, with what `selectors` pick from a list or a matrix. The
 * caller frees it with region_free, even after a failure. */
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
    struct value *columns = selectors.count == 2 ? selectors.items[1] : NULL;
    if (!select_along(selectors.items[0], down, &region->rows, err) ||
        !select_along(columns, across, &region->columns, err)) {
        return false;
    }
    if (selectors.chained && !region->rows.single) {
        return error_set(err, "to change several rows in some columns, write A[rows, columns]");
    }
    return true;
}

/* Copies `region` out of `whole`. A single row or a single column comes out as a list. */
static struct value *read_region(const struct value *whole, const struct region *region,
                                 struct error *err)
{
    const size_t across = region->columns.count, count = region->rows.count * across;
    const size_t width = region->rows.single || region->columns.single ? 0 : across;
    struct value *part;
    if (whole->kind == VALUE_TEXTS) {
        part = value_list(VALUE_TEXTS, count, err);
    } else {
        part = value_blank(count, width, err);
    }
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

/* Reads one cell without copying its column, so that a loop over a table's rows stays quick. */
static struct value *read_cell(const struct table *table, const struct column *column,
                               double position, struct error *err)
{
    if (!check_position(position, (struct side){"item", "list", table->rows, false}, err)) {
        return NULL;
    }
    if (column->type == COLUMN_NUMBER) {
        struct value *cell = value_number(column->numbers[(size_t)position - 1]);
        if (column->truths && value_is_binary(cell)) {
            cell->role = ROLE_TRUTHS;
        }
        return cell;
    }
    const char *text = column_text(column, (size_t)position - 1);
    return value_text(text ? text : "");
}

/* Whether `selectors` is just one position. */
static bool is_position(struct selectors selectors)
{
    const struct value *first = selectors.items[0];
    return selectors.count == 1 && first->kind == VALUE_NUMBERS && first->count == 1 &&
           first->role == ROLE_PLAIN;
}

/* Reads object["name"], which is a column or a field, and then applies any further selectors to
 * it. */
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
    struct value *named;
    if (column) {
        named = value_column(object->table, column, err);
    } else {
        named = field_read(object, name->texts[0], err);
    }
    if (!named || selectors.count == 1) {
        return named;
    }
    struct value *part = part_read(named, after_first(selectors), err);
    value_release(named);
    return part;
}

struct value *part_read(const struct value *whole, struct selectors selectors, struct error *err)
{
    if ((whole->kind & VALUE_ITEMLESS) || selectors.chained) {
        return read_named(whole, selectors, err);
    }
    struct region region = {0};
    struct value *part = NULL;
    if (select_region(whole, selectors, false, &region, err)) {
        part = read_region(whole, &region, err);
    }
    region_free(&region);
    return part;
}

/* Fails unless `part` can be written to `region` of `whole`. It must be of the right kind, and be a
 * single value, one row to repeat, or of the region's own shape. */
static bool check_fit(const struct value *whole, const struct region *region,
                      const struct value *part, struct error *err)
{
    const size_t across = region->columns.count, count = region->rows.count * across;
    if ((part->kind & VALUE_ITEMLESS) ||
        ((part->kind == VALUE_TEXTS) != (whole->kind == VALUE_TEXTS) &&
         (whole->count > 0 || whole->width > 0))) {
        return error_set(err, "%s cannot be put in %s", value_noun(part).text,
                         value_noun(whole).text);
    }
    bool fits;
    if (part->width > 0) {
        fits = part->count == count && part->width == across;
    } else {
        fits = part->count == 1 || part->count == across ||
               (part->count == count && (across == 1 || count == 0));
    }
    if (!fits) {
        return error_set(err, "%s does not fit in %s place%s", value_noun(part).text,
                         format_count(count).text, plural(count));
    }
    return true;
}

/* The role of `whole` once `part` is in it. A list of yes and no stays one if it is given 0 or 1.
 */
static enum value_role role_with(const struct value *whole, const struct value *part)
{
    return whole->role == ROLE_TRUTHS && value_is_binary(part) ? ROLE_TRUTHS : ROLE_PLAIN;
}

/* Writes `part` to `region` of `whole`, in place. It adds a row if the region is just past the
 * end. */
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
            size_t item = row * across + column;
            if (part->count == 1) {
                item = 0;
            } else if (part->count == across) {
                item = column;
            }
            if (!value_copy_item(whole, region_at(region, row, column), part, item, err)) {
                value_shorten(whole, before);
                return false;
            }
        }
    }
    whole->role = role_with(whole, part);
    return true;
}

/* Returns `whole` with `region` set to `part`. Under `own` it may change `whole` in place. */
static struct value *with_region_set(struct value *whole, bool own, const struct region *region,
                                     const struct value *part, struct error *err)
{
    if (whole->kind != VALUE_MATRIX && region->rows.single && region->rows.first == whole->count) {
        const enum value_role role = whole->count > 0 ? role_with(whole, part) : part->role;
        struct value *longer =
            list_join((struct value *[]){whole, (struct value *)part}, 2, own, err);
        if (longer) {
            longer->role = role;
        }
        return longer;
    }

    /* Setting a string can fail, and the strings that were set before it could not be put back.
     * So several strings are set in a copy. */
    const bool is_text = whole->kind == VALUE_TEXTS || part->kind == VALUE_TEXTS;
    const bool in_place = own && (!is_text || region->rows.single);
    struct value *result = in_place ? value_retain(whole) : value_copy(whole, err);
    if (result && !write_region(result, region, part, err)) {
        value_release(result);
        return NULL;
    }
    return result;
}

/* Does part_write for a list or a matrix. */
static struct value *write_items(struct value *whole, bool own, struct selectors selectors,
                                 const struct value *part, struct error *err)
{
    struct region region = {0};
    struct value *result = NULL;
    if (select_region(whole, selectors, true, &region, err) &&
        check_fit(whole, &region, part, err)) {
        result = with_region_set(whole, own, &region, part, err);
    }
    region_free(&region);
    return result;
}

bool part_remember(const struct value *whole, struct selectors selectors, struct overwritten *old)
{
    struct error ignored;
    struct region region = {0};
    *old = (struct overwritten){0};
    bool known =
        !(whole->kind & VALUE_ITEMLESS) && select_region(whole, selectors, true, &region, &ignored);
    if (known && !(region.rows.single && region.rows.first == value_length(whole))) {
        const size_t across = region.columns.count, count = region.rows.count * across;
        if (whole->kind != VALUE_TEXTS) {
            old->items = memory_alloc(count, sizeof *old->items, "a list", &ignored);
        }
        known = old->items != NULL;
        for (; known && old->count < count; old->count++) {
            const size_t index = region_at(&region, old->count / across, old->count % across);
            old->items[old->count] = (struct overwritten_item){index, whole->numbers[index]};
        }
    }
    region_free(&region);
    return known;
}

/* Returns the table `whole` with `list` as its `column`. Under `own` it may change the table in
 * place. Messages call the table `name`. */
static struct value *write_column(const char *name, struct value *whole, bool own,
                                  const char *column, const struct value *list, struct error *err)
{
    const size_t rows = whole->table->rows;
    if (!(list->kind & VALUE_LIST) || (list->count != 1 && list->count != rows)) {
        error_set(err, "%s has %s row%s, so a column cannot be %s", name, format_count(rows).text,
                  plural(rows), value_noun(list).text);
        return NULL;
    }
    const bool in_place = own && value_is_own_table(whole);
    struct table *table = in_place ? table_retain(whole->table) : table_copy(whole->table, err);

    /* The column is made apart from the table, so that running out of memory changes nothing. */
    struct table *apart = table_new();
    const bool written = table && table_resize(apart, rows, err) &&
                         table_fill_column(apart, column, list, err) &&
                         results_assign_column(table, apart, err);
    table_release(apart);
    if (!written) {
        table_release(table);
        return NULL;
    }
    return value_table(table);
}

/* Does t["column"][rows] = part. One cell of a table that nothing else holds is set in place. In
 * any other case the column is copied to a list, changed there, and written back. */
static struct value *write_cells(const char *name, struct value *whole, bool own,
                                 struct selectors selectors, const struct value *part,
                                 struct error *err)
{
    struct table *table = whole->table;
    struct column *column = table_need(table, selectors.items[0]->texts[0], err);
    const struct selectors rows = after_first(selectors);
    if (!column) {
        return NULL;
    }
    if (own && value_is_own_table(whole) && is_position(rows) && part->count == 1 &&
        part->kind == (column->type == COLUMN_TEXT ? VALUE_TEXTS : VALUE_NUMBERS)) {
        const double position = rows.items[0]->numbers[0];
        if (!check_position(position, (struct side){"row", "table", table->rows, false}, err)) {
            return NULL;
        }
        const size_t row = (size_t)position - 1;
        if (column->type == COLUMN_NUMBER) {
            results_assign_number(table, column, row, part->numbers[0]);
        } else if (!column_set_text(column, row, *part->texts[0] ? part->texts[0] : NULL, err)) {
            return NULL;
        }
        column->assigned = true;
        return value_retain(whole);
    }
    struct value *before = value_column(table, column, err);
    if (!before) {
        return NULL;
    }
    struct value *after = write_items(before, true, rows, part, err);
    struct value *result = NULL;
    if (after) {
        result = write_column(name, whole, own, column->name, after, err);
    }
    value_release(after);
    value_release(before);
    return result;
}

struct value *part_write(const char *name, struct value *whole, bool own,
                         struct selectors selectors, const struct value *part, struct error *err)
{
    const struct value *first = selectors.items[0];
    if (whole->kind != VALUE_TABLE && ((whole->kind & VALUE_ITEMLESS) || is_name(first))) {
        error_set(err, "%s is %s, not a table, so %s", name, value_noun(whole).text,
                  whole->kind & VALUE_ITEMLESS ? "it cannot be changed in part"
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
    if (selectors.count > 1) {
        return write_cells(name, whole, own, selectors, part, err);
    }
    return write_column(name, whole, own, first->texts[0], part, err);
}
