/* Minimising wᵀHw/2 + ⟨g,w⟩ on a ball is the trust-region problem. Its minimisers are the w with
 * (H + νI)w = -g, where ν ≥ 0 makes H + νI positive semidefinite, and is 0 unless w is on the
 * sphere. In H's eigenbasis that leaves one equation in ν. */
#include "optim/quadratic.h"

#include "numeric/vector.h"

enum { MAX_ROOT_STEPS = 100 };

/* The share of a sum over many rows that may be rounding error. */
#define ROUNDING 1e-12

void quadratic_multiply_add(double *y, const double *matrix, const double *x, size_t d)
{
    for (size_t j = 0; j < d; j++) {
        y[j] += vector_dot(matrix + j * d, x, j + 1);
        vector_add(y, x[j], matrix + j * d, j);
    }
}

/* Returns the least t ≥ 0 at which the vector with entries pull[i]/(curvature[i] + t) lies in the
 * ball. The reciprocal of that vector's norm is concave in t, so Newton's method climbs to the root
 * from any t below it. */
static double least_damping(const double *curvature, const double *pull, size_t d, double bound)
{
    double t = 0;
    for (size_t i = 0; i < d; i++) {
        t = fmax(t, fabs(pull[i]) / bound - curvature[i]);
    }
    for (int steps = 0; steps < MAX_ROOT_STEPS; steps++) {
        double square = 0, decline = 0;
        for (size_t i = 0; i < d; i++) {
            if (pull[i] != 0) {
                const double w = pull[i] / (curvature[i] + t);
                square += w * w;
                decline += w * w / (curvature[i] + t);
            }
        }
        const double next = square > 0 ? t + (sqrt(square) / bound - 1) * square / decline : t;
        if (!(next > t)) {
            break;
        }
        t = next;
    }
    return t;
}

void quadratic_step_on_ball(const struct eigen *hessian, const double *gradient, const double *from,
                            double bound, double *step, double *spare)
{
    const size_t d = hessian->d;
    /* Along each eigenvector: the coordinate of `from`, the eigenvalue plus `lift`, and -g. */
    double *position = spare, *curvature = spare + d, *pull = spare + 2 * d;
    /* A curvature below `flat`, or a pull below `weak`, may be rounding error, and counts as 0. */
    const double flat = ROUNDING * vector_norm(hessian->values, d);
    const double weak = ROUNDING * vector_norm(gradient, d) + flat * bound;
    /* The least ν that makes H + νI positive semidefinite. */
    const double lift = hessian->values[0] < -flat ? -hessian->values[0] : 0;

    for (size_t i = 0; i < d; i++) {
        const double *axis = hessian->vectors + i * d;
        position[i] = vector_dot(axis, from, d);
        curvature[i] = hessian->values[i] + lift;
        pull[i] = hessian->values[i] * position[i] - vector_dot(axis, gradient, d);
        if (curvature[i] <= flat) {
            curvature[i] = 0;
            pull[i] = fabs(pull[i]) > weak ? pull[i] : 0;
        }
    }
    const double damping = least_damping(curvature, pull, d, bound);

    /* A step is summed from differences, so that the axes' rounding errors shrink with it. */
    vector_zero(step, d);
    double room = bound * bound;
    for (size_t i = 0; i < d; i++) {
        const double target = pull[i] != 0 ? pull[i] / (curvature[i] + damping) : 0;
        vector_add(step, target - position[i], hessian->vectors + i * d, d);
        room -= target * target;
    }
    /* If the function curves down along the first eigenvector, and nothing pulls either way along
     * it, the minimiser lies on the sphere in that direction. */
    if (lift > 0 && damping == 0 && room > 0) {
        vector_add(step, sqrt(room), hessian->vectors, d);
    }
}
