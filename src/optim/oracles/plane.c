/* The exact oracle for halfspaces in the plane: sort the rows by angle, then sweep the boundary
 * through half a turn, facing each way.
 *
 * Because ⟨w,x⟩ = 0 counts as +1, the gaps between rows are not the only cases. A boundary through
 * two opposite rows labels both +1, which no gap does, and w = 0 labels every row +1. */
#include "optim/oracles/halfspace.h"

#include "base/memory.h"
#include "base/work.h"
#include "numeric/vector.h"
#include "optim/oracles/lines.h"

enum { CELLS_PER_POLL = 1 << 16 };

/* The oracle's record. Each row lies on a line through the origin, and is forward or backward on
 * that line, as lines.h says. */
struct plane {
    struct oracle base;
    struct lines lines;
    double *forward;  /* forward[k] is the cost of the forward rows on lines 0 to k - 1 */
    double *backward; /* likewise for the backward rows */
    double origin;    /* the cost of the zero rows, which are always +1 */
};

/* A cell is the set of the vectors w that label the rows in one way. */
struct cell {
    size_t line; /* the boundary lies in the gap before this line, */
    bool on_it;  /* or on the line */
    int facing;  /* the label of the forward rows on later lines; 0 for w = 0 */
};

static bool prepare(struct oracle *oracle, struct error *err)
{
    struct plane *self = (struct plane *)oracle;
    if (!lines_sort(&self->lines, oracle, err)) {
        return false;
    }
    self->forward = memory_alloc(self->lines.count + 1, sizeof(double), "the oracle's sums", err);
    self->backward = memory_alloc(self->lines.count + 1, sizeof(double), "the oracle's sums", err);
    return self->forward && self->backward;
}

static void release(struct oracle *oracle)
{
    struct plane *self = (struct plane *)oracle;
    lines_free(&self->lines);
    memory_free(self->forward);
    memory_free(self->backward);
}

/* Fills in `forward`, `backward` and `origin` from the costs of the current call. */
static void sum_costs(struct plane *self)
{
    const struct lines *lines = &self->lines;
    vector_zero(self->forward, lines->count + 1);
    vector_zero(self->backward, lines->count + 1);
    self->origin = 0;
    for (size_t i = 0; i < self->base.count; i++) {
        if (lines->side_of_row[i] == 0) {
            self->origin += self->base.costs[i];
        } else {
            double *sums = lines->side_of_row[i] > 0 ? self->forward : self->backward;
            sums[(size_t)lines->of_row[i] + 1] += self->base.costs[i];
        }
    }
    for (size_t k = 1; k <= lines->count; k++) {
        self->forward[k] += self->forward[k - 1];
        self->backward[k] += self->backward[k - 1];
    }
}

/* Returns the cost of the rows that `cell` labels +1. */
static double cell_cost(const struct plane *self, struct cell cell)
{
    const size_t end = self->lines.count;
    if (cell.facing == 0) {
        return self->origin + self->forward[end] + self->backward[end];
    }
    const double *later = cell.facing > 0 ? self->forward : self->backward;
    const double *earlier = cell.facing > 0 ? self->backward : self->forward;
    return self->origin + (later[end] - later[cell.line]) + earlier[cell.line + cell.on_it];
}

/* Returns the label that `cell` gives to row number `row`. A row on the boundary gets +1. */
static double cell_label(const struct lines *lines, struct cell cell, size_t row)
{
    const size_t line = lines->of_row[row];
    int order = 1; /* the row's line comes after the boundary, */
    if (line < cell.line) {
        order = -1; /* or before it, */
    } else if (line == cell.line && cell.on_it) {
        order = 0; /* or is the boundary */
    }
    return order * cell.facing * lines->side_of_row[row] >= 0 ? 1 : -1;
}

static bool has_opposite_rows(const struct row_line *line)
{
    return line->forward && line->backward;
}

/* Says whether some w other than 0 labels every row +1. That is so if the lines before some
 * boundary have rows on one side only, and the lines after it on the other side only. */
static bool fit_in_a_halfspace(const struct lines *lines)
{
    for (int facing = -1; facing <= 1; facing += 2) {
        const struct row_line *line = lines->items, *end = line + lines->count;
        while (line < end && !(facing > 0 ? line->forward : line->backward)) {
            line++;
        }
        if (line < end && has_opposite_rows(line)) {
            line++; /* the boundary can lie on this one */
        }
        while (line < end && !(facing > 0 ? line->backward : line->forward)) {
            line++;
        }
        if (line == end && lines->count > 0) {
            return true;
        }
    }
    return false;
}

/* Puts into `cell` the cell of that `number`. Cells are numbered from 0 to 4·lines: first the gaps
 * and then the lines, each facing both ways, and last w = 0. Returns false for a cell that labels
 * the rows as an earlier cell does. */
static bool cell_numbered(const struct lines *lines, size_t number, struct cell *cell)
{
    if (number == 4 * lines->count) {
        *cell = (struct cell){0};
        return !fit_in_a_halfspace(lines);
    }
    const bool on_it = number / 2 >= lines->count;
    *cell = (struct cell){number / 2 - (on_it ? lines->count : 0), on_it, number % 2 ? -1 : 1};
    if (!on_it) {
        return true;
    }
    return has_opposite_rows(&lines->items[cell->line]) && (lines->count > 1 || cell->facing > 0);
}

/* Puts `direction` into `out` with a length near 1. It scales by a power of two, which keeps the
 * direction exact. */
static void rescale(struct direction direction, double *out)
{
    const int exponent = ilogb(fmax(fabs(direction.x), direction.y));
    out[0] = ldexp(direction.x, -exponent);
    out[1] = ldexp(direction.y, -exponent);
}

/* Puts into `w` the vector in the middle of `cell`. */
static void cell_middle(const struct lines *lines, struct cell cell, double *w)
{
    if (cell.facing == 0) {
        vector_zero(w, 2);
        return;
    }
    double a[2], b[2];
    rescale(lines->items[cell.line].direction, b);
    if (cell.on_it) {
        w[0] = -cell.facing * b[1];
        w[1] = cell.facing * b[0];
        return;
    }
    rescale(lines->items[(cell.line > 0 ? cell.line : lines->count) - 1].direction, a);
    vector_scale(a, (cell.line > 0 ? 1 : -1) / vector_norm(a, 2), a, 2);
    vector_normalise(b, 2);
    /* Both the chord b - a and the quarter turn of a + b are normal to the bisector. The first
     * vanishes in a narrow gap and the second in a wide one, but never their sum. */
    w[0] = cell.facing * (b[0] - a[0] - (a[1] + b[1]));
    w[1] = cell.facing * (b[1] - a[1] + (a[0] + b[0]));
    vector_normalise(w, 2);
}

/* Says whether `model` gives every row the label that `cell` does. */
static bool labels_as(const struct plane *self, const struct model *model, struct cell cell)
{
    for (size_t i = 0; i < self->base.count; i++) {
        if (model_label(model, oracle_row(&self->base, i)) != cell_label(&self->lines, cell, i)) {
            return false;
        }
    }
    return true;
}

/* Gives `model` weights that label the rows as `cell` does. In a gap as narrow as a rounding error
 * the middle may fail to, so both ends of the gap are tried too. If all three fail, it keeps the
 * middle and returns false. */
static bool represent(const struct plane *self, struct cell cell, struct model *model)
{
    struct cell on_line_before = {cell.line - 1, true, cell.facing};
    if (cell.line == 0) { /* half a turn before the first line comes the last */
        on_line_before = (struct cell){self->lines.count - 1, true, -cell.facing};
    }
    const struct cell tries[] = {cell, {cell.line, true, cell.facing}, on_line_before};
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        cell_middle(&self->lines, tries[i], model->w);
        if (labels_as(self, model, cell)) {
            return true;
        }
    }
    cell_middle(&self->lines, cell, model->w);
    return false;
}

static bool solve(struct oracle *oracle, const struct oracle_query *query,
                  struct oracle_answer *answer, struct error *err)
{
    struct plane *self = (struct plane *)oracle;
    sum_costs(self);
    struct cell best = {0}, cell;
    double least = INFINITY;
    for (size_t number = 0; number <= 4 * self->lines.count; number++) {
        if (number % CELLS_PER_POLL == 0 && !cancel_poll(err)) {
            return false;
        }
        if (cell_numbered(&self->lines, number, &cell) && cell_cost(self, cell) < least) {
            least = cell_cost(self, cell);
            best = cell;
        }
    }
    answer->exact = represent(self, best, &answer->model);
    for (size_t j = 0; query->found_labels && j < oracle->rows.extra.count; j++) {
        query->found_labels[j] = cell_label(&self->lines, best, oracle->rows.sample.count + j);
    }
    return true;
}

/* Each line gives two cells, and w = 0 may give one more. A line with opposite rows gives two
 * further cells, but it also uses up a second row. */
static double labellings(const struct hypothesis_class *class, double rows)
{
    (void)class;
    return 2 * rows + 1;
}

static bool list(struct oracle *oracle, struct cover *cover, struct error *err)
{
    const struct lines *lines = &((const struct plane *)oracle)->lines;
    double w[2];
    const struct model halfspace = {.type = &model_halfspace, .d = 2, .members = 1, .w = w};
    for (size_t number = 0; number <= 4 * lines->count; number++) {
        if (number % CELLS_PER_POLL == 0 && !cancel_poll(err)) {
            return false;
        }
        struct cell cell;
        if (cell_numbered(lines, number, &cell)) {
            cell_middle(lines, cell, w);
            cover_add(cover, &halfspace);
        }
    }
    return true;
}

/* Returns the cell that `w` belongs to, by bisection. A boundary past the last line counts as being
 * in the gap before line number `lines->count`. */
static struct cell cell_holding(const struct lines *lines, const double *w)
{
    struct direction boundary;
    struct cell cell = {.facing = direction_of(w[1], -w[0], &boundary)};
    for (size_t end = lines->count; cell.facing != 0 && cell.line < end;) {
        const size_t middle = cell.line + (end - cell.line) / 2;
        const int order = direction_compare(lines->items[middle].direction, boundary);
        if (order < 0) {
            cell.line = middle + 1;
        } else {
            end = middle;
            cell.on_it = order == 0;
        }
    }
    return cell;
}

static bool price(struct oracle *oracle, const struct cover *cover, double *costs,
                  struct error *err)
{
    struct plane *self = (struct plane *)oracle;
    sum_costs(self);
    for (size_t i = 0; i < cover->size; i++) {
        if (i % CELLS_PER_POLL == 0 && !cancel_poll(err)) {
            return false;
        }
        costs[i] = cell_cost(self, cell_holding(&self->lines, cover->hypotheses[i].w));
    }
    return true;
}

/* Returns the angle of w, or NaN for w = 0, which has none. */
static double position(const struct model *hypothesis)
{
    const double *w = hypothesis->w;
    return w[0] == 0 && w[1] == 0 ? NAN : atan2(w[1], w[0]);
}

static const struct class_curve curve = {"angle", "angle of w, in radians", position};

const struct oracle_type oracle_plane = {
    .size = sizeof(struct plane),
    .model = &model_halfspace,
    .row_bytes = LINES_ROW_BYTES,
    .finds_labels = true,
    .prepare = prepare,
    .release = release,
    .solve = solve,
    .labellings = labellings,
    .list = list,
    .price = price,
    .curve = &curve,
};
