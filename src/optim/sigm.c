/* SIGM's update, line by line.
 *
 * With d(x) = ‖x‖²/2 on the unit ball, each argmin of Algorithm 7 is a projection, and the past
 * gradients are needed only as one weighted sum. */
#include "optim/sigm.h"

#include "base/memory.h"
#include "numeric/vector.h"

bool sigm_init(struct sigm *sigm, size_t d, struct error *err)
{
    double *room = memory_alloc(7 * d, sizeof *room, "the optimiser", err);
    *sigm = (struct sigm){.d = d, .x = room, .order = 1, .room = room};
    if (!room) {
        return false;
    }
    sigm->y = room + d;
    sigm->z = room + 2 * d;
    sigm->sum = room + 3 * d;
    sigm->last = (struct sigm_turn){.z = room + 4 * d, .x = room + 5 * d, .x_hat = room + 6 * d};
    return true;
}

void sigm_free(struct sigm *sigm)
{
    memory_free(sigm->room);
    *sigm = (struct sigm){0};
}

/* alpha_at and beta_at return the paper's αᵢ and βᵢ. At the usual order, 1, their powers are 0 and
 * 1/2, and both avoid pow, which would be a large part of the cost of a step. */
static double alpha_at(const struct sigm *sigm, double i)
{
    const double q = sigm->order;
    return (q == 1 ? 1 : pow((i + q) / q, q - 1)) / sigm->a;
}

static double beta_at(const struct sigm *sigm, double i)
{
    const double q = sigm->order;
    const double growth = q == 1 ? sqrt(i + 2) : pow(i + q + 1, (2 * q - 1) / 2);
    return sigm->smoothness + sigm->b * sigm->noise * growth;
}

/* τₖ = αₖ₊₁/Bₖ₊₁, where B = aα². The paper prints it as η. */
static double tau(const struct sigm *sigm)
{
    return 1 / (sigm->a * sigm->alpha);
}

/* Sets the constants of the sequences, and carries out line 3. */
static void first_update(struct sigm *sigm, const double *gradient)
{
    const double q = sigm->order;
    sigm->a = pow(2, (2 * q - 1) / 2);
    sigm->b = pow(2, (5 - 2 * q) / 4) * pow(q, (1 - 2 * q) / 2);
    sigm->weight = sigm->alpha = alpha_at(sigm, 0);
    sigm->beta = beta_at(sigm, 0);
    vector_scale(sigm->sum, sigm->weight, gradient, sigm->d);
    vector_scale(sigm->y, -1 / sigm->beta, sigm->sum, sigm->d);
    vector_clip(sigm->y, sigm->y, sigm->d, 1);
}

VECTORISED(update, (struct sigm * sigm, const double *gradient), (sigm, gradient))
{
    const size_t d = sigm->d;
    if (sigm->updates == 0) {
        first_update(sigm, gradient);
    } else {
        /* Lines 8 to 10. Since B·τ = α, lines 9 and 10 together move y by α/A toward x̂. */
        double *x_hat = sigm->last.x_hat;
        vector_mix(x_hat, 1, sigm->z, -sigm->alpha / sigm->beta, gradient, d);
        sigm->weight += sigm->alpha;
        const double share = sigm->alpha / sigm->weight;
        vector_mix(sigm->y, 1 - share, sigm->y, share * vector_clip_factor(x_hat, d, 1), x_hat, d);
        vector_add(sigm->sum, sigm->alpha, gradient, d);
    }

    /* `last` keeps this turn's z and x for the debugger. The next z and x reuse the memory of the
     * turn before. */
    const struct sigm_turn older = sigm->last;
    sigm->last = (struct sigm_turn){sigm->z, sigm->x, older.x_hat, sigm->alpha, sigm->beta};
    sigm->z = older.z;
    sigm->x = older.x;

    /* Lines 5 and 6, for the next gradient. */
    const double k = (double)sigm->updates++;
    sigm->alpha = alpha_at(sigm, k + 1);
    sigm->beta = beta_at(sigm, k);
    vector_scale(sigm->z, -vector_clip_factor(sigm->sum, d, sigm->beta), sigm->sum, d);
    vector_mix(sigm->x, tau(sigm), sigm->z, 1 - tau(sigm), sigm->y, d);
}

void sigm_update(struct sigm *sigm, const double *gradient)
{
    update(sigm, gradient);
}
