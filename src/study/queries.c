/* Choosing who answers a statistical query, and working out the noisy answer. */
#include "study/queries.h"

#include "base/memory.h"
#include "learn/trust.h"
#include "numeric/noise.h"
#include "numeric/stats.h"
#include "privacy/server.h"
#include "privacy/shuffler.h"
#include "results/results.h"

#include <stdlib.h>

const struct option_spec option_tau = {
    "tau",
    .type = OPTION_NUMBER,
    .min = 0,
    .max = 1,
    .ends = ENDS_OPEN_MIN,
    .number = 0.1,
    .help = "how far an answer may be from the truth",
};
const struct option_spec option_beta = {
    "beta",
    .type = OPTION_NUMBER,
    .min = 0,
    .max = 1,
    .ends = ENDS_OPEN,
    .number = 0.05,
    .help = "the chance of failure that is allowed",
};

double query_users(double eps, double tau, double beta)
{
    /* Hoeffding's inequality, for reports of size (e^ε + 1)/(e^ε - 1). */
    const double size = 1 / tanh(eps / 2);
    return ceil(2 * size * size * (M_LN2 - log(beta)) / tau / tau);
}

/* Sets `users` to as many of those who have not answered a query yet as this query needs. */
static bool next_users(const struct survey *survey, struct users *users, struct error *err)
{
    const struct settings *settings = survey->settings;
    const size_t rows = survey->data->parts[PART_PRIVATE].count;
    const bool same_split = ledger_follows(survey->ledger, &survey->data->provenance);
    const size_t queried = same_split ? survey->ledger->queried : 0;
    const size_t left = rows - queried;
    const double needed =
        query_users(settings_number(settings, &option_eps), settings_number(settings, &option_tau),
                    settings_number(settings, &option_beta));
    if (needed > (double)left) {
        error_set(err,
                  "this query needs %s users, and only %s of the %s have not answered one yet; "
                  "raise tau=, eps= or beta=, or use more data",
                  needed < 1e15 ? format_count((size_t)needed).text : format_number(needed, 3).text,
                  format_count(left).text, format_count(rows).text);
        return false;
    }
    *users = (struct users){queried, (size_t)needed};
    return true;
}

/* Who answers a query, and how well. */
struct poll {
    enum trust trust;
    struct users users;
    double tau;
    struct shuffler shuffler;
    double scale; /* of a curator's Laplace noise */
};

/* Works out the poll from the options. Under trust=local, τ decides the number of users. Under the
 * other kinds of trust every user is asked, and τ follows from their number. */
static bool plan_poll(const struct survey *survey, struct poll *poll, struct error *err)
{
    const struct settings *settings = survey->settings;
    const size_t n = survey->data->parts[PART_PRIVATE].count;
    const double beta = settings_number(settings, &option_beta);
    *poll =
        (struct poll){trust_asked(settings), {0, n}, .tau = settings_number(settings, &option_tau)};
    if (poll->trust != TRUST_SHUFFLE && settings_has(settings, &option_delta)) {
        return error_blame(err, "delta", "delta= has no effect without trust=shuffle");
    }
    if (poll->trust == TRUST_LOCAL) {
        return next_users(survey, &poll->users, err);
    }
    if (settings_has(settings, &option_tau)) {
        return error_blame(err, "tau", "tau= has no effect with trust=%s, which asks every user",
                           trust_names[poll->trust]);
    }
    if (n == 0) {
        return error_set(err, "%s has no private rows", survey->data->title);
    }
    if (poll->trust == TRUST_SHUFFLE) {
        poll->shuffler = shuffler_for(n, settings);
        poll->tau = sqrt(2 * (M_LN2 - log(beta)) / (double)n) / tanh(poll->shuffler.eps0 / 2);
    } else {
        poll->scale = BALL_DIAMETER / (double)n / settings_number(settings, &option_eps);
        poll->tau = -log(beta) * poll->scale;
    }
    return true;
}

/* Opens the release for `poll`. The rows `asked` have the query's values in the place of their
 * labels, so each user reports the "label" by randomized response. Call collection_close
 * afterwards, even if this fails. */
static bool open_poll(struct collection *collection, const struct survey *survey,
                      const struct poll *poll, const struct rows *asked, struct error *err)
{
    if (poll->trust == TRUST_CENTRAL) {
        const double eps = BALL_DIAMETER / (double)asked->count / poll->scale;
        collection->charges = ledger_new();
        ledger_charge(collection->charges, "query: a noisy mean", poll->users,
                      (struct guarantee){TRUST_CENTRAL, .eps = eps});
        return true;
    }
    const bool shuffled = poll->trust == TRUST_SHUFFLE;
    const double eps =
        shuffled ? poll->shuffler.eps0 : settings_number(survey->settings, &option_eps);
    const struct message message = {
        .part_count = 1,
        .parts = {{QUANTITY_Y, randomizer_at(&randomizer_rr, 1, eps, 0), .copies = 1}}};
    const struct random_key secret = random_key_derive(&collection->key, "the query's shuffler", 0);
    collection_open(collection, survey, "query", asked, poll->users, &message);
    if (!shuffled) {
        return true;
    }
    return shuffler_apply(&poll->shuffler, collection->population, &secret, err);
}

/* Opens `collection` as open_poll does, under a key whose noise no different release has had, and
 * checks it against the ledger's limit. It sets `*charges`, which the caller releases even if this
 * fails. */
static bool admit_poll(struct collection *collection, const struct survey *survey,
                       const struct poll *poll, const struct rows *asked, const char *question,
                       struct ledger **charges, struct error *err)
{
    if (!open_poll(collection, survey, poll, asked, err)) {
        return false;
    }
    char *noise = text_format("%a %a", poll->scale, poll->shuffler.eps0);
    const char *owner = poll->trust == TRUST_CENTRAL ? "curator" : "query";
    *charges = collection_charges(collection, survey, owner, noise, question);
    free(noise);
    if (!collection->charges && !open_poll(collection, survey, poll, asked, err)) {
        return false;
    }
    survey_charge_exposure(survey, *charges);
    return survey_admits(survey, *charges, err);
}

/* Sets `answer` to the mean of the users' reports or, for a curator, to `truth` plus Laplace
 * noise. */
static bool compute_answer(const struct collection *collection, const struct poll *poll,
                           double truth, double *answer, struct error *err)
{
    if (poll->trust == TRUST_CENTRAL) {
        const struct random_key key = random_key_derive(&collection->key, "curator", 0);
        *answer = noise_add_laplace(&key, poll->scale, truth);
        return true;
    }
    double sum = 0;
    const bool heard =
        server_sum_messages(collection->release, (struct users){0, poll->users.count}, &sum, err);
    *answer = sum / (double)poll->users.count;
    return heard;
}

/* Brings each of `values` into [-1, 1], with NaN as 0, and returns how many had to be changed. */
static size_t clip_values(double *values, size_t count)
{
    size_t changed = 0;
    for (size_t i = 0; i < count; i++) {
        if (!(fabs(values[i]) <= 1)) {
            values[i] = isnan(values[i]) ? 0 : copysign(1, values[i]);
            changed++;
        }
    }
    return changed;
}

static void hint_answer(struct table *table, const struct survey *survey, const char *question,
                        const struct poll *poll, size_t clipped)
{
    const struct users users = poll->users;
    struct text text = {0};
    text_printf(&text, "the mean of %s, from users %s to %s at ε=%s", question,
                format_count(users.first + 1).text, format_count(users.first + users.count).text,
                format_number(settings_number(survey->settings, &option_eps), 6).text);
    if (poll->trust == TRUST_SHUFFLE) {
        text_printf(&text, " δ=%.3g, shuffled from ε₀=%.4g", poll->shuffler.delta,
                    poll->shuffler.eps0);
    }
    if (poll->trust == TRUST_CENTRAL) {
        text_add(&text, ", by a curator");
    }
    survey_describe_exposure(survey, &text);
    table_hint(&table->hints.title, text_string(&text));
    text_clear(&text);
    text_printf(&text, "The answer is within %s of the mean with probability %s or more. ",
                format_number(poll->tau, poll->trust == TRUST_LOCAL ? 6 : 2).text,
                format_number(1 - settings_number(survey->settings, &option_beta), 10).text);
    text_add(&text, "The truth is the mean over all private rows, and is not private.");
    if (clipped > 0) {
        text_printf(&text, " %s value%s had to be brought into [-1, 1], for both.",
                    format_count(clipped).text, plural(clipped));
    }
    table_hint(&table->hints.note, text_string(&text));
    table_hint(&table->hints.x, "truth");
    table_hint(&table->hints.y, "answer");
    table_hint(&table->hints.style, "points");
    text_free(&text);
}

struct table *survey_query(const struct survey *survey, const struct question *question,
                           struct error *err)
{
    struct poll poll;
    if (!plan_poll(survey, &poll, err)) {
        return NULL;
    }
    const struct rows rows = dataset_private(survey->data);
    double *values = memory_alloc(rows.count, sizeof *values, "the query's values", err);
    if (!values) {
        return NULL;
    }
    const struct rows asked = {rows.x, values, rows.count, rows.d};
    struct collection collection = {.key = survey->key};
    struct ledger *charges = NULL;
    bool ok = admit_poll(&collection, survey, &poll, &asked, question->definition, &charges, err);
    if (ok) {
        ok = question->evaluate(question, &rows, values, err);
    }
    const size_t clipped = ok ? clip_values(values, rows.count) : 0;
    const double truth = stats_mean(values, rows.count);
    double answer = 0;
    if (ok) {
        ledger_post(survey->ledger, charges);
        if (poll.trust == TRUST_LOCAL) {
            survey->ledger->queried = users_end(poll.users);
        }
        ok = compute_answer(&collection, &poll, truth, &answer, err);
    }
    ledger_release(charges);
    const struct cell cells[] = {
        {"answer", .number = answer},
        {"truth", .number = truth},
        {"users", .number = (double)poll.users.count},
    };
    struct table *table = table_new();
    if (ok) {
        ok = table_append(table, cells, COUNT_OF(cells), err);
    }
    collection_close(&collection);
    memory_free(values);
    hint_answer(table, survey, question->text, &poll, clipped);
    return table_or_null(table, ok);
}
