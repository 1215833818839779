/* The value of each loss, on one row and as a mean over many. */
#include "data/models/loss.h"

#include "data/models/vote.h"
#include "numeric/vector.h"

double sigmoid(double u)
{
    const double small = exp(-fabs(u));
    return (u >= 0 ? 1 : small) / (1 + small);
}

/* Returns log(1 + e^u), without overflow. */
static double softplus(double u)
{
    return fmax(u, 0) + log1p(exp(-fabs(u)));
}

double loss_value(const struct loss *loss, double f, double y)
{
    const double miss = fabs(f - y);
    switch (loss->kind) {
    case LOSS_ZERO_ONE:
        if (isnan(f)) {
            return NAN;
        }
        return (f >= 0) != (y > 0);
    case LOSS_HINGE:
        return fmax(0, loss->scale - y * f);
    case LOSS_LOGISTIC:
        return softplus(-loss->scale * y * f);
    case LOSS_SQUARED:
        return miss * miss / 2;
    case LOSS_HUBER:
        if (miss <= loss->scale) {
            return miss * miss / 2;
        }
        return loss->scale * (miss - loss->scale / 2);
    }
    return NAN;
}

/* Returns the mean loss over `rows` of a model that is not a vote. */
static double single_mean(const struct loss *loss, const struct model *model,
                          const struct rows *rows)
{
    double sum = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const double *x = rows_at(rows, i);
        double f = loss->kind == LOSS_ZERO_ONE ? model_label(model, x) : model_score(model, x);
        if (loss->clipped && model->type->scales_with_row && loss->kind != LOSS_ZERO_ONE) {
            f *= vector_clip_factor(x, rows->d, loss->radius);
        }
        sum += loss_value(loss, f, rows->y[i]);
    }
    return rows->count > 0 ? sum / (double)rows->count : NAN;
}

double loss_mean(const struct loss *loss, const struct model *model, const struct rows *rows)
{
    if (!model_is_vote(model)) {
        return single_mean(loss, model, rows);
    }
    double sum = 0;
    for (size_t i = 0; i < model->members; i++) {
        const struct model member = model_member(model, i);
        sum += single_mean(loss, &member, rows);
    }
    return sum / (double)model->members;
}
