/* An example learner: the halfspace along the mean of y·clip(x), from one report a user. */
#include "learn/learner.h"
#include "learn/shown_message.h"
#include "learn/trust.h"
#include "privacy/server.h"

struct centroid {
    struct learner base; /* first, so that the two pointers convert */
    struct release *release;
    struct model model;
};

static void list(struct listing *out)
{
    list_heading(out, "The centroid");
    list_line(out, "1", "each user sends r = PrivUnit(z), for z = y·clip(x)", "user true_z r");
    list_line(out, "2", "return w = the sum of every r", "w");
}

static bool sum_reports(struct learner *learner, struct error *err)
{
    struct centroid *self = (struct centroid *)learner;
    const struct users everyone = {0, release_size(self->release)};
    if (!server_sum_messages(self->release, everyone, self->model.w, err)) {
        return false;
    }
    learner->model = &self->model; /* only now, since a step that fails changes nothing */
    return true;
}

static void describe_sum(const struct learner *learner, struct text *out)
{
    const struct centroid *self = (const struct centroid *)learner;
    text_printf(out, "summed %s reports", format_count(release_size(self->release)).text);
}

/* Each value says who knows it. The ONLY_ ones are withheld unless reveal=yes. */
static void publish_values(const struct learner *learner, struct named_values *out)
{
    const struct centroid *self = (const struct centroid *)learner;
    if (learner_began(learner, 0)) {
        const struct shown_message first = publish_sender(out, self->release, 0);
        publish_vector(out, ONLY_USER, "true_z", first.truth, self->model.d, "the user's z");
        publish_vector(out, BY_SERVER, "r", first.sent, self->model.d, "the user's report");
        publish_model(out, BY_SERVER, "w", &self->model, "the sum of the reports");
    }
}

static void release(struct learner *learner)
{
    release_close(((struct centroid *)learner)->release);
}

static const struct learner_plan plan = {
    .size = sizeof(struct centroid),
    .stages = {{"users report", sum_reports, describe_sum, 1}},
    .publish = publish_values,
    .release = release,
};

static struct learner *create(const struct learner_setup *setup, struct error *err)
{
    struct learner *learner = learner_new(&plan);
    struct centroid *self = (struct centroid *)learner;
    struct message message = {.part_count = 1, .parts = {{QUANTITY_YX, .copies = 1}}};
    const bool ok = learner_radius(setup, &message.radius, err) &&
                    randomizer_init(&message.parts[0].randomizer, &randomizer_privunit, setup->d,
                                    setup->settings, err) &&
                    learner_halfspace(learner, &self->model, setup->d, err);
    if (ok) {
        self->release =
            release_open(setup->population, "centroid", setup->users, &message, &setup->key);
    }
    return learner_finish(learner, ok);
}

const struct learner_type learner_centroid = {
    .name = "centroid",
    .summary = "the halfspace along a private mean",
    .manual = "Each user sends one PrivUnit report of y times x, and w is their sum.",
    .example = "generate sphere n=20k\nlearn centroid eps=2",
    .options = OPTION_TABLE(&option_eps, &option_trust, &option_delta, &option_radius, &option_n,
                            &option_m, &option_reveal),
    .rules = OPTION_RULES(&trust_rule_delta),
    .access = learner_access_local,
    .list = list,
    .create = create,
};
