/* Finding the slope of a user's loss by a central difference, on a sealed machine. */
#include "lang/scripted/scripted_loss.h"

#include "base/memory.h"
#include "lang/machine/backtrace.h"
#include "lang/scripted/device.h"

#include <math.h>
#include <stdlib.h>

bool can_be_loss(const struct routine *routine)
{
    const struct definition *definition = routine->definition;
    return definition->kind == ROUTINE_FUNCTION && routine->least <= 1 &&
           definition->parameter_count >= 1 && !margin_loss_built_in(definition->name);
}

/* Sets `*value` to the loss at the margin `u`. */
static bool loss_at(struct device *device, double u, double *value, struct error *err)
{
    static const struct random_key key; /* a loss that draws gets the same numbers at every call */
    struct device_result result;
    draws_open(&device->draws, &key, 0);
    if (!device_call(device, &u, &result, err)) {
        return false;
    }
    if (result.count != 1 || !isfinite(result.numbers[0])) {
        error_set(err, "a loss returns one finite number, and %.60s(%g) does not",
                  device->routine->name.text, u);
        backtrace_write(&device->machine, err);
        return false;
    }
    *value = result.numbers[0];
    return true;
}

/* The loss is never asked about a negative margin, so near 0 the difference is one-sided. */
static bool find_slopes(const struct margin_loss *loss, const double *margins, size_t count,
                        double *slopes, struct error *err)
{
    const struct sources *sources = &((const struct scripted_loss *)loss)->sources;
    struct device device;
    device_open(&device, sources->library, sources->routines[0], 1);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const double reach = 1e-5 * fmax(1, margins[i]);
        const double low = fmax(0, margins[i] - reach), high = margins[i] + reach;
        double at_low = 0, at_high = 0;
        ok = loss_at(&device, low, &at_low, err) && loss_at(&device, high, &at_high, err);
        slopes[i] = (at_low - at_high) / (high - low);
    }
    device_close(&device);
    return ok;
}

struct scripted_loss *scripted_loss_new(struct library *library, const struct routine *routine)
{
    struct scripted_loss *made = xcalloc(1, sizeof *made);
    made->sources = sources_of(library, routine);
    made->loss = (struct margin_loss){
        .name = routine->name.text,
        .script = made->sources.text,
        .gradient_line = "  g = the mean of ℓ′(y⟨w,x⟩/σ)·y(x - ⟨w,x⟩w)/σ, for your loss ℓ",
        .printed_line = "  g = the mean of ℓ′(y⟨w,x⟩/σ)·y·x/σ, for your loss ℓ",
        .find_slopes = find_slopes,
    };
    return made;
}

void scripted_loss_free(struct scripted_loss *loss)
{
    if (loss) {
        sources_free(&loss->sources);
    }
    free(loss);
}
