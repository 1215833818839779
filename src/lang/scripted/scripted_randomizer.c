/* A randomizer that is written in the language. Each report is one call of the script, on a sealed
 * device. Its ε is the script's own claim, and is not derived from its noise. */
#include "lang/scripted/scripted_randomizer.h"

#include "base/memory.h"
#include "lang/scripted/device.h"

#include <assert.h>
#include <gsl/gsl_sort_double.h>
#include <stdlib.h>

/* The randomizer's one parameter is the ε that the script claims. */
enum { CLAIM };

/* A randomizer must say in advance how many random numbers a report needs, and a script may draw
 * any number. So a report takes a few uniforms, whose bytes are the key of that report's own
 * draws. */
enum { KEY_UNIFORMS = 4 };

static void calibrate(struct randomizer *self, double eps)
{
    self->parameters[CLAIM] = eps;
    self->noise = (struct noise_size){.uniforms = KEY_UNIFORMS};
}

static double loss(const struct randomizer *self)
{
    return self->parameters[CLAIM];
}

/* Opens `device` for the script, whose arguments after the user's numbers are ε and perhaps δ. */
static void open_device(struct device *device, const struct randomizer *self)
{
    const struct sources *sources = &((const struct scripted_randomizer *)self->type)->sources;
    device_open(device, sources->library, sources->routines[0], self->d);
    device->arguments[device->argument_count++] = operand_number(self->parameters[CLAIM]);
    if (self->type->approximate) {
        device->arguments[device->argument_count++] = operand_number(self->delta);
    }
}

/* Clips each input to the unit ball, and runs the script on it for each report. The first failure
 * is kept in batch->failure, and every report from then on is 0. */
static void report_batch(const struct randomizer *self, const struct report_batch *batch)
{
    struct random_key key;
    static_assert(sizeof key.bytes == KEY_UNIFORMS * sizeof(double), "the uniforms fill a key");
    struct device device;
    open_device(&device, self);
    for (size_t i = 0; i < batch->count; i++) {
        double *z = batch->z + i * self->d;
        keep_in_ball(z, 1, self->d);
        for (size_t copy = 0; copy < batch->copies; copy++) {
            double *report = batch->reports + i * batch->report_step + copy * self->d;
            memcpy(key.bytes,
                   batch->uniforms + i * batch->noise_step.uniforms + copy * KEY_UNIFORMS,
                   sizeof key.bytes);
            draws_open(&device.draws, &key, 0);
            struct error err;
            if (batch->failure->kind != ERROR_NONE) {
                vector_zero(report, self->d);
            } else if (!device_compute(&device, z, report, self->d, &err)) {
                vector_zero(report, self->d);
                *batch->failure = err;
            }
            noise_scale_and_round(report, 1, report, self->d, self->grid);
        }
    }
    device_close(&device);
}

/* Sorts the `count` `numbers`, and returns how many of them equal no other. */
static size_t count_lone_numbers(double *numbers, size_t count)
{
    gsl_sort(numbers, 1, count);
    size_t lone = 0;
    for (size_t i = 0; i < count; i++) {
        lone += (i == 0 || numbers[i - 1] < numbers[i]) &&
                (i + 1 == count || numbers[i] < numbers[i + 1]);
    }
    return lone;
}

/* Estimates the variance of a report, as the mean squared error of a coordinate at the input 0 or
 * at a unit vector, whichever is larger. The inputs and the key are fixed, so the estimate reveals
 * nothing about any user.
 *
 * If most reports have a number of their own, the noise is continuous, and reports will be rounded
 * as the built-in ones are. Reports that take a few fixed values are left alone: their last bits
 * hold no noise, and rounding would bias them. */
static bool rehearse(struct randomizer *self, struct error *err)
{
    enum { NUMBERS = 2048, LEAST_REPORTS = 8 };
    const size_t d = self->d, reports = size_max(LEAST_REPORTS, NUMBERS / d);
    const struct random_key key = random_key_from_seed(0);
    double *z = xcalloc((1 + reports) * d, sizeof *z), *errors = z + d;
    struct device device;
    open_device(&device, self);
    draws_open(&device.draws, &key, 0);
    bool ok = true, continuous = false;
    for (size_t length = 0; ok && length <= 1; length++) {
        for (size_t j = 0; j < d; j++) {
            z[j] = (double)length / sqrt((double)d);
        }
        double squares = 0;
        for (size_t i = 0; ok && i < reports; i++) {
            double *report = errors + i * d;
            ok = device_compute(&device, z, report, d, err);
            vector_add(report, -1, z, d);
            squares += vector_dot(report, report, d);
        }
        self->variance = fmax(self->variance, fmin(squares / (double)(reports * d), 1e100));
        continuous |= 2 * count_lone_numbers(errors, reports * d) >= reports;
    }
    self->grid = continuous ? noise_grid(sqrt(self->variance)) : 0;
    device_close(&device);
    free(z);
    return ok;
}

struct scripted_randomizer *scripted_randomizer_new(struct library *library,
                                                    const struct routine *routine)
{
    struct scripted_randomizer *made = xcalloc(1, sizeof *made);
    made->sources = sources_of(library, routine);
    made->type = (struct randomizer_type){
        .name = routine->name.text,
        .summary = made->sources.summary,
        .script = made->sources.text,
        .approximate = routine->definition->parameter_count == 3,
        .calibrate = calibrate,
        .rehearse = rehearse,
        .loss = loss,
        .report = report_batch,
    };
    return made;
}

void scripted_randomizer_free(struct scripted_randomizer *randomizer)
{
    if (randomizer) {
        sources_free(&randomizer->sources);
    }
    free(randomizer);
}
