/* A device stands for one user's phone: it runs a routine on that user's numbers, and is sealed off
 * from everything else. Each thread has its own device, which serves one user after another. */
#ifndef NLDP_LANG_SCRIPTED_DEVICE_H
#define NLDP_LANG_SCRIPTED_DEVICE_H

#include "lang/machine/machine.h"

/* A machine, and the call that it makes for each user. */
struct device {
    struct machine machine;
    struct draws draws; /* its owner opens these before each call */
    const struct routine *routine;

    /* The first argument is the user's own numbers. The device's owner appends the others, and
     * device_close releases them. */
    struct operand arguments[MOST_PARAMETERS];
    size_t argument_count;
    struct value *own; /* lends the user's numbers to the routine */
    size_t most_bytes; /* that one call may take in all */
};

/* Makes `device` ready to run `routine` on `d` numbers of each user. It borrows `library` and
 * `routine`. The struct must not be moved until device_close. */
void device_open(struct device *device, const struct library *library,
                 const struct routine *routine, size_t d);

/* Frees what `device` holds, including its arguments. */
void device_close(struct device *device);

/* The numbers that a routine returned. They stay the device's, and are valid until its next
 * call. */
struct device_result {
    const double *numbers;
    size_t count, width; /* `width` is that of a matrix's row, or 0 for a list */
};

/* Runs the routine on `own`, one user's numbers, and fills in `result`. Fails, with a backtrace in
 * `err`, if the routine fails, overruns its fixed allowance of work, or returns no numbers. */
MUST_CHECK bool device_call(struct device *device, const double *own, struct device_result *result,
                            struct error *err);

/* Runs the routine on `own`, and copies its result to `out`, with 0 for any number that is not
 * finite. Fails as device_call does, and also unless the result has `count` numbers. */
MUST_CHECK bool device_compute(struct device *device, const double *own, double *out, size_t count,
                               struct error *err);

/* Keeps a device's error `err` in `failure`, if it is the first or an interrupt. Returns whether to
 * go on to the next user, which is so for all but an interrupt. */
bool device_note_failure(struct error *failure, const struct error *err);

#endif
