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

/* Writes to `report` the script's result on `z`, with the draws of `key`. If the script fails, the
 * user reports as one whose `z` is `zeros` would, and if that fails too, the report is 0. */
static void report_once(struct device *device, const struct random_key *key, const double *z,
                        const double *zeros, double *report, struct error *failure)
{
    const size_t d = device->own->count;
    const double *const inputs[] = {z, zeros};
    for (size_t i = 0; i < COUNT_OF(inputs) && failure->kind != ERROR_INTERRUPTED; i++) {
        struct error err;
        draws_open(&device->draws, key, 0);
        if (device_compute(device, inputs[i], report, d, &err)) {
            return;
        }
        device_note_failure(failure, &err);
    }
    vector_zero(report, d);
}

/* Clips each input to the unit ball, and runs the script on it for each report. The first failure
 * is kept in batch->failure. */
static void report_batch(const struct randomizer *self, const struct report_batch *batch)
{
    struct random_key key;
    static_assert(sizeof key.bytes == KEY_UNIFORMS * sizeof(double), "the uniforms fill a key");
    struct device device;
    open_device(&device, self);
    double *zeros = xcalloc(self->d, sizeof *zeros);
    for (size_t i = 0; i < batch->count; i++) {
        double *z = batch->z + i * self->d;
        keep_in_ball(z, 1, self->d);
        for (size_t copy = 0; copy < batch->copies; copy++) {
            double *report = batch->reports + i * batch->report_step + copy * self->d;
            memcpy(key.bytes,
                   batch->uniforms + i * batch->noise_step.uniforms + copy * KEY_UNIFORMS,
                   sizeof key.bytes);
            report_once(&device, &key, z, zeros, report, batch->failure);
            noise_scale_and_round(report, 1, report, self->d, self->grid);
        }
    }
    free(zeros);
    device_close(&device);
}

/* Runs the script on made-up inputs of many directions and lengths. This is where a mistake in it
 * is an error, since a failure on a user's device must not be shown. */
static bool try_made_up_inputs(struct device *device, size_t d, struct error *err)
{
    enum { INPUTS = 64, LENGTHS = 4 };
    const struct random_key key = random_key_from_seed(1);
    double *z = xcalloc(2 * d, sizeof *z), *report = z + d;
    bool ok = true;
    for (size_t i = 0; ok && i < INPUTS; i++) {
        random_normals(&key, i, 0, d, z);
        vector_normalise(z, d);
        vector_scale(z, (double)(1 + i % LENGTHS) / LENGTHS, z, d);
        keep_in_ball(z, 1, d);
        ok = device_compute(device, z, report, d, err);
    }
    free(z);
    return ok;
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
 * If more than a few numbers come up only once, the noise is continuous at least some of the time,
 * and reports will be rounded as the built-in ones are. Reports that take a few fixed values are
 * left alone: their last bits hold no noise, and rounding would bias them. */
static bool rehearse(struct randomizer *self, struct error *err)
{
    enum { NUMBERS = 2048, LEAST_REPORTS = 8, FEW = 16 };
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
        continuous |= count_lone_numbers(errors, reports * d) >= size_min(FEW, reports / 2);
    }
    self->grid = continuous ? noise_grid(sqrt(self->variance)) : 0;
    if (ok) {
        ok = try_made_up_inputs(&device, d, err);
    }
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
