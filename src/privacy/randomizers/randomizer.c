/* The list of randomizers, and the way from (ε, δ) to one of them and back. */
#include "privacy/randomizers/randomizer.h"

#include "base/memory.h"
#include "numeric/batch.h"
#include "privacy/accounting/gaussian.h"

enum {
#define RANDOMIZER(name) INDEX_OF_##name,
#include "privacy/randomizers/randomizers.def"
#undef RANDOMIZER
    BUILT_IN
};

static const struct randomizer_type *const built_in[BUILT_IN] = {
#define RANDOMIZER(name) &randomizer_##name,
#include "privacy/randomizers/randomizers.def"
#undef RANDOMIZER
};

const struct randomizer_type *randomizers[BUILT_IN + MOST_SCRIPTED + 1] = {
#define RANDOMIZER(name) &randomizer_##name,
#include "privacy/randomizers/randomizers.def"
#undef RANDOMIZER
    NULL,
};

const char *randomizer_names[BUILT_IN + MOST_SCRIPTED + 1] = {
#define RANDOMIZER(name) #name,
#include "privacy/randomizers/randomizers.def"
#undef RANDOMIZER
    NULL,
};

void randomizers_add(const struct randomizer_type *type)
{
    size_t count = 0;
    while (randomizers[count]) {
        count++;
    }
    randomizers[count] = type;
    randomizer_names[count] = type->name;
}

void randomizers_hide(const char *name)
{
    bool found = false;
    for (size_t i = 0; randomizers[i]; i++) {
        found = found || strcmp(randomizer_names[i], name) == 0;
        if (found) {
            randomizers[i] = randomizers[i + 1];
            randomizer_names[i] = randomizer_names[i + 1];
        }
    }
}

void randomizers_forget_scripted(void)
{
    for (size_t i = 0; i < COUNT_OF(randomizers); i++) {
        randomizers[i] = i < BUILT_IN ? built_in[i] : NULL;
        randomizer_names[i] = i < BUILT_IN ? built_in[i]->name : NULL;
    }
}

const struct randomizer_type *randomizer_find(const char *name)
{
    const struct randomizer_type *const *type = randomizers;
    while (*type && strcmp((*type)->name, name) != 0) {
        type++;
    }
    return *type;
}

struct randomizer randomizer_at(const struct randomizer_type *type, size_t d, double loss,
                                double delta)
{
    struct randomizer randomizer = {.type = type, .d = d, .delta = delta};
    type->calibrate(&randomizer, loss);
    return randomizer;
}

/* Checks that a calibrated randomizer can report its `d` numbers, and rehearses it if it is a
 * script. */
static bool make_ready(struct randomizer *randomizer, struct error *err)
{
    const struct randomizer_type *type = randomizer->type;
    if (type->one_number && randomizer->d != 1) {
        return error_blame(err, "mechanism",
                           "%s reports a single number, and this data has %zu features; use "
                           "privunit, laplace or gauss",
                           type->name, randomizer->d);
    }
    if (type->rehearse) {
        return type->rehearse(randomizer, err);
    }
    return true;
}

bool randomizer_init(struct randomizer *randomizer, const struct randomizer_type *type, size_t d,
                     const struct settings *settings, struct error *err)
{
    const double eps = settings_number(settings, &option_eps);
    const double delta = settings_number(settings, &option_delta);
    *randomizer = randomizer_at(type, d, type->gaussian ? gaussian_mu(eps, delta) : eps, delta);
    return make_ready(randomizer, err);
}

bool randomizer_resize(struct randomizer *randomizer, size_t d, struct error *err)
{
    if (d == randomizer->d) {
        return true;
    }
    struct randomizer resized =
        randomizer_at(randomizer->type, d, randomizer->type->loss(randomizer), randomizer->delta);
    if (!make_ready(&resized, err)) {
        return false;
    }
    *randomizer = resized;
    return true;
}

bool randomizer_check_delta(const struct randomizer_type *type, const struct settings *settings,
                            struct error *err)
{
    if (type->gaussian || type->approximate || !settings_has(settings, &option_delta)) {
        return true;
    }
    return error_blame(err, "delta", "delta= has no effect on %s, which is pure ε", type->name);
}

struct guarantee randomizer_guarantee(const struct randomizer *randomizer)
{
    const struct randomizer_type *type = randomizer->type;
    const double loss = type->loss(randomizer);
    if (type->gaussian) {
        return (struct guarantee){TRUST_LOCAL, .mu = loss, .delta = randomizer->delta};
    }
    const double slack = type->approximate ? randomizer->delta : 0;
    return (struct guarantee){TRUST_LOCAL, .eps = loss, .slack = slack,
                              .claimed = type->script != NULL};
}

double report_along_diagonal(const double *report, size_t d)
{
    double sum = 0;
    for (size_t j = 0; j < d; j++) {
        sum += report[j];
    }
    return sum / sqrt((double)d);
}

void keep_in_ball(double *z, size_t count, size_t d)
{
    double squares[128];
    for (size_t first = 0; first < count; first += COUNT_OF(squares)) {
        const struct batch some = {z + first * d, size_min(COUNT_OF(squares), count - first), d,
                                   NULL};
        batch_squares(&some, squares);
        for (size_t i = 0; i < some.count; i++) {
            double *point = z + (first + i) * d;
            if (squares[i] <= 1 + 1e-14) {
                continue;
            }
            if (vector_is_finite(point, d)) {
                vector_clip(point, point, d, 1);
            } else {
                vector_zero(point, d);
            }
        }
    }
}
