/* Tabulates a loss's derivative beside its polynomials. */
#include "study/theory/approximation.h"

#include "base/work.h"
#include "study/sweep/axes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Adds the column of one degree, its name to `names`, and its largest error to `gaps`. */
static bool add_polynomial(struct table *table, const struct surrogate *surrogate, size_t degree,
                           struct text *names, struct text *gaps, struct error *err)
{
    char name[32];
    snprintf(name, sizeof name, "degree%zu", degree);
    if (table_find(table, name)) {
        return true;
    }
    const struct column *column = table_put_column(table, name, COLUMN_NUMBER, err);
    if (!column) {
        return false;
    }
    const double *u = table->columns[0].numbers, *derivative = table->columns[1].numbers;
    struct polynomial polynomial;
    surrogate_polynomial(surrogate, degree, &polynomial);
    double gap = 0;
    for (size_t i = 0; i < table->rows; i++) {
        if (!cancel_poll(err)) {
            return false;
        }
        column->numbers[i] = polynomial_value(&polynomial, u[i]);
        gap = fmax(gap, fabs(column->numbers[i] - derivative[i]));
    }
    text_printf(names, ",%s", name);
    text_printf(gaps, "%s%s at degree %zu", gaps->length > 0 ? ", " : "",
                format_number(gap, 2).text, degree);
    return true;
}

static void add_hints(struct table *table, const struct loss *loss, const char *names,
                      const char *gaps)
{
    const char *subject = "Chebyshev polynomials for the logistic loss at scale";
    if (loss->kind == LOSS_HINGE) {
        subject = "Bernstein polynomials for the hinge loss with its kink at";
    }
    char *title = text_format("%s %s", subject, format_number(loss->scale, 4).text);
    char *note = text_format("The largest gap from the derivative is %s.", gaps);
    table_hint(&table->hints.title, title);
    table_hint(&table->hints.note, note);
    table_hint(&table->hints.x, "u");
    table_hint(&table->hints.y, names);
    table_hint(&table->hints.xlabel, "margin u");
    table_hint(&table->hints.ylabel, "derivative of the loss");
    table_hint(&table->hints.style, "lines");
    free(title);
    free(note);
}

struct table *approximation_table(const struct surrogate *surrogate, const double *degrees,
                                  size_t degree_count, size_t points, struct error *err)
{
    struct table *table = table_new();
    bool ok = true;
    for (size_t i = 0; ok && i < points; i++) {
        const double last = (double)(points - 1), u = (2 * (double)i - last) / last;
        const struct cell cells[] = {
            {"u", .number = u},
            {"derivative", .number = surrogate->derivative(&surrogate->loss, u)}};
        ok = table_append(table, cells, 2, err);
    }
    struct text names = {0}, gaps = {0};
    text_add(&names, "derivative");
    for (size_t i = 0; ok && i < degree_count; i++) {
        ok = add_polynomial(table, surrogate, (size_t)round(degrees[i]), &names, &gaps, err);
    }
    add_hints(table, &surrogate->loss, text_string(&names), text_string(&gaps));
    text_free(&names);
    text_free(&gaps);
    return table_or_null(table, ok);
}
