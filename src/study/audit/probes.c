/* Making up users, and finding two of them whom a script's `ask` tells apart. */
#include "study/audit/probes.h"

#include "base/memory.h"

#include <stdlib.h>

/* Users 2p and 2p + 1 share the features of point p. Points 0 and 1 are the opposite ones. */
enum { ORIGIN = 2 };

static bool reports_quantity(const struct message *message, enum quantity quantity)
{
    for (size_t i = 0; i < message->part_count; i++) {
        if (message->parts[i].quantity == quantity) {
            return true;
        }
    }
    return false;
}

double probe_row(const struct message *message, size_t user, size_t d, double *x)
{
    static const double sizes[] = {0.1, 1, 10};
    const size_t point = user / 2;
    if (point < ORIGIN) {
        const double far = (point == 0 ? 10 : -10) * fmax(1, message->radius);
        const bool on_axis = reports_quantity(message, QUANTITY_COORDINATE);
        for (size_t j = 0; j < d; j++) {
            x[j] = !on_axis || j == message->coordinate ? far : 0;
        }
    } else if (point == ORIGIN) {
        vector_zero(x, d);
    } else {
        random_normals(&(struct random_key){0}, point, 0, d, x);
        vector_scale(x, sizes[point % COUNT_OF(sizes)], x, d);
    }
    return user % 2 == 0 ? 1 : -1;
}

bool probe_value(const struct message *message, const struct row_map *map, size_t user, size_t d,
                 double *z)
{
    double *x = xcalloc(d, sizeof *x);
    const double y = probe_row(message, user, d, x);
    struct error failure = {0};
    row_map_apply(map, &(struct rows){x, &y, 1, d}, 0, z, &failure);
    keep_in_ball(z, 1, map->d);
    free(x);
    return failure.kind == ERROR_NONE;
}

struct probe_pair probes_usual(const struct message *message)
{
    const bool has_x = reports_quantity(message, QUANTITY_X);
    return (struct probe_pair){.users = {PROBE_FIRST, has_x ? OPPOSITE_BOTH : OPPOSITE_LABEL}};
}

bool probes_farther(struct probe_pair pair, struct probe_pair other)
{
    return pair.distance > 1.02 * other.distance;
}

/* Every user's value of a map. */
struct probe_values {
    double *numbers; /* `length` for each user */
    size_t length;
    bool ran[PROBES]; /* the map gave the user's value without an error */
};

/* Returns the pair of `from` and whoever is farthest from that user. Of those who are about equally
 * far, the earliest is taken. */
static struct probe_pair farthest_from(const struct probe_values *values, size_t from)
{
    const size_t length = values->length;
    double *apart = xcalloc(length, sizeof *apart);
    struct probe_pair best = {.users = {from, OPPOSITE_LABEL}};
    for (size_t user = 0; user < PROBES; user++) {
        vector_mix(apart, 1, values->numbers + from * length, -1, values->numbers + user * length,
                   length);
        const struct probe_pair pair = {{from, user}, vector_norm(apart, length)};
        if (values->ran[user] && probes_farther(pair, best)) {
            best = pair;
        }
    }
    free(apart);
    return best;
}

/* A script may ask thousands of times, so not every pair is measured. The search goes from the
 * first user to the farthest one, and from there to the farthest again. */
struct probe_pair probes_farthest(const struct message *message, size_t d)
{
    const struct row_map *map = message->parts[0].map;
    struct probe_values values = {xcalloc(PROBES, map->d * sizeof(double)), .length = map->d};
    for (size_t user = 0; user < PROBES; user++) {
        values.ran[user] = probe_value(message, map, user, d, values.numbers + user * map->d);
    }
    const struct probe_pair first = farthest_from(&values, PROBE_FIRST);
    const struct probe_pair second = farthest_from(&values, first.users[1]);
    free(values.numbers);
    return probes_farther(second, first) ? second : first;
}

const char *probes_describe(struct probe_pair pair)
{
    static const char *const opposites[] = {[OPPOSITE_LABEL] = "opposite labels",
                                            [OPPOSITE_FEATURES] = "opposite features",
                                            [OPPOSITE_BOTH] = "opposite labels and features"};
    if (pair.users[0] == PROBE_FIRST && pair.users[1] <= OPPOSITE_BOTH) {
        return opposites[pair.users[1]];
    }
    return "made-up rows";
}
