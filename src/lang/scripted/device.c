/* Running a routine on one user's numbers. */
#include "lang/scripted/device.h"

#include "base/memory.h"
#include "lang/machine/backtrace.h"
#include "lang/machine/dispatch.h"
#include "numeric/vector.h"

#include <math.h>

/* The work that one call may do. It is fixed, so that no row can make a run hang, or take memory
 * from the devices of other users. */
enum { DEVICE_TURNS = 1000000, DEVICE_ELEMENTS = 100000000, DEVICE_BYTES = 80000000 };

void device_open(struct device *device, const struct library *library,
                 const struct routine *routine, size_t d)
{
    /* The machine is lenient: if 0/0 were an error, that error would reveal something about the
     * row. */
    device->machine =
        (struct machine){.around = {library, &device->draws, .lenient = true,
                                    .most_turns = DEVICE_TURNS, .most_elements = DEVICE_ELEMENTS}};
    device->routine = routine;
    device->most_bytes = DEVICE_BYTES;
    device->argument_count = 1;
    device->own = value_lent(NULL, d, 0, NULL);
}

void device_close(struct device *device)
{
    machine_free(&device->machine);
    for (size_t i = 1; i < device->argument_count; i++) {
        operand_release(device->arguments[i]);
    }
    value_release(device->own);
}

bool device_call(struct device *device, const double *own, struct device_result *result,
                 struct error *err)
{
    struct machine *machine = &device->machine;
    device->own->numbers = (double *)own; /* a lent value is never written */
    device->arguments[0] = operand_of(device->own);
    for (size_t i = 1; i < device->argument_count; i++) {
        operand_retain(device->arguments[i]);
    }
    machine_start_call(machine, device->routine, device->arguments, device->argument_count);
    const struct operand *returned = &machine->result;
    memory_begin_allowance(device->most_bytes);
    const enum machine_state state = machine_run(machine, err);
    memory_end_allowance();
    if (state == MACHINE_DONE) {
        if (operand_is_number(*returned)) {
            *result = (struct device_result){&returned->number, 1, 0};
            return true;
        }
        const struct value *value = returned->value;
        if ((value->kind & VALUE_ARRAY) && value->count > 0) {
            *result = (struct device_result){value->numbers, value->count, value->width};
            return true;
        }
        error_set(err, "%.60s must return numbers, not %s", device->routine->name.text,
                  value_noun(value).text);
    }
    backtrace_write(machine, err);
    return false;
}

bool device_compute(struct device *device, const double *own, double *out, size_t count,
                    struct error *err)
{
    struct device_result result;
    if (!device_call(device, own, &result, err)) {
        return false;
    }
    if (result.count != count) {
        error_set(err, "%.60s must return %zu number%s for every user, not %zu",
                  device->routine->name.text, count, plural(count), result.count);
        backtrace_write(&device->machine, err);
        return false;
    }
    vector_copy(out, result.numbers, count);

    /* If the sum of squares is finite, so is every number, and that sum is quick to find. */
    if (!isfinite(vector_dot(out, out, count))) {
        for (size_t i = 0; i < count; i++) {
            out[i] = isfinite(out[i]) ? out[i] : 0;
        }
    }
    return true;
}

bool device_note_failure(struct error *failure, const struct error *err)
{
    if (failure->kind == ERROR_NONE || err->kind == ERROR_INTERRUPTED) {
        *failure = *err;
    }
    return err->kind != ERROR_INTERRUPTED;
}
