/* Finding where a verdict turns, and making the table that `plot` draws of it. */
#include "study/verify/turns.h"

#include "base/memory.h"
#include "base/text.h"
#include "study/verify/verdict.h"

#include <stdlib.h>
#include <string.h>

static const char *text_at(const struct table *all, const char *column, size_t row)
{
    return column_text(table_find(all, column), row);
}

static double number_at(const struct table *all, const char *column, size_t row)
{
    return table_find(all, column)->numbers[row];
}

bool turns_same_part(const struct table *all, size_t a, size_t b)
{
    return strcmp(text_at(all, "part", a), text_at(all, "part", b)) == 0;
}

bool turns_opens_part(const struct table *all, size_t row)
{
    for (size_t earlier = 0; earlier < row; earlier++) {
        if (turns_same_part(all, earlier, row)) {
            return false;
        }
    }
    return true;
}

/* How much two rows about one part differ, from the least to the most. */
enum change { CHANGE_NONE, CHANGE_OF_NUMBERS, CHANGE_OF_SIDE, CHANGE_OF_VERDICT };

static enum change change_between(const struct table *all, size_t a, size_t b)
{
    const double measured[] = {number_at(all, "measured", a), number_at(all, "measured", b)};
    const double bound[] = {number_at(all, "bound", a), number_at(all, "bound", b)};
    if (strcmp(text_at(all, "verdict", a), text_at(all, "verdict", b)) != 0) {
        return CHANGE_OF_VERDICT;
    }
    if ((measured[0] > bound[0]) != (measured[1] > bound[1])) {
        return CHANGE_OF_SIDE;
    }
    return measured[0] == measured[1] && bound[0] == bound[1] ? CHANGE_NONE : CHANGE_OF_NUMBERS;
}

static enum change greatest_change(const struct table *all, size_t first)
{
    enum change greatest = CHANGE_NONE;
    for (size_t row = first + 1; row < all->rows; row++) {
        if (turns_same_part(all, first, row) && change_between(all, first, row) > greatest) {
            greatest = change_between(all, first, row);
        }
    }
    return greatest;
}

bool turns_part_varies(const struct table *all, size_t row)
{
    return greatest_change(all, row) != CHANGE_NONE;
}

size_t turns_chief_part(const struct table *all)
{
    size_t chief = 0, best = 0;
    for (size_t row = 0; row < all->rows; row++) {
        if (turns_opens_part(all, row)) {
            const bool is_step = strncmp(text_at(all, "part", row), "step", strlen("step")) == 0;
            const size_t merit = 2 * (size_t)greatest_change(all, row) + !is_step;
            if (merit > best) {
                best = merit;
                chief = row;
            }
        }
    }
    return chief;
}

/* Adds to `figure` a column of the measurements that got `verdict`. */
static bool add_verdict_column(struct table *figure, const char *verdict, struct error *err)
{
    struct column *column = table_put_column(figure, verdict, COLUMN_NUMBER, err);
    for (size_t row = 0; column && row < figure->rows; row++) {
        if (strcmp(text_at(figure, "verdict", row), verdict) == 0) {
            column->numbers[row] = number_at(figure, "measured", row);
        }
    }
    return column != NULL;
}

bool turns_hint_plot(struct table *all, const char *x, const char *by, struct error *err)
{
    const size_t chief = turns_chief_part(all);
    size_t *rows = xcalloc(all->rows, sizeof *rows), count = 0;
    for (size_t row = chief; row < all->rows; row++) {
        if (turns_same_part(all, chief, row)) {
            rows[count++] = row;
        }
    }
    struct table *figure = table_select(all, rows, count, err);
    free(rows);
    if (!figure) {
        return false;
    }
    all->hints.figure = figure;
    struct text y = {0}, style = {0};
    text_add(&y, "measured,bound");
    text_add(&style, "lines,lines");
    bool ok = true;
    for (enum verdict verdict = VERDICT_HOLDS; ok && verdict < VERDICT_COUNT; verdict++) {
        bool occurs = false;
        for (size_t row = 0; row < count; row++) {
            occurs = occurs || strcmp(text_at(figure, "verdict", row), verdict_names[verdict]) == 0;
        }
        if (occurs) {
            ok = add_verdict_column(figure, verdict_names[verdict], err);
            text_printf(&y, ",%s", verdict_names[verdict]);
            text_add(&style, ",points");
        }
    }
    char *title = text_format("%s: %s", text_at(all, "result", chief), text_at(all, "part", chief));
    table_hint(&figure->hints.title, title);
    table_hint(&figure->hints.x, x);
    table_hint(&figure->hints.by, by);
    table_hint(&figure->hints.y, text_string(&y));
    table_hint(&figure->hints.style, text_string(&style));
    table_hint(&figure->hints.ylabel, "measured");
    free(title);
    text_free(&y);
    text_free(&style);
    return ok;
}
