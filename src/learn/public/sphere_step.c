/* A gradient step along the unit sphere, gathered from a batch of rows. */
#include "learn/public/sphere_step.h"

#include "numeric/vector.h"

const struct option_spec sphere_option_printed = {
    "printed",
    .type = OPTION_CHOICE,
    .choices = option_no_yes,
    .help = "run Algorithm 2 or 4 exactly as printed, without nldp's changes",
};

bool sphere_init(struct sphere_step *sphere, struct learner *learner, const struct points *training,
                 bool printed, struct error *err)
{
    const size_t coordinates = training->count * training->d;
    sphere->scale = 1;
    if (!printed) {
        sphere->scale = sqrt((double)coordinates) * vector_clip_factor(training->x, coordinates, 0);
    }
    if (!learner_numbers(learner, &sphere->pull, training->d, "a gradient", err) ||
        !learner_numbers(learner, &sphere->pulled, training->d, "a gradient", err) ||
        !learner_halfspace(learner, &sphere->model, training->d, err)) {
        return false;
    }
    sphere->model.w[0] = 1;
    learner->model = &sphere->model;
    return true;
}

void sphere_margins(const struct sphere_step *sphere, const struct batch *rows, double *margins)
{
    batch_dots(rows, sphere->model.w, margins);
    vector_scale(margins, sphere->scale, margins, rows->count);
}

void sphere_begin(struct sphere_step *sphere)
{
    vector_zero(sphere->pull, sphere->model.d);
}

void sphere_pull(struct sphere_step *sphere, const struct batch *rows, const double *weights)
{
    double factors[SPHERE_ROWS];
    vector_scale(factors, sphere->scale, weights, rows->count);
    batch_add(rows, factors, sphere->pull);
}

void sphere_take_step(struct sphere_step *sphere, double rate)
{
    const size_t d = sphere->model.d;
    double *w = sphere->model.w;
    double *pull = sphere->pull;
    vector_add(pull, -vector_dot(pull, w, d), w, d);
    sphere->turn = atan(rate * vector_norm(pull, d)) * 180 / M_PI;
    vector_add(w, rate, pull, d);
    vector_normalise(w, d);
    sphere->rate = rate;

    /* The two buffers change places, so that this step's pull is kept for sphere_publish. */
    sphere->pull = sphere->pulled;
    sphere->pulled = pull;
}

void sphere_publish(const struct sphere_step *sphere, size_t batch, struct named_values *out)
{
    const size_t d = sphere->model.d;
    publish_number(out, BY_SERVER, "scale", sphere->scale, "each row is multiplied by this");
    if (sphere->rate > 0) {
        double *g = publish_room(out, d);
        if (g) {
            vector_scale(g, -1 / (double)batch, sphere->pulled, d);
        }
        publish_vector(out, BY_SERVER, "g", g, d, "the gradient along the sphere");
        publish_number(out, BY_ALL, "eta", sphere->rate * (double)batch, "the step size");
        publish_number(out, BY_SERVER, "turn", sphere->turn, "of w in this step, in degrees");
    }
    publish_model(out, BY_SERVER, "w", &sphere->model, "the iterate");
}
