/* The curves that reveal=yes shows: ftpl's objective with and without its perturbation. */
#include "learn/central/ftpl.h"

#include "base/memory.h"
#include "numeric/sort.h"
#include "numeric/vector.h"
#include "optim/oracles/cover.h"

/* The curves have a point in each gap between so many private rows, and as many public ones. */
enum { MAX_ANCHORS = 1000 };

static const char the_objective[] = "the objective";

bool ftpl_objective_is_a_curve(const struct hypothesis_class *class)
{
    return class->kind == CLASS_THRESHOLD || (class->kind == CLASS_HALFSPACE && class->d == 2);
}

/* Copies rows taken evenly from `points`, and says how many. */
static size_t take_anchors(const struct points *points, double *out)
{
    const size_t count = size_min(points->count, MAX_ANCHORS);
    for (size_t i = 0; i < count; i++) {
        vector_copy(out + i * points->d, points_at(points, i * points->count / count), points->d);
    }
    return count;
}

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
    class.heuristic = false;
    const bool ok = cover_build(cover, &class, &anchors, err);
    memory_free(x);
    return ok;
}

/* Finite thresholds that stand in for the infinite ones: just below every row, and at the last. */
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

/* Where each hypothesis lies along the curve, in order. A halfspace with w = 0 lies nowhere. */
static size_t place(const struct cover *cover, const struct oracle_rows *rows, struct keyed *order)
{
    double low = 0, high = 0;
    if (cover->class.kind == CLASS_THRESHOLD) {
        find_ends(rows, cover->class.feature, &low, &high);
    }
    size_t count = 0;
    for (size_t i = 0; i < cover->size; i++) {
        const struct model *h = &cover->hypotheses[i];
        if (h->type->cuts) {
            order[count++] = (struct keyed){fmin(fmax(h->low, low), high), i};
        } else if (h->w[0] != 0 || h->w[1] != 0) {
            order[count++] = (struct keyed){atan2(h->w[1], h->w[0]), i};
        }
    }
    return count;
}

static struct table *tabulate(bool threshold, const struct keyed *order, size_t count,
                              const double *plain, const double *perturbed, struct error *err)
{
    const char *position = threshold ? "threshold" : "angle";
    struct table *table = table_new();
    table_hint(&table->hints.title, "what the first oracle call minimises");
    table_hint(&table->hints.note,
               "These curves count errors on private rows, and are not private.");
    table_hint(&table->hints.x, position);
    table_hint(&table->hints.y, "plain,perturbed");
    table_hint(&table->hints.xlabel, threshold ? "threshold" : "angle of w, in radians");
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
            table =
                tabulate(cover->class.kind == CLASS_THRESHOLD, order, count, plain, perturbed, err);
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
