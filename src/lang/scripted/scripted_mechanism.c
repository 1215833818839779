/* Running a user's function for an audit, on a sealed device.
 *
 * The function may return lists of any length, with missing or infinite numbers in them, and each
 * of those facts can give its input away. The adversary needs outputs of one width, with finite
 * numbers. So an output is the function's finite numbers, padded with zeros, and then one more
 * number that stands for its shape. Whatever is computed from a private result is private too, so
 * this recoding can never make a sound function look unsound. */
#include "lang/scripted/scripted_mechanism.h"

#include "base/memory.h"
#include "lang/scripted/device.h"
#include "numeric/vector.h"

#include <math.h>
#include <string.h>

enum { REHEARSALS = 256, MOST_NUMBERS = 1000 };

/* Opens `device` for the calls on this `neighbour`. */
static void open_device(struct device *device, const struct scripted_mechanism *self,
                        size_t neighbour)
{
    device_open(device, self->library, self->routine, self->inputs.lengths[neighbour]);
    device->arguments[device->argument_count++] = operand_number(self->eps);
    if (self->delta > 0) {
        device->arguments[device->argument_count++] = operand_number(self->delta);
    }
}

/* Writes `result` to `output`, as `width` numbers. The shape is the result's length, plus a
 * different irrational amount for each kind and place of a number that is not finite. */
static void recode(struct device_result result, double *output, size_t width)
{
    double shape = (double)result.count;
    vector_zero(output, width);
    for (size_t i = 0; i < result.count; i++) {
        const double number = result.numbers[i];
        if (!isfinite(number)) {
            const double kind = isnan(number) ? 0 : copysign(1, number);
            shape += sqrt(M_PI + 3 * (double)i + kind);
        } else if (i + 1 < width) {
            output[i] = number;
        }
    }
    output[width - 1] = shape;
}

static bool run(const struct mechanism *base, size_t neighbour, const struct random_key *key,
                size_t first, size_t count, double *outputs, struct error *err)
{
    const struct scripted_mechanism *self = (const struct scripted_mechanism *)base;
    struct device device;
    open_device(&device, self, neighbour);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        struct device_result result;
        draws_open(&device.draws, key, first + i);
        ok =
            cancel_poll(err) && device_call(&device, self->inputs.numbers[neighbour], &result, err);
        if (ok) {
            recode(result, outputs + i * base->width, base->width);
        }
    }
    device_close(&device);
    return ok;
}

/* Raises the mechanism's width to hold the longest of a few results on this `neighbour`. */
static bool rehearse(struct scripted_mechanism *self, size_t neighbour,
                     const struct random_key *key, struct error *err)
{
    const struct random_key own = random_key_derive(key, "rehearsal", neighbour);
    struct device device;
    open_device(&device, self, neighbour);
    bool ok = true;
    for (size_t i = 0; ok && i < REHEARSALS; i++) {
        struct device_result result;
        draws_open(&device.draws, &own, i);
        ok =
            cancel_poll(err) && device_call(&device, self->inputs.numbers[neighbour], &result, err);
        if (ok && result.count > MOST_NUMBERS) {
            ok = error_set(err, "%.60s returned %s numbers, and an audit takes at most %s",
                           self->routine->name.text, format_count(result.count).text,
                           format_count(MOST_NUMBERS).text);
        } else if (ok) {
            self->base.width = size_max(self->base.width, result.count + 1);
        }
    }
    device_close(&device);
    return ok;
}

bool scripted_mechanism_init(struct scripted_mechanism *mechanism, const struct library *library,
                             const struct routine *routine, const struct game_request *request,
                             struct error *err)
{
    const struct definition *definition = routine->definition;
    const char *name = routine->name.text;
    const bool approximate =
        definition->parameter_count > 2 && strcmp(definition->parameters[2].name, "delta") == 0;
    if (definition->parameter_count < 2 || routine->least > (approximate ? 3U : 2U)) {
        return error_set(err,
                         "an audit calls %.60s(input, eps), or %.60s(input, eps, delta); any other "
                         "parameter needs a default",
                         name, name);
    }
    if (!approximate && settings_has(request->settings, &option_delta)) {
        return error_blame(err, "delta",
                           "delta= has no effect on %.60s, whose third parameter is not delta",
                           name);
    }
    const double eps = settings_number(request->settings, &option_eps);
    const double delta = approximate ? settings_number(request->settings, &option_delta) : 0;
    *mechanism = (struct scripted_mechanism){
        .base = {.claim = {TRUST_CENTRAL, .eps = eps, .slack = delta, .claimed = true}, .run = run},
        .library = library,
        .routine = routine,
        .inputs = request->neighbours,
        .eps = request->halve_noise ? 2 * eps : eps,
        .delta = delta,
    };
    for (size_t neighbour = 0; neighbour < NEIGHBOURS; neighbour++) {
        if (!rehearse(mechanism, neighbour, &request->key, err)) {
            return false;
        }
    }
    return true;
}
