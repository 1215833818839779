/* The three ways to give a first guess: from=, w= and angle=. */
#include "run/start.h"

#include "base/memory.h"
#include "learn/learner.h"
#include "numeric/stream.h"
#include "numeric/vector.h"

/* Writes to `start` a random unit vector at `angle` from the true direction. */
static bool start_at_angle(const struct dataset *data, const struct random_key *run_key,
                           double angle, double *start, struct error *err)
{
    const double *truth = data->truth.w;
    const size_t d = data->d;
    if (!truth || d < 2) {
        return error_blame(err, "angle",
                           "angle= needs generated data with a true direction and two features or "
                           "more; use from= or w=");
    }
    const struct random_key key = random_key_derive(run_key, "start", 0);
    struct stream stream;
    stream_open(&stream, &key, 0);
    stream_direction(&stream, d, start);
    vector_add(start, -vector_dot(start, truth, d), truth, d);
    vector_normalise(start, d);
    vector_mix(start, sin(angle), start, cos(angle), truth, d);
    return true;
}

bool start_resolve(const struct settings *settings, const struct model *from,
                   const struct dataset *data, const struct random_key *run_key, double **start,
                   struct error *err)
{
    const struct setting *weights = settings_find(settings, option_start_w.name);
    const size_t d = data->d;
    const int ways =
        (from != NULL) + (weights != NULL) + settings_has(settings, &option_start_angle);
    if (ways == 0) {
        return true;
    }
    if (ways > 1) {
        return error_set(err, "give just one of from=, w= and angle=");
    }
    if (from && from->d != d) {
        return error_blame(err, "from", "that run has %zu weight%s, and this data %zu feature%s",
                           from->d, plural(from->d), d, plural(d));
    }
    if (weights && weights->count != d) {
        return error_blame(err, "w", "w= has %zu number%s, and this data %zu feature%s",
                           weights->count, plural(weights->count), d, plural(d));
    }
    *start = memory_alloc(d, sizeof **start, "the starting weights", err);
    if (!*start) {
        return false;
    }
    if (from || weights) {
        vector_copy(*start, from ? from->w : weights->numbers, d);
        return true;
    }
    return start_at_angle(data, run_key, settings_number(settings, &option_start_angle), *start,
                          err);
}
