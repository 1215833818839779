/* The curves that reveal=yes shows: ftpl's objective with and without its perturbation. */
#include "learn/central/ftpl.h"

#include "base/memory.h"
#include "numeric/sort.h"
#include "numeric/vector.h"
#include "optim/oracles/cover.h"

/* The "anchors" are up to this many private rows and as many public ones. The curves have a point
 * in each gap between anchors. */
enum { MAX_ANCHORS = 1000 };

static const char the_objective[] = "the objective";

/* Copies up to MAX_ANCHORS rows, taken evenly from `points`, into `out`. Returns how many it
 * took. */
static size_t take_anchors(const struct points *points, double *out)
{
    const size_t count = size_min(points->count, MAX_ANCHORS);
    for (size_t i = 0; i < count; i++) {
        vector_copy(out + i * points->d, points_at(points, i * points->count / count), points->d);
    }
    return count;
}

/* Builds `cover` on the anchors of the sample and of the extra rows. */
static bool cover_anchors(struct cover *cover, struct hypothesis_class class,
                          const struct oracle_rows *rows, struct error *err)
{
    const size_t most = size_min(rows->sample.count + rows->extra.count, 2 * (size_t)MAX_ANCHORS);
    double *x = memory_alloc(most, class.d * sizeof *x, the_objective, err);
    if (!x) {
        return false;
    }
    const struct points sample = rows_points(&rows->sample);
    struct points anchors = {x, take_anchors(&sample, x), class.d};
    anchors.count += take_anchors(&rows->extra, x + anchors.count * class.d);
    class.chosen_oracle = NULL; /* only the exact oracle lists covers */
    const bool ok = cover_build(cover, &class, &anchors, err);
    memory_free(x);
    return ok;
}

/* Finds finite thresholds to stand in for the infinite ones: `low` just below every row's value of
 * `feature`, and `high` at the largest value. */
static void find_ends(const struct oracle_rows *rows, size_t feature, double *low, double *high)
{
    const struct points parts[] = {rows_points(&rows->sample), rows->extra};
    *low = INFINITY;
    *high = -INFINITY;
    for (size_t part = 0; part < COUNT_OF(parts); part++) {
        for (size_t i = 0; i < parts[part].count; i++) {
            *low = fmin(*low, points_at(&parts[part], i)[feature]);
            *high = fmax(*high, points_at(&parts[part], i)[feature]);
        }
    }
    *low = nextafter(*low, -INFINITY);
}

/* Puts into `order` the position of each hypothesis that lies on the curve, and returns how many
 * do. The positions of rules on one feature are held between the ends that find_ends gives. */
static size_t place(const struct cover *cover, const struct oracle_rows *rows, struct keyed *order)
{
    const struct class_curve *curve = class_curve(&cover->class);
    double low = -INFINITY, high = INFINITY;
    if (cover->hypotheses[0].type->cuts) {
        find_ends(rows, cover->hypotheses[0].feature, &low, &high);
    }
    size_t count = 0;
    for (size_t i = 0; i < cover->size; i++) {
        const double position = curve->position(&cover->hypotheses[i]);
        if (!isnan(position)) {
            order[count++] = (struct keyed){fmin(fmax(position, low), high), i};
        }
    }
    return count;
}

/* Returns the table of the two objectives, with one row for each distinct position in `order`. */
static struct table *tabulate(const struct class_curve *curve, const struct keyed *order,
                              size_t count, const double *plain, const double *perturbed,
                              struct error *err)
{
    const char *position = curve->column;
    struct table *table = table_new();
    table_hint(&table->hints.title, "what the first oracle call minimises");
    table_hint(&table->hints.note,
               "These curves count errors on private rows, and are not private.");
    table_hint(&table->hints.x, position);
    table_hint(&table->hints.y, "plain,perturbed");
    table_hint(&table->hints.xlabel, curve->label);
    table_hint(&table->hints.ylabel, "weighted errors");
    table_hint(&table->hints.style, "lines");
    for (size_t k = 0; k < count; k++) {
        const struct cell cells[] = {
            {.column = position, .number = order[k].key},
            {.column = "plain", .number = plain[order[k].index]},
            {.column = "perturbed", .number = perturbed[order[k].index]},
        };
        const bool repeat = k > 0 && order[k].key == order[k - 1].key;
        if (!repeat && !table_append(table, cells, COUNT_OF(cells), err)) {
            table_release(table);
            return NULL;
        }
    }
    return table;
}

/* Returns the table of the plain and the perturbed objective at each hypothesis of `cover`. */
static struct table *measure(const struct cover *cover, const struct oracle_rows *rows,
                             const struct oracle_query *query, struct error *err)
{
    double *plain = memory_alloc(cover->size, sizeof *plain, the_objective, err);
    double *perturbed = memory_alloc(cover->size, sizeof *perturbed, the_objective, err);
    struct keyed *order = memory_alloc(cover->size, sizeof *order, the_objective, err);
    const struct oracle_rows sample = {.sample = rows->sample};
    struct table *table = NULL;
    if (plain && perturbed && order && cover_losses(cover, &sample, query, plain, err) &&
        cover_losses(cover, rows, query, perturbed, err)) {
        const size_t count = place(cover, rows, order);
        if (sort_keyed(order, count, err)) {
            table = tabulate(class_curve(&cover->class), order, count, plain, perturbed, err);
        }
    }
    memory_free(plain);
    memory_free(perturbed);
    memory_free(order);
    return table;
}

struct table *ftpl_objective(const struct hypothesis_class *class, const struct oracle_rows *rows,
                             const struct oracle_query *query, const struct model *answer,
                             struct error *err)
{
    struct cover gaps = {0};
    if (!cover_anchors(&gaps, *class, rows, err)) {
        return NULL;
    }
    /* The hypotheses to show are the answer and those of `gaps`, all of them borrowed. */
    struct cover shown = {.class = gaps.class, .size = gaps.size + 1};
    shown.hypotheses = memory_alloc(shown.size, sizeof *shown.hypotheses, the_objective, err);
    struct table *table = NULL;
    if (shown.hypotheses) {
        shown.hypotheses[0] = *answer;
        memcpy(shown.hypotheses + 1, gaps.hypotheses, gaps.size * sizeof *gaps.hypotheses);
        table = measure(&shown, rows, query, err);
    }
    cover_free(&shown);
    cover_free(&gaps);
    return table;
}
