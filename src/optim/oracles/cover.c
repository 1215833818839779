/* Covers, listed and priced by the oracle of their class. */
#include "optim/oracles/oracle_type.h"

#include "base/memory.h"
#include "base/work.h"

static bool fits(const struct hypothesis_class *class, size_t rows)
{
    return oracle_type_for(class)->labellings(class, (double)rows) <= COVER_MAX_SIZE;
}

/* Returns the most rows whose cover fits, by bisection, given that one row fits and `rows` do
 * not. */
static size_t most_rows_that_fit(const struct hypothesis_class *class, size_t rows)
{
    size_t most = 1;
    while (rows - most > 1) {
        const size_t middle = most + (rows - most) / 2;
        if (fits(class, middle)) {
            most = middle;
        } else {
            rows = middle;
        }
    }
    return most;
}

bool cover_admits(const struct hypothesis_class *class, size_t rows, struct error *err)
{
    const struct oracle_type *type = oracle_type_for(class);
    if (!type->list) {
        return error_blame(err, "class", "the oracle of class=%s cannot list a cover; use ftpl",
                           class->type->name);
    }
    if (fits(class, rows)) {
        return true;
    }
    const bool fewer_rows_fit = fits(class, 1);
    const char *sets_the_size = class->type->options ? class->type->options[0]->name : "class";
    error_blame(err, fewer_rows_fit ? "m" : sets_the_size,
                "the cover could hold %s hypotheses, and the limit is %s",
                format_number(type->labellings(class, (double)rows), 3).text,
                format_count(COVER_MAX_SIZE).text);
    if (fewer_rows_fit) {
        error_append(err, "; m=%zu would fit", most_rows_that_fit(class, rows));
    } else if (type->suggest_smaller_cover) {
        type->suggest_smaller_cover(class, rows, err);
    }
    return false;
}

/* Makes room for the most hypotheses that so many rows can need. A cover may hold millions, so
 * their weights and numbers go in two large blocks, and not in a small block each. */
static bool reserve(struct cover *cover, size_t rows, struct error *err)
{
    const struct hypothesis_class *class = &cover->class;
    const struct oracle_type *type = oracle_type_for(class);
    const size_t most = (size_t)type->labellings(class, (double)rows);
    cover->hypotheses = memory_alloc(most, sizeof *cover->hypotheses, "the cover", err);
    if (!cover->hypotheses) {
        return false;
    }
    cover->capacity = most;
    if (type->most_numbers) {
        cover->numbers_each = type->most_numbers(class, rows);
        cover->numbers = memory_alloc(most, cover->numbers_each * sizeof(double), "the cover", err);
        if (!cover->numbers) {
            return false;
        }
    }
    if (type->model->vectors == VECTORS_ONE) {
        cover->weights = memory_alloc(most, class->d * sizeof(double), "the cover", err);
        return cover->weights != NULL;
    }
    return true;
}

bool cover_build(struct cover *cover, const struct hypothesis_class *class,
                 const struct points *points, struct error *err)
{
    *cover = (struct cover){.class = *class};
    if (!cover_admits(class, points->count, err)) {
        return false;
    }
    struct oracle *oracle = oracle_prepare(class, &(struct oracle_rows){.extra = *points}, err);
    const bool ok =
        oracle && reserve(cover, points->count, err) && oracle->type->list(oracle, cover, err);
    oracle_destroy(oracle);
    if (!ok) {
        cover_free(cover);
    }
    return ok;
}

/* Puts into `costs` the cost of the rows that each hypothesis labels +1. */
static bool price(struct oracle *oracle, const struct cover *cover, double *costs,
                  struct error *err)
{
    if (oracle->type->price) {
        return oracle->type->price(oracle, cover, costs, err);
    }
    for (size_t i = 0; i < cover->size; i++) {
        if (!cancel_poll(err)) {
            return false;
        }
        costs[i] = oracle_cost_of(oracle, &cover->hypotheses[i]);
    }
    return true;
}

bool cover_losses(const struct cover *cover, const struct oracle_rows *rows,
                  const struct oracle_query *query, double *losses, struct error *err)
{
    struct oracle *oracle = oracle_prepare(&cover->class, rows, err);
    if (!oracle) {
        return false;
    }
    oracle_set_costs(oracle, query);
    const bool ok = price(oracle, cover, losses, err);
    for (size_t i = 0; ok && i < cover->size; i++) {
        losses[i] += oracle->floor;
    }
    oracle_destroy(oracle);
    return ok;
}

void cover_free(struct cover *cover)
{
    memory_free(cover->hypotheses);
    memory_free(cover->weights);
    memory_free(cover->numbers);
    words_free(&cover->fingerprints);
    *cover = (struct cover){0};
}
