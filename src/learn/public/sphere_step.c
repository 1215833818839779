/* A gradient step along the unit sphere, gathered from a batch of rows. */
#include "learn/public/sphere_step.h"

#include "numeric/vector.h"

const struct option_spec sphere_option_printed = {
    "printed",
    .type = OPTION_CHOICE,
    .choices = option_no_yes,
    .help = "follow the steps of Algorithm 2 or 4 as the paper prints them; add alpha= for its "
            "sizes too",
};
const struct option_spec sphere_option_alpha = {
    "alpha",
    .type = OPTION_NUMBER,
    .min = 1e-9,
    .max = 1,
    .ends = ENDS_OPEN_MAX,
    .computed = "none",
    .help = "the error to aim for; the paper's formulas then set each size that you do not give",
};
const struct option_spec sphere_option_failure = {
    "failure",
    .type = OPTION_NUMBER,
    .min = 1e-100,
    .max = 1,
    .ends = ENDS_OPEN_MAX,
    .number = 0.05,
    .help = "β, the chance of failure in the paper's formulas",
};

bool sphere_is_sized_by_alpha(const struct settings *settings)
{
    return settings_yes(settings, &sphere_option_printed) &&
           settings_has(settings, &sphere_option_alpha);
}

static bool uses_failure(const struct option_context *context)
{
    return sphere_is_sized_by_alpha(context->settings);
}

const struct option_rule sphere_rule_alpha = {
    OPTION_TABLE(&sphere_option_alpha),
    .with = &sphere_option_printed,
    .choices = OPTION_CHOICES("yes"),
};
const struct option_rule sphere_rule_failure = {
    OPTION_TABLE(&sphere_option_failure),
    .holds = uses_failure,
    .when = "with printed=yes and alpha=",
};

bool sphere_check_sizes(double needed, size_t count, const char *kind, struct error *err)
{
    if (needed <= (double)count) {
        return true;
    }
    return error_blame(err, sphere_option_alpha.name,
                       "at this alpha the printed sizes take %s %s rows, and there are only %s",
                       needed < 1e15 ? format_count((size_t)needed).text
                                     : format_number(needed, 3).text,
                       kind, format_count(count).text);
}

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
    const double along = vector_dot(pull, w, d);
    vector_add(pull, -along, w, d);
    double reach = 1; /* of the new w along the old one, before it is scaled */
    const double across = rate * vector_norm(pull, d);
    if (sphere->plain) {
        vector_add(pull, along, w, d);
        reach += rate * along;
    }
    sphere->turn = atan2(across, reach) * 180 / M_PI;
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
        publish_vector(out, BY_SERVER, "g", g, d,
                       sphere->plain ? "the gradient" : "the gradient along the sphere");
        publish_number(out, BY_ALL, "eta", sphere->rate * (double)batch, "the step size");
        publish_number(out, BY_SERVER, "turn", sphere->turn, "of w in this step, in degrees");
    }
    publish_model(out, BY_SERVER, "w", &sphere->model, "the iterate");
}
