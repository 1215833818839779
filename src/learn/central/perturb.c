/* The Gaussian mechanism on a function's public predictions, and the fit that follows it. */
#include "learn/central/perturb.h"

#include "base/work.h"
#include "numeric/batch.h"
#include "numeric/noise.h"
#include "privacy/accounting/gaussian.h"

#include <stdlib.h>

enum { ROWS_PER_POLL = 1024 };

/* The noise is random sequence 0 of the curator's key. The learner may use the sequences from 1
 * up. */
enum { NOISE_NONCE = 0 };

bool perturb_set_up(struct perturb *perturb, const struct learner_setup *setup, size_t made_up_rows,
                    double slack, struct error *err)
{
    struct curator *curator = &perturb->base;
    const size_t m = curator->public.count + made_up_rows, d = setup->d;
    if (!oracle_admits(&curator->class, curator->private.count + m, err) ||
        !learner_numbers(&curator->base, &perturb->z_rows, m * d, "the clipped public rows", err) ||
        !learner_numbers(&curator->base, &perturb->predictions, m, "the public predictions", err)) {
        return false;
    }
    perturb->z = (struct points){perturb->z_rows, m, d};

    const double delta = settings_number(setup->settings, &option_delta);
    perturb->mu = gaussian_mu(settings_number(setup->settings, &option_eps), delta * (1 - slack));
    char *what = text_format("%s: noisy predictions on the public rows", curator->name);
    curator_charge(curator, what,
                   (struct guarantee){.trust = TRUST_CENTRAL,
                                      .mu = perturb->mu,
                                      .delta = delta * (1 - slack),
                                      .slack = delta * slack});
    free(what);
    return true;
}

void perturb_list(struct listing *out, size_t stage)
{
    list_when(out, stage, EVERY_STEP);
    list_line(out, "5", "σ = √(the rows of Z)·ρ/μ, where μ gives (ε, δ)", "mu sigma");
    list_line(out, "6", "label each row of Z with f(zⱼ) + N(0, σ²)", "true_label noisy label");
    list_when(out, stage + 1, EVERY_STEP);
    list_line(out, "7", "return h, the least-squares fit to those labels", "vc calls h");
}

bool perturb_clip_rows(struct perturb *perturb, struct error *err)
{
    const struct points *public = &perturb->base.public;
    for (size_t j = 0; j < public->count; j++) {
        if (j % ROWS_PER_POLL == 0 && !cancel_poll(err)) {
            return false;
        }
        vector_clip(perturb->z_rows + j * public->d, points_at(public, j), public->d,
                    perturb->base.class.radius);
    }
    return true;
}

/* Returns the noise's standard deviation, which is the predictions' sensitivity √m·ρ over μ. */
static double noise_sd(const struct perturb *perturb)
{
    return sqrt((double)perturb->z.count) * perturb->rho / perturb->mu;
}

bool perturb_add_noise(struct learner *learner, struct error *err)
{
    (void)err;
    struct curator *curator = (struct curator *)learner;
    struct perturb *perturb = (struct perturb *)learner;
    const struct points *z = &perturb->z;
    for (size_t j = 0; j < z->count; j++) {
        perturb->predictions[j] = vector_dot(curator->secret.model.w, points_at(z, j), z->d);
    }
    noise_add_normal(&curator->key, NOISE_NONCE, 0, noise_sd(perturb), perturb->predictions,
                     z->count);
    return true;
}

bool perturb_fit(struct learner *learner, struct error *err)
{
    struct curator *curator = (struct curator *)learner;
    const struct perturb *perturb = (const struct perturb *)learner;
    const struct oracle_rows rows = {.extra = perturb->z};
    const struct oracle_query query = {.labels = perturb->predictions, .weight = 1};
    return curator_call(curator, &rows, &query, &curator->result, err);
}

static void publish_noise(const struct perturb *perturb, struct named_values *out)
{
    const struct points *z = &perturb->z;
    double *exact = publish_secret_room(out, z->count);
    if (exact) {
        batch_dots(&(struct batch){z->x, z->count, z->d, NULL}, perturb->base.secret.model.w,
                   exact);
    }
    publish_number(out, BY_ALL, "sigma", noise_sd(perturb), "the noise in a prediction");
    publish_vector(out, ONLY_CURATOR, "true_label", exact, z->count, "f on each row of Z");
    publish_vector(out, BY_ALL, "noisy", perturb->predictions, z->count, "the same with its noise");
    publish_vector(out, BY_ALL, "label", perturb->predictions, perturb->base.public.count,
                   "noisy predictions on the public rows");
    publish_uses(out, "label", USE_COLUMN | USE_NOISY);
    publish_uses(out, "true_label", USE_NOISELESS);
}

void perturb_publish(const struct learner *learner, struct named_values *out)
{
    const struct perturb *perturb = (const struct perturb *)learner;
    publish_number(out, BY_ALL, "R", perturb->base.class.radius, "the clipping radius");
    publish_number(out, BY_ALL, "mu", perturb->mu, "the sensitivity over the noise");
    if (learner_began(learner, 0)) {
        publish_matrix(out, BY_ALL, "Z", perturb->z, "the clipped public rows");
        publish_number(out, BY_ALL, "rho", perturb->rho, "how far one private row can move f on Z");
    }
    if (learner->stage + 1 >= learner->stage_count) {
        publish_noise(perturb, out);
    }
    curator_publish(learner, out);
}

void perturb_describe_noise(const struct learner *learner, struct text *out)
{
    const struct perturb *perturb = (const struct perturb *)learner;
    text_printf(out,
                "added Gaussian noise of standard deviation √(m)·ρ/μ = %s to the secret function's "
                "predictions on m = %s row%s (ρ = %s, μ = %s). Nothing else of it is used from "
                "here on.",
                format_number(noise_sd(perturb), 3).text, format_count(perturb->z.count).text,
                plural(perturb->z.count), format_number(perturb->rho, 3).text,
                format_number(perturb->mu, 3).text);
}

void perturb_describe_fit(const struct learner *learner, struct text *out)
{
    const struct curator *curator = (const struct curator *)learner;
    const size_t m = ((const struct perturb *)learner)->z.count;
    text_printf(out,
                "oracle call %s fitted the %s noisy prediction%s by least squares, and saw no "
                "private row.",
                format_count(curator->calls).text, format_count(m).text, plural(m));
    curator_describe_result(curator, out);
}
