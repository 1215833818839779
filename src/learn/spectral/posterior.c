/* The Gauss-Newton search that posterior.h describes. Each step aims at the least point that F
 * would have if μ were linear, and halves its length until F does not rise. */
#include "learn/spectral/posterior.h"

#include "base/memory.h"
#include "numeric/batch.h"
#include "numeric/vector.h"

enum { MOST_TRIES = 10 };

static const double ENOUGH_FALL = 0.01; /* F is a χ², in which less than this is negligible */

/* Returns the next `count` numbers of a block, and moves `*room` past them. */
static double *take(double **room, size_t count)
{
    *room += count;
    return *room - count;
}

/* Replaces the k × k `matrix` by its Cholesky factor. */
static bool factor(double *matrix, size_t k, struct error *err)
{
    bool definite = false;
    if (!matrix_cholesky(matrix, k, &definite, err)) {
        return false;
    }
    if (!definite) {
        return error_set(
            err, "the covariance of the private mean is singular, to rounding; try a smaller eps=");
    }
    return true;
}

bool posterior_init(struct posterior *self, const struct posterior_problem *problem,
                    struct error *err)
{
    const size_t m = problem->psi.rows, size = problem->psi.columns, k = problem->phi.columns;
    double *room = memory_alloc(k * (3 * k + 2 * size + m + 3) + 4 * size + 2 * m, sizeof *room,
                                "the server's work", err);
    if (!room) {
        return false;
    }
    self->problem = *problem;
    self->V = take(&room, k * k);
    self->V_factor = take(&room, k * k);
    self->system = take(&room, k * k);
    self->J = take(&room, k * size);
    self->next_J = take(&room, k * size);
    self->target = take(&room, size);
    self->next_target = take(&room, size);
    self->weighted = take(&room, m * k);
    self->residual = take(&room, k);
    for (int i = 0; i < 2; i++) {
        struct guess *guess = i == 0 ? &self->now : &self->trial;
        guess->w = take(&room, size);
        guess->mu = take(&room, k);
        guess->labels = take(&room, m);
    }
    if (!matrix_multiply(self->V, (struct matrix){problem->phi.x, m, k, true}, problem->phi, err)) {
        return false;
    }
    vector_scale(self->V, problem->sampling / (double)m, self->V, k * k);
    for (size_t j = 0; j < k; j++) {
        self->V[j * k + j] += problem->noise;
    }
    vector_copy(self->V_factor, self->V, k * k);
    return factor(self->V_factor, k, err);
}

/* Sets `*F` to the objective at `guess`, whose w and μ are known. */
static bool find_F(struct posterior *self, const struct guess *guess, double *F, struct error *err)
{
    const size_t k = self->problem.phi.columns;
    vector_mix(self->residual, 1, self->problem.M, -1, guess->mu, k);
    if (!matrix_solve((struct matrix){self->V_factor, k, k, false}, self->residual, 1, err)) {
        return false;
    }
    *F = vector_dot(self->residual, self->residual, k) +
         vector_dot(guess->w, guess->w, self->problem.psi.columns);
    return true;
}

/* Makes self->trial the point that lies the share `eta` of the way to the target. */
static bool try_share(struct posterior *self, double eta, struct error *err)
{
    const struct matrix psi = self->problem.psi, phi = self->problem.phi;
    struct guess *trial = &self->trial;
    vector_mix(trial->w, 1 - eta, self->now.w, eta, self->next_target, psi.columns);
    batch_dots(&(struct batch){psi.x, psi.rows, psi.columns, NULL}, trial->w, trial->labels);
    vector_zero(trial->mu, phi.columns);
    for (size_t i = 0; i < psi.rows; i++) {
        trial->labels[i] = tanh(trial->labels[i]);
        vector_add(trial->mu, trial->labels[i] / (double)psi.rows, phi.x + i * phi.columns,
                   phi.columns);
    }
    return find_F(self, trial, &trial->F, err);
}

/* Finds the step's J = mean (1 - tanh²⟨w,ψ⟩)·φψᵀ, and its target Jᵀ(JJᵀ + V)⁻¹(M - μ + Jw). */
static bool aim(struct posterior *self, struct error *err)
{
    const struct matrix psi = self->problem.psi, phi = self->problem.phi;
    const size_t m = psi.rows, size = psi.columns, k = phi.columns;
    for (size_t i = 0; i < m; i++) {
        const double slope = 1 - self->now.labels[i] * self->now.labels[i];
        vector_scale(self->weighted + i * k, slope / (double)m, phi.x + i * k, k);
    }
    const struct matrix J = {self->next_J, k, size, false};
    if (!matrix_multiply(self->next_J, (struct matrix){self->weighted, m, k, true}, psi, err) ||
        !matrix_multiply(self->system, J, (struct matrix){J.x, k, size, true}, err)) {
        return false;
    }
    vector_add(self->system, 1, self->V, k * k);
    batch_dots(&(struct batch){J.x, k, size, NULL}, self->now.w, self->residual);
    vector_add(self->residual, 1, self->problem.M, k);
    vector_add(self->residual, -1, self->now.mu, k);
    return factor(self->system, k, err) &&
           matrix_solve((struct matrix){self->system, k, k, false}, self->residual, 1, err) &&
           matrix_solve((struct matrix){self->system, k, k, true}, self->residual, 1, err) &&
           matrix_multiply(self->next_target, (struct matrix){self->residual, 1, k, false}, J, err);
}

bool posterior_step(struct posterior *self, struct error *err)
{
    double before = 0, eta = 0;
    if (!find_F(self, &self->now, &before, err) || !aim(self, err)) {
        return false;
    }
    for (int tries = 0; tries < MOST_TRIES && eta == 0; tries++) {
        if (!try_share(self, ldexp(1, -tries), err)) {
            return false;
        }
        if (self->trial.F <= before) {
            eta = ldexp(1, -tries);
        }
    }
    self->now.F = before;
    if (eta > 0) {
        const struct guess spare = self->now;
        self->now = self->trial;
        self->trial = spare;
    }
    const size_t size = self->problem.psi.columns;
    vector_copy(self->J, self->next_J, self->problem.phi.columns * size);
    vector_copy(self->target, self->next_target, size);
    self->eta = eta;
    self->fall = before - self->now.F;
    self->converged = self->fall < ENOUGH_FALL;
    return true;
}

void posterior_free(struct posterior *self)
{
    memory_free(self->V);
    *self = (struct posterior){0};
}
