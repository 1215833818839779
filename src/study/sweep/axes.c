/* Every combination of some lists of values. */
#include "study/sweep/axes.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Fails unless the grid can take another axis called `name`, with `count` values. */
static bool admits_axis(const struct grid *grid, const char *name, size_t count, struct error *err)
{
    if (count == 0) {
        return error_blame(err, name, "the list for %s= is empty", name);
    }
    if (grid_find(grid, name)) {
        return error_blame(err, name, "%s= is given twice", name);
    }
    if (grid->count == GRID_MAX_AXES) {
        return error_blame(err, name, "too many keys: the limit is %d", GRID_MAX_AXES);
    }
    if (count > GRID_MAX_CELLS / grid_cells(grid)) {
        return error_blame(err, name, "the lists make more than the limit of %s combinations",
                           format_count(GRID_MAX_CELLS).text);
    }
    return true;
}

static struct grid_axis *add_axis(struct grid *grid, const char *name, size_t count)
{
    for (size_t i = 0; i < grid->count; i++) {
        grid->axes[i].stride *= count;
    }
    struct grid_axis *axis = &grid->axes[grid->count++];
    *axis = (struct grid_axis){.name = xstrdup(name), .count = count, .stride = 1};
    return axis;
}

bool grid_add_numbers(struct grid *grid, const char *name, const double *numbers, size_t count,
                      struct error *err)
{
    if (!admits_axis(grid, name, count, err)) {
        return false;
    }
    struct grid_axis *axis = add_axis(grid, name, count);
    axis->numbers = xcalloc(count, sizeof *numbers);
    memcpy(axis->numbers, numbers, count * sizeof *numbers);
    return true;
}

bool grid_add_words(struct grid *grid, const char *name, const char *const *words, size_t count,
                    struct error *err)
{
    if (!admits_axis(grid, name, count, err)) {
        return false;
    }
    struct grid_axis *axis = add_axis(grid, name, count);
    axis->words = xcalloc(count, sizeof *axis->words);
    for (size_t i = 0; i < count; i++) {
        axis->words[i] = xstrdup(words[i]);
    }
    return true;
}

bool grid_add_matrix(struct grid *grid, const char *name, const struct setting *matrix,
                     struct error *err)
{
    const struct numeral shape = setting_shape(matrix);
    if (!grid_add_words(grid, name, (const char *const[]){shape.text}, 1, err)) {
        return false;
    }
    struct setting borrowed = *matrix;
    settings_merge(&grid->axes[grid->count - 1].matrix, &(struct settings){&borrowed, 1});
    return true;
}

void grid_free(struct grid *grid)
{
    for (size_t i = 0; i < grid->count; i++) {
        struct grid_axis *axis = &grid->axes[i];
        for (size_t j = 0; axis->words && j < axis->count; j++) {
            free(axis->words[j]);
        }
        free(axis->words);
        free(axis->numbers);
        free(axis->name);
        settings_free(&axis->matrix);
    }
    grid->count = 0;
}

size_t grid_cells(const struct grid *grid)
{
    return grid->count == 0 ? 1 : grid->axes[0].count * grid->axes[0].stride;
}

const struct grid_axis *grid_find(const struct grid *grid, const char *name)
{
    for (size_t i = 0; i < grid->count; i++) {
        if (strcmp(grid->axes[i].name, name) == 0) {
            return &grid->axes[i];
        }
    }
    return NULL;
}

size_t axis_position(const struct grid_axis *axis, size_t cell)
{
    return cell / axis->stride % axis->count;
}

size_t grid_fill(const struct grid *grid, size_t cell, struct cell *out)
{
    for (size_t i = 0; i < grid->count; i++) {
        const struct grid_axis *axis = &grid->axes[i];
        const size_t position = axis_position(axis, cell);
        if (axis->words) {
            out[i] = (struct cell){axis->name, .text = axis->words[position]};
        } else {
            out[i] = (struct cell){axis->name, .number = axis->numbers[position]};
        }
    }
    return grid->count;
}

void grid_name_axes(const struct grid *grid, uint64_t axes, struct text *out)
{
    text_clear(out);
    for (size_t i = 0; i < grid->count; i++) {
        if (axes >> i & 1) {
            text_printf(out, "%s%s", out->length > 0 ? " " : "", grid->axes[i].name);
        }
    }
}

static bool is_learner(const struct grid_axis *axis)
{
    return strcmp(axis->name, KEY_METHOD) == 0;
}

static void describe_value(const struct grid_axis *axis, size_t position, struct text *out)
{
    if (axis->words) {
        text_printf(out, " %s=%s", axis->name, axis->words[position]);
    } else {
        text_printf(out, " %s=%s", axis->name, format_number(axis->numbers[position], 10).text);
    }
}

void grid_describe_cell(const struct grid *grid, size_t cell, struct text *out)
{
    for (size_t i = 0; i < grid->count; i++) {
        const struct grid_axis *axis = &grid->axes[i];
        if (is_learner(axis)) {
            text_add(out, axis->words[axis_position(axis, cell)]);
        } else if (axis->count > 1) {
            describe_value(axis, axis_position(axis, cell), out);
        }
    }
}

void grid_describe_constants(const struct grid *grid, struct text *out)
{
    for (size_t i = 0; i < grid->count; i++) {
        if (grid->axes[i].count == 1 && !is_learner(&grid->axes[i]) &&
            strcmp(grid->axes[i].name, KEY_DATASET) != 0) {
            describe_value(&grid->axes[i], 0, out);
        }
    }
}

/* How well `axis` suits a plot's horizontal axis. A longer list of numbers suits it better, any
 * list of numbers beats a list of words, and the words of an option beat the methods. */
static size_t horizontal_merit(const struct grid_axis *axis)
{
    if (axis->count == 1) {
        return 0;
    }
    if (axis->words) {
        return is_learner(axis) ? 1 : 2;
    }
    return 1 + axis->count;
}

void grid_mark_keys(const struct grid *grid, struct table *table)
{
    for (size_t i = 0; i < grid->count; i++) {
        results_give_role(table, grid->axes[i].name, ROLE_KEY);
    }
}

void grid_hint(const struct grid *grid, struct table_hints *hints)
{
    if (grid->count == 0) {
        return;
    }
    const struct grid_axis *x = &grid->axes[0];
    for (size_t i = 1; i < grid->count; i++) {
        if (horizontal_merit(&grid->axes[i]) > horizontal_merit(x)) {
            x = &grid->axes[i];
        }
    }
    struct text by = {0};
    for (size_t i = 0; i < grid->count; i++) {
        const struct grid_axis *axis = &grid->axes[i];
        if (axis != x && (axis->count > 1 || is_learner(axis))) {
            text_printf(&by, "%s%s", by.length > 0 ? "," : "", axis->name);
        }
    }
    table_hint(&hints->x, x->name);
    table_hint(&hints->xlabel, key_label(x->name));
    table_hint(&hints->by, by.length > 0 ? text_string(&by) : NULL);
    table_hint(&hints->style, x->words || x->count == 1 ? "points" : NULL);
    text_free(&by);
}

const char *key_label(const char *key)
{
    static const struct {
        const char *key, *label;
    } labels[] = {
        {"eps", "privacy parameter ε"},
        {"delta", "privacy parameter δ"},
        {"n", "private rows n"},
        {"m", "public rows m"},
        {"public", "public rows m"},
        {"data.public", "public rows in the split"},
        {"dataset", "data set"},
        {"d", "dimension d"},
        {"degree", "degree of the polynomial"},
        {"k", "committee size k"},
        {"gamma", "margin γ"},
        {"mu", "distance of each cluster from the origin, μ"},
        {"flip", "chance that a label is flipped"},
        {"shift", "shift of the public rows"},
        {"radius", "clipping radius R"},
        {"angle", "starting angle to w*"},
        {"alpha", "excess error α"},
        {"beta", "failure probability β"},
        {"error", "target error"},
        {"weak", "target error before the public stage"},
        {"tau", "tolerance τ"},
        {"vc", "VC dimension"},
    };
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        if (strcmp(labels[i].key, key) == 0) {
            return labels[i].label;
        }
    }
    return key;
}
