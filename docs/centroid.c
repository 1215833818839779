/* An example learner: the halfspace along the mean of y·clip(x), from one report a user. */
#include "base/memory.h"
#include "learn/learner.h"
#include "privacy/server.h"

#include <stdlib.h>

struct centroid {
    struct learner base; /* first, so that the two pointers convert */
    struct release *release;
    struct model model;
};

static void centroid_destroy(struct learner *learner)
{
    struct centroid *self = (struct centroid *)learner;
    release_close(self->release);
    model_free(&self->model);
    free(self);
}

static struct learner *centroid_create(const struct learner_setup *setup, struct error *err)
{
    const double eps = settings_number(setup->settings, &option_eps);
    struct message message = {
        .part_count = 1,
        .parts = {{QUANTITY_YX, randomizer_privunit(setup->d, eps), .copies = 1}},
    };
    struct centroid *self = xcalloc(1, sizeof *self);
    if (!learner_radius(setup, &message.radius, err) ||
        !model_init(&self->model, MODEL_HALFSPACE, setup->d, 1, err)) {
        centroid_destroy(&self->base);
        return NULL;
    }
    self->release =
        release_open(setup->population, "centroid", setup->users, &message, &setup->key);
    self->base.findings.message = release_message(self->release);
    learner_add_stage(&self->base, "users report", 1);
    return &self->base;
}

static enum step_result centroid_step(struct learner *learner, struct error *err)
{
    struct centroid *self = (struct centroid *)learner;
    const struct users everyone = {0, release_size(self->release)};
    if (!server_sum_messages(self->release, everyone, self->model.w, err)) {
        vector_zero(self->model.w, self->model.d); /* a step that fails changes nothing */
        return STEP_FAILED;
    }
    return STEP_TAKEN;
}

static const struct model *centroid_model(const struct learner *learner)
{
    return &((const struct centroid *)learner)->model;
}

static void centroid_describe(const struct learner *learner, struct text *out)
{
    const struct centroid *self = (const struct centroid *)learner;
    text_printf(out, "summed %s reports", format_count(release_size(self->release)).text);
}

const struct learner_type learner_centroid = {
    .name = "centroid",
    .summary = "the halfspace along a private mean",
    .manual = "Each user sends one PrivUnit report of y times x, and w is their sum.",
    .example = "generate sphere n=20k\nlearn centroid eps=2",
    .options = OPTION_TABLE(&option_eps, &option_radius, &option_n, &option_m),
    .access = learner_access_local,
    .create = centroid_create,
    .step = centroid_step,
    .model = centroid_model,
    .describe = centroid_describe,
    .destroy = centroid_destroy,
};
