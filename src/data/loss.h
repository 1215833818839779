/* The losses that learners minimise. */
#ifndef NLDP_DATA_LOSS_H
#define NLDP_DATA_LOSS_H

#include "data/model.h"

enum loss_kind {
    LOSS_ZERO_ONE,
    LOSS_HINGE,    /* max(0, scale - yf) */
    LOSS_LOGISTIC, /* log(1 + e^(-scale·yf)) */
    LOSS_SQUARED,  /* (f - y)²/2 */
    LOSS_HUBER,    /* squared up to |f - y| = scale, then linear */
};

struct loss {
    enum loss_kind kind;
    double scale;
    bool clipped;  /* whether a halfspace's f is ⟨w, clip(x)⟩, not ⟨w,x⟩ */
    double radius; /* of that clip; 0 makes every row a unit vector */
};

/* The loss of predicting `f` where the label is `y`. */
double loss_value(const struct loss *loss, double f, double y);

/* The mean over the rows, and over the members of a vote. NaN without rows. */
double loss_mean(const struct loss *loss, const struct model *model, const struct rows *rows);

/* 1/(1 + e^(-u)), without overflow. */
double sigmoid(double u);

#endif
