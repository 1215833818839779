/* Three ways to a private mean.
 *
 * By reports, each user sends one randomized copy of their whole vector z. By statistical queries,
 * the users are split into d groups, and each group reports one coordinate of z. By a curator, the
 * exact mean of z gets noise once. */
#include "learn/local/mean.h"

#include "base/chunks.h"
#include "base/memory.h"
#include "learn/shown_message.h"
#include "numeric/batch.h"
#include "numeric/noise.h"
#include "privacy/server.h"

#include <stdlib.h>

enum { REPORT_STEPS = 50, MAPPED_CHUNK = 256 };

void mean_list(struct listing *out, enum mean_way way)
{
    if (way == MEAN_BY_REPORTS) {
        list_line(out, "1", "each user sends r, a randomized z", "user true_z r");
        list_line(out, "2", "M = the mean of r over the users heard", "batch sum heard M true_M");
    } else if (way == MEAN_BY_QUERIES) {
        list_line(out, "1", "for j = 1…d, fresh users each send r, a randomized zⱼ",
                  "j user true_z r");
        list_line(out, "2", "  Mⱼ = the mean of their r", "batch sum M true_M");
    } else {
        list_line(out, "1", "the curator takes the mean of z, and draws noise b", "true_M b");
        list_line(out, "2", "M = that mean + b, of density ∝ exp(-‖b‖/scale)", "scale M");
    }
}

/* Returns the users whom step number `step` hears. The reports are read in several steps only so
 * that a student can watch the mean settle. */
static struct users users_of_step(const struct private_mean *mean, size_t step)
{
    return users_share(mean->users, mean->base.stages[0].steps, step);
}

/* One step by reports: folds the next users' reports into the running mean M. */
static bool hear_reports(struct learner *learner, struct error *err)
{
    struct private_mean *mean = (struct private_mean *)learner;
    const struct users users = users_of_step(mean, learner->step);
    if (!server_sum_messages(mean->releases[0], users, mean->incoming, err)) {
        return false;
    }
    const double heard = (double)(users.first + users.count);
    vector_mix(mean->M.w, (double)users.first / heard, mean->M.w, 1 / heard, mean->incoming,
               mean->M.d);
    return true;
}

/* One step by queries: sets the next coordinate of M to the mean answer of its group. */
static bool ask_query(struct learner *learner, struct error *err)
{
    struct private_mean *mean = (struct private_mean *)learner;
    const struct release *release = mean->releases[learner->step];
    const struct users users = {0, release_size(release)};
    if (!server_sum_messages(release, users, mean->incoming, err)) {
        return false;
    }
    mean->M.w[learner->step] = mean->incoming[0] / (double)users.count;
    return true;
}

/* The curator's sum of z over the private rows, which threads share. */
struct exact_sum {
    struct chunk_loop loop;
    const struct private_mean *mean;
};

static void add_rows(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct private_mean *mean = ((const struct exact_sum *)loop)->mean;
    const struct rows *rows = &mean->rows;
    for (size_t i = chunk->first; i < chunk->first + chunk->count; i++) {
        const double *x = rows_at(rows, i);
        const double clip = vector_clip_factor(x, rows->d, mean->radius);
        if (clip > 0) {
            vector_add(chunk->sum, rows->y[i] * clip, x, rows->d);
        }
    }
}

static void add_mapped_rows(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct private_mean *mean = ((const struct exact_sum *)loop)->mean;
    const struct rows rows = rows_slice(&mean->rows, chunk->first, chunk->count);
    const size_t d = mean->map->d;
    double *z = xcalloc(rows.count * d, sizeof *z);
    mean->map->apply(mean->map, &rows, z);
    keep_in_ball(z, rows.count, d);
    batch_add(&(struct batch){z, rows.count, d, NULL}, NULL, chunk->sum);
    free(z);
}

/* The curator's one step: M = the exact mean + b. Noise b with density ∝ exp(-‖b‖/scale) hides any
 * move of the mean by up to ε·scale. */
static bool curate(struct learner *learner, struct error *err)
{
    struct private_mean *mean = (struct private_mean *)learner;
    const size_t d = mean->M.d;
    struct exact_sum sum = {{.work = add_rows,
                             .count = mean->rows.count,
                             .size = size_max(16, chunk_size_for(2 * d)),
                             .width = d},
                            mean};
    if (mean->map) {
        sum.loop.work = add_mapped_rows;
        sum.loop.size = MAPPED_CHUNK;
    }
    if (!chunks_run(&sum.loop, mean->incoming, err)) {
        return false;
    }
    noise_add_radial(&mean->key, mean->noise_scale, 1 / (double)mean->users, mean->incoming, d,
                     mean->M.w);
    return true;
}

static void describe_mean(const struct learner *learner, struct text *out)
{
    const struct private_mean *mean = (const struct private_mean *)learner;
    const struct users users = users_of_step(mean, learner->last_step);
    const size_t heard = users.first + users.count;
    const char *z = mean->map ? "y·φ(x)" : "y·x";
    if (mean->releases) {
        text_printf(out, "%s user%s sent one %s report of %s", format_count(heard).text,
                    heard == 1 ? " has" : "s have each",
                    release_message(mean->releases[0])->parts[0].randomizer.type->name, z);
    } else {
        text_printf(out, "the curator took the mean of %s over %s row%s, and added noise", z,
                    format_count(heard).text, plural(heard));
    }
    const double noise = (double)mean->M.d * mean->variance * (double)mean->users;
    text_printf(out, ". The mean M has length %.3g, with noise of length about %.2g",
                vector_norm(mean->M.w, mean->M.d), sqrt(noise / (double)heard));
}

static void describe_query(const struct learner *learner, struct text *out)
{
    const struct private_mean *mean = (const struct private_mean *)learner;
    const size_t j = learner->last_step, users = release_size(mean->releases[j]);
    text_printf(out,
                "%s user%s answered one query by randomized response: the mean of y·x%zu is "
                "about %.3g, give or take %.2g",
                format_count(users).text, plural(users), j + 1, mean->M.w[j], sqrt(mean->variance));
}

static void publish_curator(const struct private_mean *mean, struct named_values *out)
{
    const size_t d = mean->M.d;
    double *exact = publish_secret_room(out, d), *b = publish_secret_room(out, d);
    if (exact && b) {
        vector_scale(exact, 1 / (double)mean->users, mean->incoming, d);
        vector_mix(b, 1, mean->M.w, -1, exact, d);
    }
    publish_vector(out, ONLY_CURATOR, "true_M", exact, d, "the mean with no noise");
    publish_vector(out, ONLY_CURATOR, "b", b, d, "the noise");
    publish_number(out, BY_ALL, "scale", mean->noise_scale, "of the noise: 2/(nε)");
}

/* Publishes the last message that the server has read, and the sum that the message went into. */
static void publish_batch(const struct private_mean *mean, const struct release *release,
                          struct users users, struct named_values *out)
{
    const size_t length = message_length(release_message(release));
    const struct shown_message last = publish_sender(out, release, users.first + users.count - 1);
    publish_vector(out, ONLY_USER, "true_z", last.truth, length, "what the user reports on");
    publish_vector(out, BY_SERVER, "r", last.sent, length, "the user's report");
    publish_number(out, BY_ALL, "batch", (double)users.count, "users in this step");
    publish_vector(out, BY_SERVER, "sum", mean->incoming, length, "of their reports");
}

static void publish_reports(const struct private_mean *mean, size_t step, struct named_values *out)
{
    const struct users users = users_of_step(mean, step), heard = {0, users.first + users.count};
    publish_batch(mean, mean->releases[0], users, out);
    publish_number(out, BY_ALL, "heard", (double)heard.count, "users so far");
    publish_vector(out, ONLY_WATCHER, "true_M", true_mean_message(out, mean->releases[0], heard),
                   mean->M.d, "M with no noise");
}

static void publish_queries(const struct private_mean *mean, size_t step, struct named_values *out)
{
    publish_number(out, BY_ALL, "j", (double)step + 1, "the coordinate asked about");
    publish_batch(mean, mean->releases[step], (struct users){0, release_size(mean->releases[step])},
                  out);
    double *exact = publish_secret_room(out, mean->M.d);
    for (size_t j = 0; exact && j <= step; j++) {
        for (size_t i = 0, users = release_size(mean->releases[j]); i < users; i++) {
            double z = 0;
            if (release_truth(mean->releases[j], i, &z)) {
                exact[j] += z / (double)users;
            }
        }
    }
    publish_vector(out, ONLY_WATCHER, "true_M", exact, mean->M.d, "M with no noise");
}

void mean_publish(const struct learner *learner, struct named_values *out)
{
    const struct private_mean *mean = (const struct private_mean *)learner;
    if (learner_began(learner, 0)) {
        const size_t steps_taken = learner->stage > 0 ? learner->stages[0].steps : learner->step;
        if (!mean->releases) {
            publish_curator(mean, out);
        } else if (learner->stages[0].step == ask_query) {
            publish_queries(mean, steps_taken - 1, out);
        } else {
            publish_reports(mean, steps_taken - 1, out);
        }
    }
    publish_model(out, BY_SERVER, "M", &mean->M, "the private mean");
}

/* Opens one release for all the users, or one for each query's group. No user is in two groups, so
 * each spends ε once. */
static bool open_releases(struct private_mean *mean, const struct learner_setup *setup,
                          const struct mean_request *request, struct error *err)
{
    const size_t groups = request->by_queries ? setup->d : 1;
    if (mean->users < groups) {
        return error_set(err, "%zu queries need a user each, and there %s only %zu", groups,
                         mean->users == 1 ? "is" : "are", mean->users);
    }
    struct message message = {
        .radius = mean->radius,
        .part_count = 1,
        .parts = {{request->by_queries ? QUANTITY_COORDINATE : QUANTITY_YX, .copies = 1}},
    };
    if (mean->map) {
        message.parts[0] = (struct message_part){QUANTITY_MAPPED, .copies = 1, .map = mean->map};
    }
    struct randomizer *randomizer = &message.parts[0].randomizer;
    if (!randomizer_init(randomizer, request->randomizer, mean->M.d / groups, setup->settings,
                         err)) {
        return false;
    }
    mean->releases = xcalloc(groups, sizeof *mean->releases);
    mean->release_count = groups;
    for (size_t j = 0; j < groups; j++) {
        message.coordinate = j;
        struct users users = users_share(mean->users, groups, j);
        users.first += setup->users.first;
        mean->releases[j] =
            release_open(setup->population, request->owner, users, &message, &mean->key);
    }
    mean->variance = randomizer->variance * (double)groups / (double)mean->users;
    if (request->by_queries) {
        mean->base.stages[0] = (struct stage){"queries", ask_query, describe_query, groups};
    } else {
        const size_t steps = size_min(REPORT_STEPS, mean->users);
        mean->base.stages[0] = (struct stage){"users report", hear_reports, describe_mean, steps};
    }
    return true;
}

/* Returns the scale of the curator's noise. Replacing one row moves the mean by at most 2/n, so the
 * scale is 2/(nε). */
static double curator_scale(const struct learner_setup *setup)
{
    return BALL_DIAMETER / (double)setup->users.count /
           settings_number(setup->settings, &option_eps);
}

/* Returns the variance of one coordinate of the curator's noise: E‖b‖² = d(d + 1)·scale², over
 * d. */
static double curator_variance(const struct learner_setup *setup, size_t d)
{
    return (double)(d + 1) * curator_scale(setup) * curator_scale(setup);
}

bool mean_foresee_variance(const struct learner_setup *setup, const struct mean_request *request,
                           size_t d, double *variance, struct error *err)
{
    struct randomizer randomizer;
    if (!request->randomizer) {
        *variance = curator_variance(setup, d);
    } else if (randomizer_init(&randomizer, request->randomizer, d, setup->settings, err)) {
        *variance = randomizer.variance / (double)setup->users.count;
    } else {
        return false;
    }
    return true;
}

static void open_curator(struct private_mean *mean, const struct learner_setup *setup,
                         const char *owner)
{
    const double sensitivity = BALL_DIAMETER / (double)mean->users;
    mean->rows = setup->private;
    mean->noise_scale = curator_scale(setup);
    char *what = text_format("%s: a noisy mean", owner);
    ledger_charge(setup->ledger, what, setup->users,
                  (struct guarantee){TRUST_CENTRAL, .eps = sensitivity / mean->noise_scale});
    free(what);
    mean->variance = curator_variance(setup, mean->M.d);
    mean->base.stages[0] = (struct stage){"curator's mean", curate, describe_mean, 1};
}

bool mean_open(struct private_mean *mean, const struct learner_setup *setup,
               const struct mean_request *request, struct error *err)
{
    const size_t d = request->map ? request->map->d : setup->d;
    mean->users = setup->users.count;
    mean->radius = request->radius;
    mean->map = request->map;
    mean->key = random_key_derive(&setup->key, "mean", 0);
    mean->base.model = &mean->M;
    mean->base.public_stage = 1;
    mean->base.public_risk =
        "The public stage hurt: its fit magnifies any error in the users' mean.";
    if (!learner_numbers(&mean->base, &mean->incoming, d, "a mean", err) ||
        !learner_halfspace(&mean->base, &mean->M, d, err)) {
        return false;
    }
    if (!mean->map) {
        mean->base.sum = (struct row_sum){TERMS_YX, mean->M.w, (double)mean->users, mean->radius};
    }
    if (!request->randomizer) {
        open_curator(mean, setup, request->owner);
        return true;
    }
    return open_releases(mean, setup, request, err);
}

bool mean_keep(struct learner *learner, struct kept_state *state)
{
    struct private_mean *mean = (struct private_mean *)learner;
    keep_numbers(state, mean->M.w, mean->M.d);
    keep_numbers(state, mean->incoming, mean->M.d);
    return !learner_began(learner, 1);
}

void mean_release(struct learner *learner)
{
    struct private_mean *mean = (struct private_mean *)learner;
    for (size_t j = 0; j < mean->release_count; j++) {
        release_close(mean->releases[j]);
    }
    free(mean->releases);
}
