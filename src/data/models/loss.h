/* The losses that learners minimise. */
#ifndef NLDP_DATA_MODELS_LOSS_H
#define NLDP_DATA_MODELS_LOSS_H

#include "data/models/model.h"

/* The formula of a loss, for a prediction f and a label y. */
enum loss_kind {
    LOSS_ZERO_ONE, /* 1 where the sign of f is wrong, and else 0 */
    LOSS_HINGE,    /* max(0, scale - yf) */
    LOSS_LOGISTIC, /* log(1 + e^(-scale·yf)) */
    LOSS_SQUARED,  /* (f - y)²/2 */
    LOSS_HUBER,    /* squared up to |f - y| = scale, then linear */
};

/* A loss, and the way in which a model gives the f that it is applied to. */
struct loss {
    enum loss_kind kind;
    double scale;  /* the constant in the formula of its kind */
    bool clipped;  /* whether a halfspace's f is ⟨w, clip(x)⟩, not ⟨w,x⟩ */
    double radius; /* of that clip; 0 makes every row a unit vector */
};

/* Returns the loss of predicting `f` where the label is `y`. */
double loss_value(const struct loss *loss, double f, double y);

/* Returns the mean loss of `model` over `rows`, or NaN without rows. For a vote it is the mean of
 * the members' losses. */
double loss_mean(const struct loss *loss, const struct model *model, const struct rows *rows);

/* Returns 1/(1 + e^(-u)), without overflow. */
double sigmoid(double u);

#endif
