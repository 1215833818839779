/* The reports of two users, and the guess at the sender of each. */
#include "study/two_users.h"

#include "base/memory.h"
#include "base/work.h"
#include "numeric/stats.h"

const struct option_spec two_users_option_n = {
    "n",        .type = OPTION_COUNT, .min = 1,
    .max = 1e6, .number = 1000,       .help = "the reports that each of the two users sends"};
const struct option_spec two_users_option_d = {
    "d",         .type = OPTION_COUNT, .min = 1,
    .max = 1000, .number = 2,          .help = "the numbers in a user's point; rr takes only 1"};

/* What the server sees of one report. */
struct sighting {
    double along, across;
    bool guesses_a;
};

/* Makes report number `index` of the user whose point is `sign` times the diagonal. `room` holds
 * the point, the report and the noise. */
static bool send(const struct randomizer *randomizer, const struct random_key *key, double sign,
                 size_t index, double *room, struct sighting *seen, struct error *err)
{
    const size_t d = randomizer->d;
    const struct noise_size size = randomizer->noise;
    double *report = room + d, *normals = report + d, *uniforms = normals + size.normals;
    for (size_t j = 0; j < d; j++) {
        room[j] = sign / sqrt((double)d);
    }
    random_noise_normals(key, 2 * index, 0, size.normals, normals);
    random_noise_uniforms(key, 2 * index + 1, 0, size.uniforms, uniforms);
    struct error failure = {0};
    const struct report_batch batch = {room, 1, 1, normals, uniforms, size, report, d, &failure};
    randomizer->type->report(randomizer, &batch);
    if (failure.kind != ERROR_NONE) {
        *err = failure;
        return false;
    }
    seen->along = report_along_diagonal(report, d);
    seen->across = d > 1 ? (report[0] - report[1]) / M_SQRT2 : 0;

    /* The best guess is the likelier sender. Where both are as likely, or a script gives no
     * likelihood, the guess goes by the side on which the report falls. */
    const double ratio =
        randomizer->type->log_ratio ? randomizer->type->log_ratio(randomizer, report) : 0;
    seen->guesses_a = (ratio != 0 ? ratio : seen->along) > 0;
    return cancel_poll(err);
}

static bool add_user(struct table *table, const struct randomizer *randomizer, bool is_a, size_t n,
                     const struct random_key *key, double *room, struct error *err)
{
    const struct random_key own = random_key_derive(key, "user", is_a);
    const struct spend spend = guarantee_spend(randomizer_guarantee(randomizer));
    const double limit = 1 - (1 - spend.delta) / (1 + exp(spend.eps));
    double sum = 0;
    for (size_t i = 0; i < n; i++) {
        struct sighting seen;
        if (!send(randomizer, &own, is_a ? 1 : -1, i, room, &seen, err)) {
            return false;
        }
        sum += seen.along;
        const struct cell cells[] = {
            {"user", .text = is_a ? "A" : "B"},
            {"report", .number = (double)i + 1},
            {"along", .number = seen.along},
            {"across", .number = seen.across},
            {"mean", .number = sum / ((double)i + 1)},
            {"right", .number = seen.guesses_a == is_a},
            {"limit", .number = limit},
        };
        if (!table_append(table, cells, COUNT_OF(cells), err)) {
            return false;
        }
    }
    return true;
}

struct table *two_users_reports(const struct randomizer_type *type, const struct settings *settings,
                                const struct random_key *key, struct error *err)
{
    const size_t n = settings_count(settings, &two_users_option_n);
    const size_t d = settings_count_or(settings, &two_users_option_d,
                                       type->one_number ? 1 : (size_t)two_users_option_d.number);
    struct randomizer randomizer;
    if (!randomizer_check_delta(type, settings, err) ||
        !randomizer_init(&randomizer, type, d, settings, err)) {
        return NULL;
    }
    double *room = memory_alloc(2 * d + randomizer.noise.normals + randomizer.noise.uniforms,
                                sizeof *room, "a report", err);
    struct table *table = table_new();
    const bool ok = room && add_user(table, &randomizer, true, n, key, room, err) &&
                    add_user(table, &randomizer, false, n, key, room, err);
    memory_free(room);
    if (!ok) {
        table_release(table);
        return NULL;
    }
    table_hint(&table->hints.x, "report");
    table_hint(&table->hints.y, "mean");
    table_hint(&table->hints.by, "user");
    table_hint(&table->hints.style, "lines");
    return table;
}

struct two_users_score two_users_score(const struct table *reports)
{
    return (struct two_users_score){
        stats_mean(table_find(reports, "right")->numbers, reports->rows),
        table_find(reports, "limit")->numbers[0]};
}
